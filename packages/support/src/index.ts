export * from './bit-set';
export * from './diagnostics';
export * from './graph/components';
export * from './graph/dominators';
export * from './graph/graph';
export * from './graph/loops';
export * from './source-file';
export * from './spelling';
