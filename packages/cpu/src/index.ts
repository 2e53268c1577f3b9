export * from './cpu';
export type * from './description';
