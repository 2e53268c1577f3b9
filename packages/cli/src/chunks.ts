import { createRequire } from 'node:module';

/** Loads a bundled command and gives its exports. */
export function loadChunk(path: string): unknown {
  return createRequire(path)(path);
}
