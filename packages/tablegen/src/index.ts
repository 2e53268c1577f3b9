import type { SourceFile } from '@wavesmith/support';
import { RecordsView } from './api/records';
import type { EvaluateOptions, Records } from './api/types';
import { runProgram } from './compile/program';

export * from './api/types';
export { formatValue } from './api/values';

/** Evaluates a TableGen file and all that it includes. A mistake in them is thrown as a DiagnosticError. */
export function evaluate(file: SourceFile, options: EvaluateOptions = {}): Records {
  return new RecordsView(runProgram(file, options));
}
