import { fail, formatDiagnostic } from '@wavesmith/support';
import { evaluate, type Format, type Records, type Warning } from '@wavesmith/tablegen';
import { defineCommand } from '../framework/command';
import { readSource, writeChunks, writeWhole } from '../framework/files';
import type { Host } from '../framework/host';
import { declareSourceOptions, evaluateOptions, type SourceOptions } from '../framework/tablegen';

type Action = Format | 'none';

interface Options extends SourceOptions {
  readonly action?: Action;
  readonly o: string;
  readonly d?: string;
  readonly writeIfChanged?: boolean;
  readonly warnOnUnusedTemplateArgs: boolean;
  readonly warnOnLostLets: boolean;
}

const ACTIONS: readonly (readonly [flag: string, action: Action, help: string])[] = [
  ['print-records', 'records', 'print all classes and defs (the default)'],
  ['dump-json', 'json', 'print all defs as JSON'],
  ['null-backend', 'none', 'only evaluate'],
];

export const command = defineCommand<Options>({
  name: 'tblgen',
  summary: 'Evaluates a TableGen file and prints its records, as llvm-tblgen does.',
  example: 'tblgen -I tablegen tablegen/amdgpu/AMDGPU.td -dump-json -o records.json',
  declare(parser) {
    parser.argument('[file]', 'the .td file; standard input when it is - or left out');
    for (const [flag, action, help] of ACTIONS) {
      parser.option(`--${flag}`, help).on(`option:${flag}`, () => parser.setOptionValue('action', action));
    }
    declareSourceOptions(parser)
      .option('-o <file>', 'write the output there', '-')
      .option('-d <file>', 'write the included files there, as a Makefile rule for the -o file')
      .option('--write-if-changed', 'leave the output file untouched when it would not change')
      .option('--no-warn-on-unused-template-args', 'do not warn of unused template arguments')
      .option('--no-warn-on-lost-lets', "do not warn when a 'let' around a defm replaces one inside the multiclass");
  },
  async run([path = '-'], options, host) {
    checkOptions(options);
    const records = evaluate(readSource(host, path), {
      ...evaluateOptions(options, host),
      report: (diagnostic) => host.writeError(formatDiagnostic(diagnostic)),
      silence: silencedWarnings(options),
    });
    if (options.d !== undefined) writeWhole(host, options.d, dependencyRule(options.o, records));
    const { action = 'records' } = options;
    const print = (): Iterable<Uint8Array> => (action === 'none' ? [] : records.chunks(action));
    if (options.writeIfChanged && options.o !== '-' && holdsAlready(host, options.o, print())) return;
    await writeChunks(host, options.o, print());
  },
});

function checkOptions({ D: macros = [], d: dependencyFile, o: output }: Options): void {
  if (dependencyFile !== undefined && output === '-') fail('-d needs an output file to name; give one with -o');
  const invalid = macros.find((macro) => !/^[A-Za-z_]\w*$/.test(macro));
  if (invalid !== undefined) fail(`'${invalid}' is not a macro name: -D takes a name and no value`);
}

function silencedWarnings({ warnOnUnusedTemplateArgs, warnOnLostLets }: Options): Warning[] {
  const silenced: Warning[] = [];
  if (!warnOnUnusedTemplateArgs) silenced.push('unused-template-argument');
  if (!warnOnLostLets) silenced.push('lost-let');
  return silenced;
}

function dependencyRule(output: string, { files: [, ...included] }: Records): string {
  const escape = (path: string): string => path.replace(/[ #]/g, '\\$&').replaceAll('$', '$$$$');
  const paths = included.map(({ name }) => name).sort();
  return `${escape(output)}:${paths.map((path) => ` ${escape(path)}`).join('')}\n`;
}

function holdsAlready(host: Host, path: string, chunks: Iterable<Uint8Array>): boolean {
  const old = host.readFile(path);
  if (old === undefined) return false;
  let offset = 0;
  for (const chunk of chunks) {
    for (let index = 0; index < chunk.length; index++) if (chunk[index] !== old[offset + index]) return false;
    offset += chunk.length;
  }
  return offset === old.length;
}
