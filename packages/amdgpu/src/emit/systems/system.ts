import type { IrFunction } from '@wavesmith/ir';
import type { Launch } from '../launch';
import type { OwnResources } from '../resources';

/** What an operating system's loader expects beside the code. */
export interface System {
  begin?(): void;
  /** Writes an entry point's label, with whatever has to stand around it. */
  label?(launch: Launch): void;
  /** Follows an entry point's code, and may leave any section current. */
  describe(launch: Launch, own: OwnResources): void;
  /** Follows the code of a function that is called. */
  describeCallable?(source: IrFunction, own: OwnResources): void;
  end(): void;
}
