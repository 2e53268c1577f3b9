import { type DefChange, diff, type Version } from '@wavesmith/tablegen/tools/diff';
import { defineCommand, repeated } from '../framework/command';
import { readSource, writeWhole } from '../framework/files';
import { declareSourceOptions, evaluateOptions, formatPlace, type SourceOptions } from '../framework/tablegen';

interface Options extends SourceOptions {
  readonly oldInclude?: readonly string[];
  readonly newInclude?: readonly string[];
  readonly exitCode?: boolean;
}

const SIGNS = { added: '+', removed: '-', changed: '~' };

export const command = defineCommand<Options>({
  name: 'diff',
  summary: 'Shows which defs and fields differ between two versions of a TableGen file.',
  example: 'diff old/amdgpu/AMDGPU.td tablegen/amdgpu/AMDGPU.td --old-include old --new-include tablegen',
  declare(parser) {
    declareSourceOptions(parser)
      .argument('<old>', 'the root .td file before the edit')
      .argument('<new>', 'the root .td file after it')
      .option('--old-include <folder>', 'as -I, for the old version alone', repeated)
      .option('--new-include <folder>', 'as -I, for the new version alone', repeated)
      .option('--exit-code', 'exit with 1 when anything differs');
  },
  run([oldPath, newPath], options, host) {
    // Each version finds the files beside its own root first, so that one is never read with parts of the other.
    const version = (path: string, own: readonly string[] = []): Version => {
      const folder = path.slice(0, path.lastIndexOf('/') + 1);
      return {
        file: readSource(host, path),
        options: evaluateOptions({ ...options, I: [...own, folder, ...(options.I ?? [])] }, host),
      };
    };
    const changes = diff(version(oldPath, options.oldInclude), version(newPath, options.newInclude));
    writeWhole(host, '-', changes.map(formatChange).join(''));
    return options.exitCode && changes.length > 0 ? 1 : 0;
  },
});

function formatChange({ kind, name, parents, location, fields }: DefChange): string {
  const lines = fields.map(
    (field) => `    ${field.name}: ${field.before ?? '(absent)'} -> ${field.after ?? '(absent)'}\n`,
  );
  return `${SIGNS[kind]} ${name}${parents.length > 0 ? ` : ${parents.join(', ')}` : ''}  (${formatPlace(location)})\n${lines.join('')}`;
}
