import { readdirSync, readlinkSync } from 'node:fs';
import { basename } from 'node:path';

/** Enough to give way to one thread, and little enough that V8's four helpers still get time on a busy machine. */
const HELPER_NICENESS = 10;
const GREATEST_NICENESS = 19;

/**
 * Lowers the priority of the process's other threads. V8 optimizes on four of them, which with fewer cores take turns
 * with the thread that does the work. Only Linux lists threads this way.
 */
export function favourThisThread(): void {
  try {
    const own = basename(readlinkSync('/proc/thread-self'));
    const { getPriority, setPriority } = process.getBuiltinModule('node:os');
    const niceness = Math.min(getPriority() + HELPER_NICENESS, GREATEST_NICENESS);
    for (const thread of readdirSync('/proc/self/task')) if (thread !== own) setPriority(Number(thread), niceness);
  } catch {
    // The result is the same, a few percent later.
  }
}
