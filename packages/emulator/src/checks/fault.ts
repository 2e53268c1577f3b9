export type FaultKind =
  /** A register is read or overwritten before the wait for it. */
  | 'missing-wait'
  /** A write was pending at a barrier and another wave read it, or a store overtook a scalar load. */
  | 'race'
  | 'hazard'
  | 'bad-address'
  /** More registers, LDS or scratch memory than the code declares. */
  | 'beyond-declared'
  | 'barrier'
  | 'export-after-done'
  | 'unimplemented'
  | 'step-limit'
  | 'trap';

/** For a fault that is no single lane's, and the one "lane" of a scalar access. */
export const NO_LANE = -1;

/** The other instruction in a fault. */
export interface Counterpart {
  /** Introduces it, as in "it waits for". */
  readonly role: string;
  /** As an offset into the code object. */
  readonly address: number;
}

/** What an instruction throws. The scheduler, which knows the wave and the instruction, makes it an `EmulationError`. */
export class Fault extends Error {
  constructor(
    readonly kind: FaultKind,
    message: string,
    readonly lane = NO_LANE,
    readonly counterpart?: Counterpart,
  ) {
    super(message);
  }
}

export function unimplemented(what: string): never {
  throw new Fault('unimplemented', `the emulator does not implement ${what}`);
}
