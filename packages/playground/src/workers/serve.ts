import { DiagnosticError, formatDiagnostic } from '@wavesmith/support';
import type { Answer, Problem } from '../messages';

/** The name under which the editor's text is read. */
export const INPUT_NAME = 'input';

/** Makes this worker answer each request with the result of a function, or with the mistakes that it finds. */
export function serve<Request, Result>(work: (request: Request) => Result | Promise<Result>): void {
  onmessage = async ({ data }: MessageEvent<Request>) => {
    let answer: Answer<Result>;
    try {
      answer = { result: await work(data) };
    } catch (error) {
      answer = { problems: problemsOf(error) };
    }
    postMessage(answer);
  };
}

function problemsOf(error: unknown): Problem[] {
  if (!(error instanceof DiagnosticError))
    return [{ text: `internal error: ${String(error)}`, message: String(error) }];
  return error.diagnostics.map((diagnostic) => ({
    text: formatDiagnostic(diagnostic),
    message: diagnostic.message,
    offset: diagnostic.location?.file.name === INPUT_NAME ? diagnostic.location.offset : undefined,
  }));
}
