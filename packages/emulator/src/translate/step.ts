import type { Fault } from '../checks/fault';
import type { Footprint } from '../checks/footprint';
import { summarizeCells } from '../state/cells';
import type { Wave } from '../state/wave';
import type { Decoded } from './decoded';

/** Does what an instruction does. One that reaches memory says where. */
export type Action = (wave: Wave, step: Step) => Footprint | void;

/** Works out once all that does not depend on the wave's state. It may throw a `Fault`, which running it then raises. */
export type Translator = (decoded: Decoded) => Action;

/** The registers that an instruction touches, as cells. */
export interface Touched {
  readonly reads: readonly number[];
  readonly writes: readonly number[];
}

/** An instruction, ready to run. */
export class Step {
  /** When it issues, in cycles from the start of its block, were no wait to stall. */
  issueTime = 0;
  latency = 0;
  readonly cells: readonly number[];
  readonly cellBits: number;

  constructor(
    /** As an offset into the code object. */
    readonly address: number,
    readonly run: Action,
    readonly touched: Touched,
    /** The lanes of its vector registers that it touches, where those are not the active ones. */
    readonly lanes?: (wave: Wave, cell: number) => readonly number[],
  ) {
    this.cells = [...touched.reads, ...touched.writes];
    this.cellBits = summarizeCells(this.cells);
  }
}

export function faultingStep(address: number, fault: Fault): Step {
  const raise = (): never => {
    throw fault;
  };
  return new Step(address, raise, { reads: [], writes: [] });
}
