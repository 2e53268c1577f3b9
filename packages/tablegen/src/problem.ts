import type { Diagnostic, Severity } from '@wavesmith/support';
import { fromByteString } from './byte-strings';
import { isStackOverflow, STACK_OVERFLOW } from './stack';
import type { Position, SourceMap } from './syntax/source-map';

export interface Remark {
  readonly message: string;
  readonly position: Position | undefined;
}

/**
 * A mistake in the input, on its way to becoming a diagnostic. An operator knows no position, so the
 * record or expression under evaluation supplies one as the problem unwinds, and notes how it got there.
 */
export class Problem implements Remark {
  readonly notes: Remark[] = [];

  constructor(
    readonly message: string,
    public position: Position | undefined,
  ) {}

  note(message: string, position: Position | undefined): this {
    this.notes.push({ message, position });
    return this;
  }
}

export function raise(message: string, position?: Position): never {
  throw new Problem(message, position);
}

/** What was caught, as a Problem that has a position. Anything that is no fault of the input is thrown on. */
export function locate(caught: unknown, position: Position | undefined): Problem {
  const problem = isStackOverflow(caught) ? new Problem(STACK_OVERFLOW, position) : caught;
  if (!(problem instanceof Problem)) throw caught;
  problem.position ??= position;
  return problem;
}

/** Of a longer chain, as a runaway recursion leaves, only this many notes are shown from each end. */
const NOTES_AT_EACH_END = 8;

export function toDiagnostic(severity: Severity, problem: Problem, sources: SourceMap): Diagnostic {
  const convert = (severity: Severity, { message, position }: Remark): Diagnostic => ({
    severity,
    message: fromByteString(message),
    location: position === undefined ? undefined : sources.locationOf(position),
  });
  const omitted = problem.notes.length - 2 * NOTES_AT_EACH_END;
  const gap = { message: `${omitted} more steps are left out`, position: undefined };
  const notes = omitted > 1 ? problem.notes.toSpliced(NOTES_AT_EACH_END, omitted, gap) : problem.notes;
  return { ...convert(severity, problem), notes: notes.map((remark) => convert('note', remark)) };
}
