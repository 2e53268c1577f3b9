import { DiagnosticError, fail, formatDiagnostic, type SourceFile, type SourceLocation } from '@wavesmith/support';
import { format } from '@wavesmith/tablegen/tools/format/index';
import { defineCommand } from '../framework/command';
import { readSource, writeWhole } from '../framework/files';
import type { Host } from '../framework/host';

interface Options {
  readonly check?: boolean;
}

export const command = defineCommand<Options>({
  name: 'format',
  summary: 'Formats .td files in place. It changes only white space, and keeps line breaks and aligned tables.',
  example: 'format --check tablegen/core/*.td',
  declare(parser) {
    parser
      .argument('[files...]', 'the .td files; with none, standard input is formatted to standard output')
      .option('--check', 'change nothing, and exit with 1 if a file is not formatted');
  },
  run(paths, options, host) {
    let exitCode = 0;
    for (const path of paths.length === 0 ? ['-'] : paths) {
      try {
        formatFile(path, options, host);
      } catch (error) {
        if (!(error instanceof DiagnosticError)) throw error;
        host.writeError(error.diagnostics.map(formatDiagnostic).join(''));
        exitCode = 1;
      }
    }
    return exitCode;
  },
});

function formatFile(path: string, { check }: Options, host: Host): void {
  const file = readSource(host, path);
  const undecodable = file.text.indexOf('\ufffd');
  if (undecodable >= 0) fail('this is not UTF-8, so formatting would damage it', file.at(undecodable));
  const text = format(file);
  if (check && text !== file.text)
    fail("this file is not formatted; run 'wavesmith format'", firstDifference(file, text));
  if (!check && (path === '-' || text !== file.text)) writeWhole(host, path, text);
}

function firstDifference(file: SourceFile, text: string): SourceLocation {
  let offset = 0;
  while (offset < file.text.length && file.text[offset] === text[offset]) offset++;
  return file.at(offset);
}
