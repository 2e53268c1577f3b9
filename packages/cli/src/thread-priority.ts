import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { basename } from 'node:path';

/** Enough to give way to one thread, and little enough to get some time if the machine turns busy. */
const HELPER_NICENESS = 10;
const GREATEST_NICENESS = 19;

/**
 * Lowers the priority of the process's other threads. V8 optimizes on four of them, which with fewer cores take turns
 * with the thread that does the work. With no core free they would starve, so a busy machine is left alone. This lasts,
 * so it suits only a short run. To be called early, before V8's own threads make the machine look busy. Gives false if
 * it did look busy. Only Linux has these files.
 */
export function favourThisThread(): boolean {
  try {
    const { availableParallelism, getPriority, setPriority } = process.getBuiltinModule('node:os');
    if (runnableThreads() >= availableParallelism()) return false;
    const own = basename(readlinkSync('/proc/thread-self'));
    const niceness = Math.min(getPriority() + HELPER_NICENESS, GREATEST_NICENESS);
    for (const thread of readdirSync('/proc/self/task')) if (thread !== own) setPriority(Number(thread), niceness);
  } catch {
    // The result is the same, a few percent later.
  }
  return true;
}

/** On the whole machine, with this one. */
function runnableThreads(): number {
  return parseInt(readFileSync('/proc/loadavg', 'utf8').split(' ')[3]);
}
