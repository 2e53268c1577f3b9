import type { Command } from '@wavesmith/commands';
import { isAscii } from 'node:buffer';
import { existsSync, readFileSync } from 'node:fs';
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

/** Node keeps a large Latin-1 string outside V8's heap, with no decoding and no further copy. */
function readAsFunction(path: string): string {
  const bytes = Buffer.concat([
    Buffer.from('(function (module, require, __filename, __dirname) {'),
    readFileSync(path),
    Buffer.from('\n})'),
  ]);
  return bytes.toString(isAscii(bytes) ? 'latin1' : 'utf8');
}
