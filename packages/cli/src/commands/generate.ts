import { defineCommand, type Host, repeated } from '@wavesmith/commands';
import { generate, STANDARD_EMITTERS, unselectableOperations } from '@wavesmith/generator';
import { decodeSource, fail, formatDiagnostic } from '@wavesmith/support';
import { evaluate } from '@wavesmith/tablegen';
import { loadEmitters } from '../generate/load-emitters';
import { type FolderChanges, updateFolder } from '../generate/update-folder';
import { watch } from '../generate/watch';

interface Options {
  readonly I?: readonly string[];
  readonly D?: readonly string[];
  readonly out: string;
  readonly emitter?: readonly string[];
  readonly watch?: boolean;
}

export const command = defineCommand<Options>({
  name: 'generate',
  summary: 'Checks a target description and turns it into TypeScript. Only the files that change are written.',
  example: 'generate tablegen/amdgpu/AMDGPU.td -I tablegen --out packages/amdgpu/src/generated',
  declare(parser) {
    parser
      .argument('<file>', 'the root .td file')
      .option('-I <folder>', 'look for included files here', repeated)
      .option('-D <macro>', 'define a macro for #ifdef', repeated)
      .requiredOption('--out <folder>', 'write the TypeScript here')
      .option('--emitter <file>', 'also run the emitters that this TypeScript file exports by default', repeated)
      .option('--watch', 'generate again whenever a file that was read changes');
  },
  run([path], options, host) {
    const run = (onRead: (path: string) => void): string => describe(generateFolder(path, options, host, onRead));
    if (options.watch) return watch(run, host);
    host.writeError(`${run(() => {})}\n`);
    return 0;
  },
});

/** `onRead` hears of each path that the result depends on, whether or not a file is there. */
function generateFolder(root: string, options: Options, host: Host, onRead: (path: string) => void): FolderChanges {
  const readFile = (path: string): Uint8Array | undefined => {
    onRead(path);
    return host.readFile(path);
  };
  const ownEmitters = (options.emitter ?? []).flatMap((path) => loadEmitters(path, onRead));
  const records = evaluate(decodeSource(root, readFile(root) ?? fail(`cannot read '${root}': no such file`)), {
    includePaths: [...(options.I ?? []), host.descriptionFolder],
    defines: options.D,
    readFile,
    report: (diagnostic) => host.writeError(formatDiagnostic(diagnostic)),
  });
  const { files, skipped } = generate(records, [...STANDARD_EMITTERS, ...ownEmitters]);
  for (const { emitter, reason } of skipped) {
    host.writeError(`note: the emitter '${emitter}' does not apply: ${reason}\n`);
  }
  if (files.size === 0) fail(`'${root}' describes no target: it has to include "core/Target.td"`);
  const missing = unselectableOperations(records);
  if (missing.length > 0) host.writeError(`note: this target cannot yet select ${missing.join(', ')}\n`);
  return updateFolder(options.out, files, host);
}

function describe({ written, removed, unchanged }: FolderChanges): string {
  const parts = [
    written.length > 0 && `wrote ${written.join(', ')}`,
    removed.length > 0 && `removed ${removed.join(', ')}`,
    unchanged.length > 0 && `${unchanged.length} ${unchanged.length === 1 ? 'file' : 'files'} unchanged`,
  ];
  return parts.filter(Boolean).join('; ');
}
