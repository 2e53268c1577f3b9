import type { Host } from '@wavesmith/commands';
import { DiagnosticError } from '@wavesmith/support';
import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/** Looking at a few dozen files this often costs next to nothing, and works for every editor and file system. */
const POLL_MILLISECONDS = 40;

/** Does the work, tells `onRead` of each path before it reads it, and gives a line that says what it did. */
type Job = (onRead: (path: string) => void) => string;

/** Runs the job now, and again whenever a path that it read changes. A mistake is printed, and the watch goes on. */
export async function watch(job: Job, host: Host): Promise<never> {
  for (;;) {
    const stamps = new Map<string, string>();
    const start = performance.now();
    try {
      const outcome = job((path) => stamps.set(path, stampOf(path)));
      host.writeError(`${outcome} (${Math.round(performance.now() - start)} ms)\n`);
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      host.writeError(`${error.message}\n`);
    }
    host.writeError('watching for changes\n');
    do await sleep(POLL_MILLISECONDS);
    while ([...stamps].every(([path, stamp]) => stampOf(path) === stamp));
  }
}

/** Differs whenever the file may. */
function stampOf(path: string): string {
  try {
    const { ino, size, ctimeMs } = statSync(path);
    return `${ino} ${size} ${ctimeMs}`;
  } catch {
    return 'unreadable';
  }
}
