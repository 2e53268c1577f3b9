export type * from './form';
export type * from './hooks';
export * from './integers';
export * from './packer';
export type * from './reader';
export * from './table-codec';
export type * from './tables';
export type * from './unpacker';
export * from './vocabulary';
