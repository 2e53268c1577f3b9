import { formatDiagnostic } from '@wavesmith/support';
import { lint } from '@wavesmith/tablegen/tools/lint';
import { defineCommand } from '../framework/command';
import { readSource } from '../framework/files';
import { declareSourceOptions, evaluateOptions, type SourceOptions } from '../framework/tablegen';

interface Options extends SourceOptions {
  readonly all?: boolean;
}

export const command = defineCommand<Options>({
  name: 'lint',
  summary: 'Warns of lets that do nothing or are lost, and of unused template arguments, classes and multiclasses.',
  example: 'lint -I tablegen tablegen/amdgpu/AMDGPU.td',
  declare(parser) {
    declareSourceOptions(parser)
      .argument('<file>', 'the root .td file')
      .option('--all', "also warn of files outside the root file's folder");
  },
  run([path], options, host) {
    const folder = tidy(path).replace(/[^/]*$/, '');
    const isOwn = (name: string): boolean => name.startsWith(folder) && !/^(\.\.)?\//.test(name.slice(folder.length));
    const warnings = lint(readSource(host, path), evaluateOptions(options, host)).filter(
      ({ location }) => options.all || isOwn(tidy(location!.file.name)),
    );
    host.writeError(warnings.map(formatDiagnostic).join(''));
    return warnings.length > 0 ? 1 : 0;
  },
});

/** Without `./` and doubled slashes. */
function tidy(path: string): string {
  return path.replace(/(?<=^|\/)\.\/|(?<=\/)\//g, '');
}
