// Node's main thread has a stack of 1 MB, and a thread with a larger one takes longer to start than a small file takes
// to evaluate. So a command runs on the main thread, and again on another only if the input proves too deep.
import type { Command, Host } from '@wavesmith/commands';
import { STACK_OVERFLOW } from '@wavesmith/tablegen/stack';
import { runOnThread } from './node-threads';

/** Enough for TableGen's limits on nesting and recursion. */
export const DEEP_STACK = { stackSizeMb: 128 };

/** The commands that do nothing but print until they have evaluated their input. */
const REPEATABLE = ['tblgen', 'explain', 'diff', 'lint'];
const REPEAT_FLAG = '--on-deep-stack';

export async function runWithEnoughStack(
  name: string,
  run: Command,
  args: readonly string[],
  host: Host,
): Promise<number> {
  if (!REPEATABLE.includes(name)) return run(args, host);
  if (args[0] === REPEAT_FLAG) {
    const { workerData } = process.getBuiltinModule('node:worker_threads');
    return run(args.slice(1), overlay(host, { readStandardInput: () => workerData as Uint8Array }));
  }
  let input: Uint8Array | undefined;
  let messages = '';
  let hasOutput = false;
  const flush = (): void => {
    host.writeError(messages);
    messages = '';
  };
  const exitCode = await run(
    args,
    overlay(host, {
      readStandardInput: () => (input = host.readStandardInput()),
      writeOutput(path, produce) {
        flush();
        hasOutput ||= path === '-';
        host.writeOutput(path, produce);
      },
      writeError: (text) => void (messages += text),
    }),
  );
  if (exitCode === 0 || hasOutput || !messages.includes(`error: ${STACK_OVERFLOW}`)) return (flush(), exitCode);
  return runOnThread([name, REPEAT_FLAG, ...args], DEEP_STACK, input);
}

/** Unlike a spread, this runs none of the host's getters. */
function overlay(host: Host, changes: Partial<Host>): Host {
  return Object.assign(Object.create(host) as Host, changes);
}
