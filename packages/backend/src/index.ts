export type { FileType } from './backend';
export { compile, type CompileOptions } from './compile';
export { compileMir } from './compile-mir';
export type { StageOptions } from './stages';
export type { TargetOptions } from './targets';
export { createHelper, type HelperThread } from './threads/helper';
