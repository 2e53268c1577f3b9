import type { Host } from '@wavesmith/commands';
import { fail } from '@wavesmith/support';
import {
  closeSync,
  fstatSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import { loadChunk } from './chunks';

const [STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR] = [0, 1, 2];

type Producer = Parameters<Host['writeOutput']>[1];

/** The real file system and standard streams. All is synchronous, so that streamed output needs no buffer. */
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
  writeError: (text) => writeAll(STANDARD_ERROR, text),
  descriptionFolder: join(__dirname, '../../../tablegen'),
  findCommand: (name) => loadChunk(join(__dirname, `${name}.cjs`)).command,
  get isInteractive() {
    return fstatSync(STANDARD_ERROR).isCharacterDevice() && process.stderr.isTTY;
  },
};

/** Writes beside the file and renames, so that nobody sees half of it. A device or pipe is written in place. */
function replaceFile(path: string, produce: Producer): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) return writeFile(path, produce);
  const destination = existing ? realpathSync(path) : path;
  const draft = `${destination}.${process.pid}.tmp`;
  try {
    writeFile(draft, produce, existing?.mode);
    renameSync(draft, destination);
  } finally {
    rmSync(draft, { force: true });
  }
}

function writeFile(path: string, produce: Producer, mode?: number): void {
  const descriptor = openSync(path, 'w', mode);
  try {
    produce((chunk) => writeAll(descriptor, chunk));
  } finally {
    closeSync(descriptor);
  }
}

function writeAll(descriptor: number, chunk: string | Uint8Array): void {
  const bytes = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      // The reader has what it wanted, as with `| head`.
      if (code === 'EPIPE') process.exit(0);
      if (code !== 'EAGAIN') throw error;
    }
  }
}

/** Turns a system error into a diagnostic. */
export function explainFailure<Result>(what: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    const { syscall, message } = error as NodeJS.ErrnoException;
    if (syscall === undefined) throw error;
    return fail(`${what}: ${message.replace(/^\w+: |, \w+( '.*)?$/g, '')}`);
  }
}
