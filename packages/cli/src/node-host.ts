import type { Host } from '@wavesmith/commands';
import { fail } from '@wavesmith/support';
import { fstatSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { loadChunk } from './chunks';
import { replaceFile, streamToFile, writeAll } from './output-files';

const [STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR] = [0, 1, 2];

/** The real file system and standard streams. */
export const nodeHost: Host = {
  readFile: (path) =>
    explainFailure(`cannot read '${path}'`, () =>
      statSync(path, { throwIfNoEntry: false }) ? readFileSync(path) : undefined,
    ),
  readStandardInput: () => explainFailure('cannot read standard input', () => readFileSync(STANDARD_INPUT)),
  writeOutput: (path, produce) =>
    explainFailure(`cannot write '${path}'`, () =>
      path === '-' ? produce((chunk) => writeAll(STANDARD_OUTPUT, chunk)) : replaceFile(path, produce),
    ),
  streamToFile: (path, chunks) =>
    streamToFile(path, chunks).catch((error: unknown) => explain(`cannot write '${path}'`, error)),
  writeError: (text) => writeAll(STANDARD_ERROR, text),
  descriptionFolder: join(__dirname, '../../../tablegen'),
  findCommand: (name) => loadChunk(join(__dirname, `${name}.cjs`)).command,
  get isInteractive() {
    return fstatSync(STANDARD_ERROR).isCharacterDevice() && process.getBuiltinModule('node:tty').isatty(STANDARD_ERROR);
  },
};

/** Turns a system error into a diagnostic. */
export function explainFailure<Result>(what: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    return explain(what, error);
  }
}

function explain(what: string, error: unknown): never {
  const { syscall, message } = error as NodeJS.ErrnoException;
  if (syscall === undefined) throw error;
  return fail(`${what}: ${message.replace(/^\w+: |, \w+( '.*)?$/g, '')}`);
}
