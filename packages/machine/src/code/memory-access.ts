import type { Ordering } from '@wavesmith/ir';

export enum AccessFlag {
  Load = 1 << 0,
  Store = 1 << 1,
  Volatile = 1 << 2,
  NonTemporal = 1 << 3,
  /** Nothing writes this memory while the function runs. */
  Invariant = 1 << 4,
  Dereferenceable = 1 << 5,
}

export type AtomicOrdering = Ordering;

/** The argument or the stack object that an address is computed from. */
export interface AccessOrigin {
  readonly id: number;
  /** Whether nothing that comes from another origin writes what this reaches, or reads what this writes. */
  readonly isExclusive: boolean;
}

/** What is known of the memory that an instruction touches: MIR's memory operand. Shared, so never changed. */
export interface MemoryAccess {
  /** A set of `AccessFlag`. */
  readonly flags: number;
  /** In bytes; 0 when unknown. */
  readonly size: number;
  readonly alignment: number;
  readonly addressSpace: number;
  readonly ordering?: AtomicOrdering;
  readonly syncScope?: string;
  /** MIR does not keep it: without it, the scheduler only moves less. */
  readonly origin?: AccessOrigin;
  /** The IR value or stack object that the address is based on, as MIR spells it, and how far from it. */
  readonly base?: string;
  readonly offset?: number;
  /** The text between the parentheses, when it was read from MIR, which can say more than the fields above. */
  readonly text?: string;
}
