// Node's main thread has a young generation of 16 MB, which cannot be changed once it runs. Compiling a large function
// takes more, so that the collector copies its code again and again. Another thread can be given more room.
import { existsSync, statSync } from 'node:fs';

/** Three times the room for new objects, as V8 counts. */
export const ROOMY_HEAP = { maxYoungGenerationSizeMb: 3 * 64 };
/** There may be many helpers, so each gets less. */
export const HELPER_HEAP = { maxYoungGenerationSizeMb: 3 * 32 };

/** Less than this does not repay the thread and its memory. */
const LARGE_INPUT_BYTES = 4_000_000;

export function needsRoomyHeap(name: string, args: readonly string[]): boolean {
  return (
    name === 'llc' &&
    args.some((arg) => arg.endsWith('.ll') && sizeOf(arg) >= LARGE_INPUT_BYTES) &&
    process.getBuiltinModule('node:worker_threads').isMainThread
  );
}

/** It is for the command to object to a file that it cannot read. */
function sizeOf(path: string): number {
  return existsSync(path) ? statSync(path).size : 0;
}
