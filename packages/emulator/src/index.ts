export type { FaultKind } from './checks/fault';
export { EmulationError, type Position, type SourceFinder } from './execute/error';
export { DEFAULT_MAX_STEPS, type RunOptions, type Statistics } from './execute/scheduler';
export { formatTraceEntry, type RegisterChange, type TraceEntry } from './execute/trace';
export { isScalarType, type KernelArgument, type ScalarType } from './launch/arguments';
export type { Code } from './launch/entry';
export type {
  Attributes,
  Export,
  ImageHandler,
  ImageRequest,
  Message,
  QuadLane,
  VertexValues,
} from './launch/graphics';
export { DEFAULT_STACK_SIZE, type KernelLaunch, runKernel } from './launch/kernel';
export { type LaneValues, runShader, type ShaderLaunch, type ShaderResult } from './launch/shader';
export { Memory, type Placement } from './state/memory';
export { LOADER_SYMBOLS } from './translate/buffer-addressing';
