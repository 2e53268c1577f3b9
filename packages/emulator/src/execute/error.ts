import { DiagnosticError, note, type SourceLocation } from '@wavesmith/support';
import { type Fault, type FaultKind, NO_LANE } from '../checks/fault';
import type { Program } from './program';

export type Triple = readonly [x: number, y: number, z: number];

/** Who was running what. */
export interface Position {
  readonly workgroup: Triple;
  /** Within its work-group. */
  readonly wave: number;
  /** Of the instruction, as an offset into the code object. */
  readonly address: number;
}

/** Finds the source of an instruction, for code that was assembled. */
export type SourceFinder = (address: number) => SourceLocation | undefined;

/** A check has failed. The message names the instruction, the wave and the lane. */
export class EmulationError extends DiagnosticError {
  readonly kind: FaultKind;
  /** Absent when the fault is no single lane's. */
  readonly lane: number | undefined;

  constructor(
    { kind, message, lane, counterpart }: Fault,
    readonly position: Position,
    program: Program,
    findSource: SourceFinder = () => undefined,
  ) {
    const name = (address: number): string => `'${program.textAt(address)}' (${program.placeOf(address)})`;
    const who = `${lane === NO_LANE ? '' : `lane ${lane} of `}wave ${position.wave} of work-group ${position.workgroup.join()}`;
    super([
      {
        severity: 'error',
        message: `${message}; at ${name(position.address)}, in ${who}`,
        location: findSource(position.address),
        notes: counterpart
          ? [note(`${counterpart.role} ${name(counterpart.address)}`, findSource(counterpart.address))]
          : [],
      },
    ]);
    this.kind = kind;
    this.lane = lane === NO_LANE ? undefined : lane;
  }

  static override [Symbol.hasInstance](value: unknown): value is EmulationError {
    return value instanceof DiagnosticError && 'position' in value;
  }
}
