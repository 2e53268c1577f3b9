import type { Host } from '@wavesmith/commands';
import {
  closeSync,
  existsSync,
  openSync,
  realpathSync,
  renameSync,
  statSync,
  unlinkSync,
  writeFile,
  writeSync,
} from 'node:fs';
import { promisify } from 'node:util';

/** Written beside a file and then renamed, so that nobody sees half of it. A device or pipe is written in place. */
class Draft {
  readonly descriptor: number;
  private readonly path: string;
  private readonly destination: string;

  constructor(wanted: string) {
    const existing = statSync(wanted, { throwIfNoEntry: false });
    this.destination = existing?.isFile() ? realpathSync(wanted) : wanted;
    this.path = existing?.isFile() === false ? wanted : `${this.destination}.${process.pid}.tmp`;
    this.descriptor = openSync(this.path, 'w', existing?.mode);
  }

  get isInPlace(): boolean {
    return this.path === this.destination;
  }

  close(isComplete: boolean): void {
    try {
      closeSync(this.descriptor);
      if (isComplete && !this.isInPlace) renameSync(this.path, this.destination);
    } finally {
      if (!this.isInPlace && existsSync(this.path)) unlinkSync(this.path);
    }
  }
}

export function replaceFile(path: string, produce: Parameters<Host['writeOutput']>[1]): void {
  const draft = new Draft(path);
  let isComplete = false;
  try {
    produce((chunk) => writeAll(draft.descriptor, chunk));
    isComplete = true;
  } finally {
    draft.close(isComplete);
  }
}

/** Another thread writes each chunk of a regular file while this one makes the next, in other memory. */
export async function streamToFile(path: string, chunks: Iterable<Uint8Array>): Promise<void> {
  const draft = new Draft(path);
  const write = promisify(writeFile);
  let writing = Promise.resolve();
  let isComplete = false;
  try {
    for (const chunk of chunks) {
      await writing;
      if (draft.isInPlace) writeAll(draft.descriptor, chunk);
      else writing = write(draft.descriptor, chunk);
    }
    await writing;
    isComplete = true;
  } finally {
    await Promise.allSettled([writing]);
    draft.close(isComplete);
  }
}

export function writeAll(descriptor: number, chunk: string | Uint8Array): void {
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
