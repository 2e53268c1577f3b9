// Evaluates descriptions from the disk, for the tools that set ours beside LLVM's.
import { nodeHost } from '@wavesmith/cli/node-host';
import { readSource } from '@wavesmith/commands';
import { DiagnosticError, fail } from '@wavesmith/support';
import { evaluate, type Records } from '@wavesmith/tablegen';
import { join } from 'node:path';

export function evaluateFile(path: string, includePaths: readonly string[]): Records {
  return evaluate(readSource(nodeHost, path), { includePaths, readFile: nodeHost.readFile });
}

export function evaluateUpstream(target: string): Records {
  const root =
    process.env.UPSTREAM_LLVM ?? fail("set UPSTREAM_LLVM to a folder with LLVM 21's include/ and lib/Target/");
  const folder = join(root, 'lib/Target', target);
  const file = `${target === 'PowerPC' ? 'PPC' : target}.td`;
  return evaluateFile(join(folder, file), [join(root, 'include'), folder, join(root, 'lib/Target')]);
}

/** Exits with 1 unless the check passes. */
export async function runCheck(check: () => boolean | Promise<boolean>): Promise<void> {
  try {
    process.exitCode = (await check()) ? 0 : 1;
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}
