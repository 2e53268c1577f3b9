import {
  GenericOpcode,
  type InstructionDescriptor,
  type InstructionFlag,
  type Opcode,
} from '../description/instructions';
import type { MemoryAccess } from './memory-access';
import type { Operand } from './operand';

const NO_ACCESSES: readonly MemoryAccess[] = [];

/**
 * One instruction, from selection to encoding, and back from decoding.
 * Operands stand in MIR's order: outputs, inputs, then implicit registers.
 * The assembler and the decoder leave out the implicit ones, which the descriptor has.
 */
export class MachineInstruction {
  opcode: Opcode;
  /** A set of `Marker`. */
  markers = 0;
  accesses = NO_ACCESSES;
  /** Where it came from, as an offset into its function's source file; -1 when a pass made it. */
  sourceOffset = -1;
  /** MIR that follows the operands and that no pass looks into, such as `debug-location !7`. */
  annotations = '';

  constructor(
    public descriptor: InstructionDescriptor,
    public operands: Operand[],
  ) {
    this.opcode = descriptor.opcode;
  }

  /** Whether the descriptor has any of these flags. */
  is(flags: InstructionFlag | number): boolean {
    return (this.descriptor.flags & flags) !== 0;
  }

  /** Changes the opcode and leaves the operands as they are. */
  become(descriptor: InstructionDescriptor): void {
    this.descriptor = descriptor;
    this.opcode = descriptor.opcode;
  }
}

/** One that only tells a debugger something, and so must not change the code around it. */
export function isDebugInstruction({ opcode }: MachineInstruction): boolean {
  return opcode >= GenericOpcode.DBG_VALUE && opcode <= GenericOpcode.DBG_LABEL;
}

/** What MIR writes before an opcode, and an instruction's place in a bundle. */
export enum Marker {
  FrameSetup = 1 << 0,
  FrameDestroy = 1 << 1,
  NoFpException = 1 << 2,
  /** Inside the bundle that the nearest earlier instruction without this marker opens. */
  InsideBundle = 1 << 3,
  NoNaNs = 1 << 4,
  NoInfinities = 1 << 5,
  NoSignedZeros = 1 << 6,
  AllowReciprocal = 1 << 7,
  AllowContraction = 1 << 8,
  ApproximateFunctions = 1 << 9,
  AllowReassociation = 1 << 10,
  NoUnsignedWrap = 1 << 11,
  NoSignedWrap = 1 << 12,
  Exact = 1 << 13,
  NoMerge = 1 << 14,
  Unpredictable = 1 << 15,
  NoConvergent = 1 << 16,
  NonNegative = 1 << 17,
  Disjoint = 1 << 18,
  NoUnsignedSignedWrap = 1 << 19,
  SameSign = 1 << 20,
  InBounds = 1 << 21,
}
