import { fail, type SourceFile } from '@wavesmith/support';
import type { EvaluateOptions, Records, Value } from './api/types';

export * from './api/types';

/** Evaluates a TableGen file and all that it includes. A mistake in them is thrown as a DiagnosticError. */
export function evaluate(file: SourceFile, _options: EvaluateOptions = {}): Records {
  return fail('the evaluator is not written yet', file.at(0));
}

/** A value as TableGen spells it, for messages. */
export function formatValue(value: Value): string {
  return String(value);
}
