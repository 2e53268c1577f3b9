import type { FunctionProperty, MachineFunction } from './code/function';
import type { Target } from './description/target';

/** One step of a pipeline. The driver checks `requires`, and keeps the function's properties up to date. */
export interface MachinePass<T extends Target = Target> {
  /** What `-run-pass` and its kin take. */
  readonly name: string;
  readonly requires?: readonly FunctionProperty[];
  readonly establishes?: readonly FunctionProperty[];
  readonly clears?: readonly FunctionProperty[];
  run(fn: MachineFunction<T>): void;
}
