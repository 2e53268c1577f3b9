import { SourceFile } from '@wavesmith/support';
import { evaluate as evaluateFile, type EvaluateOptions, type Records } from '@wavesmith/tablegen';

export type { Bit, Bits, Dag, Def, EvaluateOptions, Records, Value } from '@wavesmith/tablegen';
export { formatValue, isBits, isDag, isDef, isList } from '@wavesmith/tablegen';

/** Evaluates TableGen text. A mistake in it, or in what it includes, throws a `DiagnosticError`. */
export function evaluate(text: string | SourceFile, options?: EvaluateOptions): Records {
  return evaluateFile(typeof text === 'string' ? new SourceFile('<td>', text) : text, options);
}
