import type { Threads } from '@wavesmith/commands';
import { join } from 'node:path';
import type { ResourceLimits } from 'node:worker_threads';
import { HELPER_HEAP } from './large-input';

/** Threads that run a bundled command. Node's modules for them are loaded on first use, since most runs need none. */
export function threadsFor(chunk: string): Threads {
  return {
    get cores() {
      return process.getBuiltinModule('node:os').availableParallelism();
    },
    start() {
      const { MessageChannel, receiveMessageOnPort, Worker } = process.getBuiltinModule('node:worker_threads');
      const { port1: ours, port2: port } = new MessageChannel();
      const worker = new Worker(join(__dirname, 'thread.cjs'), {
        workerData: { chunk, port },
        transferList: [port],
        resourceLimits: HELPER_HEAP,
      });
      // A helper's failure shows as replies that never come, and the command then does the work itself.
      worker.on('error', () => {}).unref();
      return { send: (message) => ours.postMessage(message), receive: () => receiveMessageOnPort(ours)?.message };
    },
  };
}

/** Runs the bin again on a thread of its own, and gives its exit code. */
export function runOnThread(argv: string[], resourceLimits: ResourceLimits, workerData?: unknown): Promise<number> {
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  const worker = new Worker(__filename, { argv, resourceLimits, workerData });
  return new Promise((resolve, reject) => worker.on('exit', resolve).on('error', reject));
}
