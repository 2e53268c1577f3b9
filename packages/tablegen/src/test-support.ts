// What the tests of this package share.
import { type Diagnostic, DiagnosticError, SourceFile } from '@wavesmith/support';
import { evaluate, type EvaluateOptions, formatValue, type Records } from './index';

export function run(text: string, options?: EvaluateOptions): Records {
  return evaluate(new SourceFile('test.td', text), options);
}

export function withFiles(files: Readonly<Record<string, string>>): EvaluateOptions {
  return { readFile: (path) => (Object.hasOwn(files, path) ? new TextEncoder().encode(files[path]) : undefined) };
}

export function printed(records: Records, format: 'records' | 'json' = 'records'): string {
  const decoder = new TextDecoder();
  let text = '';
  records.print(format, (chunk) => (text += decoder.decode(chunk, { stream: true })));
  return text;
}

/** The field `x` of the def `it`, as text. */
export function result(text: string): string {
  return formatValue(run(text).def('it')!.value('x'));
}

/** `line: message` for the diagnostic and each of its notes. */
export function summary({ message, location, notes = [] }: Diagnostic): string[] {
  return [`${location?.file.position(location.offset).line ?? '-'}: ${message}`, ...notes.flatMap(summary)];
}

export function errorsOf(text: string, options?: EvaluateOptions): string[] {
  try {
    run(text, options);
    return [];
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    return error.diagnostics.flatMap(summary);
  }
}
