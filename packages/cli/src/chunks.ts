import type { Command } from '@wavesmith/commands';
import { isAscii } from 'node:buffer';
import { closeSync, existsSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { Script } from 'node:vm';

export interface Chunk {
  readonly command: Command;
  /** For a command that starts threads: makes the function that answers their messages. */
  readonly createHelper?: () => (message: unknown) => unknown;
  /** The bytecode of all that has run so far, to be saved at `codeCachePath`. */
  createCodeCache(): Uint8Array;
}

export function codeCachePath(chunkPath: string): string {
  return `${chunkPath}.cache`;
}

/** Loads a bundled command, with its bytecode if the build saved any. V8 ignores the bytecode of another version. */
export function loadChunk(path: string): Chunk {
  const cachePath = codeCachePath(path);
  const script = new Script(readAsFunction(path), {
    filename: path,
    cachedData: existsSync(cachePath) ? readFileSync(cachePath) : undefined,
  });
  const module = { exports: {} as Pick<Chunk, 'command' | 'createHelper'> };
  (script.runInThisContext() as (...args: unknown[]) => void)(module, createRequire(path), path, dirname(path));
  const { command, createHelper } = module.exports;
  return { command, createHelper, createCodeCache: () => script.createCachedData() };
}

const [OPENING, CLOSING] = ['(function (module, require, __filename, __dirname) {', '\n})'];

/** Each copy of a chunk costs milliseconds. Node keeps a large Latin-1 string outside V8's heap, with no decoding. */
function readAsFunction(path: string): string {
  const descriptor = openSync(path, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const bytes = Buffer.allocUnsafe(OPENING.length + size + CLOSING.length);
    bytes.write(OPENING);
    const end = OPENING.length + readSync(descriptor, bytes, OPENING.length, size, 0);
    bytes.write(CLOSING, end);
    return bytes.toString(isAscii(bytes) ? 'latin1' : 'utf8', 0, end + CLOSING.length);
  } finally {
    closeSync(descriptor);
  }
}
