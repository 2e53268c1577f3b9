import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

const BIN = process.env.LLVM_BIN ?? '/usr/lib/llvm-22/bin';

/** Runs one of LLVM's tools, and gives its output. */
export function llvm(tool: string, args: readonly string[], input?: string | Uint8Array): Buffer {
  return execFileSync(join(BIN, tool), args, { input, maxBuffer: Infinity, timeout: 600_000, stdio: 'pipe' });
}

export function firstLine(error: unknown): string {
  return (error as Error).message.split('\n')[0].slice(0, 240);
}
