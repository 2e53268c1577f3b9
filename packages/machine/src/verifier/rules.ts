import type { MachineBlock } from '../code/block';
import type { MachineFunction } from '../code/function';
import type { MachineInstruction } from '../code/instruction';
import type { PhysicalRegister } from '../description/registers';
import type { Target } from '../description/target';

export interface Problem {
  readonly message: string;
  readonly block: MachineBlock;
  readonly instruction?: MachineInstruction;
}

/** What only a target knows about well-formed code. */
export interface VerifierRules<T extends Target = Target> {
  /** Whether a register holds a value throughout the function, so that reading it needs no earlier write. */
  isAlwaysLive(fn: MachineFunction<T>, register: PhysicalRegister): boolean;
  /** What is wrong with an instruction whose operands have the right number and kinds, if anything. */
  checkInstruction(fn: MachineFunction<T>, instruction: MachineInstruction): string | undefined;
}
