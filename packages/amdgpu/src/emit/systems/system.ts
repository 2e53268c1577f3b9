import type { IrFunction } from '@wavesmith/ir';
import type { Launch } from '../launch';
import type { Resources } from '../resources';

/** What an operating system's loader expects beside the code. */
export interface System {
  begin?(): void;
  /** Writes an entry point's label, with whatever has to stand around it. */
  label?(launch: Launch): void;
  /** Follows an entry point's code, and may leave any section current. */
  describe(launch: Launch): void;
  /** Follows the code of a function that is called. */
  describeCallable?(source: IrFunction, resources: Resources): void;
  end(): void;
}
