import { type MachineFunction, NO_REGISTER, type PhysicalRegister, type UnreadFields } from '@wavesmith/machine';

/** The values that the hardware or a caller hands to a function beside its arguments, in MIR's order. */
export const PRELOADED_VALUES = [
  'privateSegmentBuffer',
  'dispatchPtr',
  'queuePtr',
  'kernargSegmentPtr',
  'dispatchID',
  'flatScratchInit',
  'privateSegmentSize',
  'firstKernArgPreloadReg',
  'workGroupIDX',
  'workGroupIDY',
  'workGroupIDZ',
  'workGroupInfo',
  'LDSKernelId',
  'privateSegmentWaveByteOffset',
  'implicitArgPtr',
  'implicitBufferPtr',
  'workItemIDX',
  'workItemIDY',
  'workItemIDZ',
] as const;

export type PreloadedValue = (typeof PRELOADED_VALUES)[number];

export interface ArgumentLocation {
  /** `NO_REGISTER` for a value on the stack. */
  readonly register: PhysicalRegister;
  readonly stackOffset?: number;
  /** The bits that hold the value, when it shares its register. */
  readonly mask?: number;
}

/** What the MODE register holds on entry. */
export class FloatMode {
  ieee = true;
  dx10Clamp = true;
  fp32InputDenormals = true;
  fp32OutputDenormals = true;
  fp64Fp16InputDenormals = true;
  fp64Fp16OutputDenormals = true;
}

/**
 * MIR's `machineFunctionInfo`, under its names and with its defaults.
 * Whatever a later pass needs of an earlier one is here, in the code or in the IR, or `-start-after` would lose it.
 */
export class FunctionInfo {
  explicitKernArgSize = 0;
  maxKernArgAlign = 1;
  /** In bytes, without what a launch adds. */
  ldsSize = 0;
  gdsSize = 0;
  dynLDSAlign = 1;
  /** A kernel or a shader: the hardware starts it, and nothing calls it. */
  isEntryFunction = false;
  hasSpilledSGPRs = false;
  hasSpilledVGPRs = false;
  /** How many registers a shader's arguments fill. */
  numWaveDispatchSGPRs = 0;
  numWaveDispatchVGPRs = 0;
  /** These three are `NO_REGISTER` until they are chosen. */
  scratchRSrcReg: PhysicalRegister = NO_REGISTER;
  frameOffsetReg: PhysicalRegister = NO_REGISTER;
  stackPtrOffsetReg: PhysicalRegister = NO_REGISTER;
  bytesInStackArgArea = 0;
  returnsVoid = true;
  readonly argumentInfo: Partial<Record<PreloadedValue, ArgumentLocation>> = {};
  psInputAddr = 0;
  psInputEnable = 0;
  readonly mode = new FloatMode();
  highBitsOf32BitAddress = 0;
  /** Waves on each SIMD; 0 until it is known. */
  occupancy = 0;
  /** Vector registers whose lanes hold spilled scalar registers. */
  spillPhysVGPRs: PhysicalRegister[] = [];
  /** Vector registers whose inactive lanes matter, and which are therefore saved with all lanes on. */
  wwmReservedRegs: PhysicalRegister[] = [];
  sgprForEXECCopy: PhysicalRegister = NO_REGISTER;
  longBranchReservedReg: PhysicalRegister = NO_REGISTER;
  unread: UnreadFields | undefined = undefined;
}

export function functionInfo(fn: MachineFunction): FunctionInfo {
  return (fn.targetInfo ??= new FunctionInfo()) as FunctionInfo;
}
