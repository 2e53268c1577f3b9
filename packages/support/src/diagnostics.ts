import type { SourceLocation } from './source-file';

export type Severity = 'error' | 'warning' | 'note';

export interface Diagnostic {
  readonly severity: Severity;
  readonly message: string;
  /** Absent only when no text is to blame, as for a bad flag or a binary file. */
  readonly location?: SourceLocation;
  readonly notes?: readonly Diagnostic[];
}

/** A mistake in the user's input. Any other exception is a fault of ours. */
export class DiagnosticError extends Error {
  constructor(readonly diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map(formatDiagnostic).join('').trimEnd());
    this.name = 'DiagnosticError';
  }

  /** The bin and each command's chunk carry their own copy of this class, so the name decides. */
  static override [Symbol.hasInstance](value: unknown): value is DiagnosticError {
    return (value as Error | undefined)?.name === 'DiagnosticError';
  }
}

export function fail(message: string, location?: SourceLocation, notes?: readonly Diagnostic[]): never {
  throw new DiagnosticError([{ severity: 'error', message, location, notes }]);
}

export function note(message: string, location?: SourceLocation): Diagnostic {
  return { severity: 'note', message, location };
}

/** `file:line:col: error: message`, the source line and a caret, then the notes. Ends with a newline. */
export function formatDiagnostic({ severity, message, location, notes = [] }: Diagnostic): string {
  const heading = `${severity}: ${message}\n`;
  return (location ? locate(heading, location) : heading) + notes.map(formatDiagnostic).join('');
}

/** How much of a very long line is shown on each side of the caret. */
const EXCERPT_RADIUS = 200;

function locate(heading: string, { file, offset }: SourceLocation): string {
  const { line, column } = file.position(offset);
  const start = Math.max(0, column - 1 - EXCERPT_RADIUS);
  const excerpt = file.lineAt(offset).slice(start, column + EXCERPT_RADIUS);
  // Tabs are kept, so that the caret lines up at any tab width.
  const indent = excerpt.slice(0, column - 1 - start).replace(/[^\t]/gu, ' ');
  return `${file.name}:${line}:${column}: ${heading}${excerpt}\n${indent}^\n`;
}
