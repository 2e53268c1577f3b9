import type { MachineInstruction, PhysicalRegister } from '@wavesmith/machine';

export interface Cost {
  /** A small number for the unit that executes it. */
  readonly resource: number;
  /** Cycles until its result can be used. */
  readonly latency: number;
  /** Cycles for which it holds its unit. */
  readonly issueCycles: number;
}

/** How many words of a bank may be live. */
export interface PressureBudget {
  /** For filling the short stalls of arithmetic. */
  readonly forStalls: number;
  /** For starting loads early. */
  readonly forLoads: number;
}

/** What the scheduler asks about one function. */
export interface SchedulingTarget {
  readonly wordBits: number;
  /** The two banks whose pressure is tracked. */
  readonly banks: readonly [number, number];
  /** The least time between two instructions. */
  readonly issueInterval: number;
  /** `peak` is the most that the function has live in the order that it came in. */
  budget(bank: number, peak: number): PressureBudget;
  /** Undefined for an instruction that takes no time. */
  costOf(instruction: MachineInstruction): Cost | undefined;
  /** Whether most instructions depend on a register, so that nothing moves across a write of it. */
  isMode(register: PhysicalRegister): boolean;
  /** Whether a register passes arguments or results, so that a write or a copy of it stays where it is. */
  isPinned(register: PhysicalRegister): boolean;
  /** A bit for each of the separate memories that an address space reaches; all eight bits if it is unknown. */
  memoriesOf(addressSpace: number): number;
}
