// Both ends of a thread that makes one analysis and then answers queries of it, in the order asked.
import {
  Analysis,
  type AnalysisRequest,
  type FileSystem,
  type Query,
  type RemoteAnalysis,
  type Summary,
} from '@wavesmith/language-server';
import { uriOf } from '@wavesmith/language-server/paths';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { DEEP_STACK } from '../deep-stack';

function orElse<Result>(absent: Result, read: () => Result): Result {
  try {
    return read();
  } catch {
    return absent;
  }
}

export const nodeFiles: FileSystem = {
  readFile: (path) =>
    orElse(undefined, () => {
      const url = new URL(uriOf(path));
      return statSync(url, { throwIfNoEntry: false })?.isFile() ? readFileSync(url) : undefined;
    }),
  list: (folder) => orElse([], () => readdirSync(new URL(uriOf(`${folder}/`)))),
};

type Reply = { readonly value: unknown } | { readonly error: unknown };

export function analyseForParent(): void {
  const analysis = new Analysis(workerData as AnalysisRequest, nodeFiles);
  const reply = (message: Reply): void => parentPort!.postMessage(message);
  reply({ value: analysis.summary });
  parentPort!.on('message', (query: Query) => {
    try {
      reply({ value: analysis.answer(query) });
    } catch (error) {
      reply({ error });
    }
  });
}

export function startAnalysis(chunk: string, request: AnalysisRequest): RemoteAnalysis {
  const worker = new Worker(chunk, { workerData: request, resourceLimits: DEEP_STACK });
  const waiting: ((reply: Reply) => void)[] = [];
  let ending: Reply | undefined;
  let isAnalysed = false;
  let isStopping = false;

  const nextReply = <Value>(): Promise<Value> =>
    new Promise((resolve, reject) => {
      const settle = (reply: Reply): void => ('error' in reply ? reject(reply.error) : resolve(reply.value as Value));
      if (ending === undefined) waiting.push(settle);
      else settle(ending);
    });
  const end = (error: unknown): void => {
    ending ??= { error };
    for (const settle of waiting.splice(0)) settle(ending);
  };
  worker.on('message', (reply: Reply) => {
    isAnalysed = true;
    waiting.shift()?.(reply);
    if (isStopping && waiting.length === 0) void worker.terminate();
  });
  worker.on('error', end).on('exit', () => end(new Error('the analysis was stopped')));

  return {
    summary: nextReply<Summary>(),
    ask(query) {
      worker.postMessage(query);
      return nextReply();
    },
    /** Queries that are on their way still get their answers. */
    stop() {
      isStopping = true;
      if (!isAnalysed || waiting.length === 0) void worker.terminate();
    },
  };
}
