import type { Command } from '@wavesmith/commands';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { Script } from 'node:vm';

export interface Chunk {
  readonly command: Command;
  /** The bytecode of all that has run so far, to be saved at `codeCachePath`. */
  createCodeCache(): Uint8Array;
}

export function codeCachePath(chunkPath: string): string {
  return `${chunkPath}.cache`;
}

/** Loads a bundled command, with its bytecode if the build saved any. V8 ignores the bytecode of another version. */
export function loadChunk(path: string): Chunk {
  const cachePath = codeCachePath(path);
  const script = new Script(`(function (module, require, __filename, __dirname) {${readFileSync(path, 'utf8')}\n})`, {
    filename: path,
    cachedData: existsSync(cachePath) ? readFileSync(cachePath) : undefined,
  });
  const module = { exports: {} as { command: Command } };
  (script.runInThisContext() as (...args: unknown[]) => void)(module, createRequire(path), path, dirname(path));
  return { command: module.exports.command, createCodeCache: () => script.createCachedData() };
}
