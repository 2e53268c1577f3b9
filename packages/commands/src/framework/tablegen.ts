// What the commands that evaluate a .td file share.
import type { SourceLocation } from '@wavesmith/support';
import type { EvaluateOptions } from '@wavesmith/tablegen';
import type { Command as Parser } from 'commander';
import { repeated } from './command';
import type { Host } from './host';

export interface SourceOptions {
  readonly I?: readonly string[];
  readonly D?: readonly string[];
}

export function declareSourceOptions(parser: Parser): Parser {
  return parser
    .option('-I <folder>', 'search the folder for included files', repeated)
    .option('-D <macro>', 'define a macro for #ifdef', repeated);
}

export function evaluateOptions({ I: includePaths, D: defines }: SourceOptions, host: Host): EvaluateOptions {
  return { includePaths, defines, readFile: (path) => host.readFile(path) };
}

export function formatPlace({ file, offset }: SourceLocation): string {
  const { line, column } = file.position(offset);
  return `${file.name}:${line}:${column}`;
}
