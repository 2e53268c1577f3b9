import type { MachineInstruction, PhysicalRegister } from '@wavesmith/machine';
import type { Cost } from '@wavesmith/machine/description/costs';
import type { RegisterModel } from '../allocation/target';

/** What the scheduler asks about one function. */
export interface SchedulingTarget {
  readonly registers: RegisterModel;
  /** The bank of which every word counts, and one that is free up to a limit. */
  readonly scarceBank: number;
  readonly ampleBank: number;
  /** The least time between two instructions. */
  readonly issueInterval: number;
  /** A function that has no more words of the scarce bank live than this gains nothing by having fewer. */
  readonly freeWords: number;
  /** The most words of a bank that may be live, given the fewest that the function can do with. */
  ceiling(bank: number, fewest: number): number;
  /** Undefined for an instruction that takes no time. */
  costOf(instruction: MachineInstruction): Cost | undefined;
  /** Whether nothing may move across a write or a copy of a register, as for one that passes an argument. */
  isPinned(register: PhysicalRegister): boolean;
  /** A bit for each of the separate memories that an address space reaches; all bits if it is unknown. */
  memoriesOf(addressSpace: number): number;
  /** Whether two accesses touch different bytes, given that a register which both name holds the same for both. */
  areDisjoint?(first: MachineInstruction, second: MachineInstruction): boolean;
}
