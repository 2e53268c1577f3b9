import { type Diagnostic, DiagnosticError, type SourceLocation } from '@wavesmith/support';

/** The diagnostics of a caught error, those with no location being given this one. Any other error is thrown on. */
export function diagnosticsOf(error: unknown, location: SourceLocation | undefined): Diagnostic[] {
  if (!(error instanceof DiagnosticError)) throw error;
  return error.diagnostics.map((diagnostic) => ({ ...diagnostic, location: diagnostic.location ?? location }));
}

/** Runs code that knows no locations on behalf of a statement. */
export function blame<Result>(location: SourceLocation | undefined, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw new DiagnosticError(diagnosticsOf(error, location));
  }
}
