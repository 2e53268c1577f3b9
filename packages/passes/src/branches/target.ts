import type { MachineBlock, MachineInstruction, Opcode } from '@wavesmith/machine';

/** What the passes over branches ask about one function's target. */
export interface BranchTarget {
  jump(destination: MachineBlock): MachineInstruction;
  /** The conditional branch with the same operands that is taken exactly when this one is not. */
  opposite(opcode: Opcode): Opcode | undefined;
  /** In bytes; an upper bound will do. */
  sizeOf(instruction: MachineInstruction): number;
  /** No instruction but inline assembly is larger. */
  readonly largestSize: number;
  /** How many bytes any branch can cross, either way. */
  readonly reach: number;
}
