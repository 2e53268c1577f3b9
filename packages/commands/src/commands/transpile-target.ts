// Not for people: `llc` and `mc` run it for --target-description, so that they need not carry the generator.
import { generate } from '@wavesmith/generator';
import { fail, formatDiagnostic } from '@wavesmith/support';
import { evaluate } from '@wavesmith/tablegen';
import { ts } from 'ts-morph';
import { defineCommand } from '../framework/command';
import { readSource, writeWhole } from '../framework/files';

const COMPILER_OPTIONS = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022, removeComments: true };

export const command = defineCommand<object>({
  name: 'transpile-target',
  summary: 'Writes the code that is generated from a description, as JSON: CommonJS modules by their paths.',
  example: 'transpile-target Toy.td',
  declare: (parser) => parser.argument('<file>', 'the root .td file'),
  run([path], _, host) {
    const records = evaluate(readSource(host, path), {
      includePaths: [path.replace(/[^/\\]*$/, '') || '.', host.descriptionFolder],
      readFile: (included) => host.readFile(included),
      report: (diagnostic) => host.writeError(formatDiagnostic(diagnostic)),
    });
    if (!records.hasClass('Cpu')) fail(`'${path}' describes no machine: it has to include "core/Cpu.td"`);
    const modules = [...generate(records).files].map(([name, text]) => [
      `./${name.replace(/\.ts$/, '')}`,
      ts.transpile(text, COMPILER_OPTIONS),
    ]);
    writeWhole(host, '-', JSON.stringify(Object.fromEntries(modules)));
  },
});
