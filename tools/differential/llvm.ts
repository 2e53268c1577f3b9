import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';

const BIN = process.env.LLVM_BIN ?? '/usr/lib/llvm-22/bin';

/** Runs one of LLVM's tools, and gives its output. */
export function llvm(tool: string, args: readonly string[], input?: string | Uint8Array): Buffer {
  return execFileSync(join(BIN, tool), args, { input, maxBuffer: Infinity, timeout: 600_000, stdio: 'pipe' });
}

/** Gives the output even if the tool reports errors, but nothing if it crashes. */
export function tryLlvm(tool: string, args: readonly string[], input: string): string | undefined {
  const env = { ...process.env, LLVM_DISABLE_SYMBOLIZATION: '1' };
  const { stdout, signal, error } = spawnSync(join(BIN, tool), args, {
    input,
    env,
    maxBuffer: Infinity,
    encoding: 'utf8',
  });
  if (error && (error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
  return signal === null ? stdout : undefined;
}

export function firstLine(error: unknown): string {
  return (error as Error).message.split('\n')[0].slice(0, 240);
}

export function attempt<Result>(action: () => Result): Result | Error {
  try {
    return action();
  } catch (error) {
    return error as Error;
  }
}
