export * from './assembly';
export * from './check';
export type { FindingKind } from './problem';
export type { KernelResources } from './resources';
