import type { PackedColumn } from '@wavesmith/support/packed-tables';
import type { Opcode } from './instructions';
import type { Target } from './target';

export interface Cost {
  /** The kind of work: a member of the generated `SchedWrite` enum. */
  readonly write: number;
  /** What it keeps busy: a member of the generated `Resource` enum. */
  readonly resource: number;
  /** Cycles until the result can be read. */
  readonly latency: number;
  /** Cycles for which the resource is busy. */
  readonly issueCycles: number;
}

/** A cost, on the processors that satisfy some predicates. */
export interface Price extends Cost {
  readonly predicates: readonly number[];
}

/** Gives undefined for an instruction with no declared cost. */
export type CostModel = (opcode: Opcode) => Cost | undefined;

/** `writes` has each opcode's kind of work, or -1. Of the prices for one kind, the last that applies counts. */
export function costModel(target: Target, prices: readonly Price[], writes: PackedColumn): CostModel {
  const costs: (Cost | undefined)[] = [];
  for (const price of prices) {
    if (price.predicates.every((predicate) => target.satisfies(predicate))) costs[price.write] = price;
  }
  return (opcode) => {
    const write = writes.get(opcode);
    return write < 0 ? undefined : costs[write];
  };
}
