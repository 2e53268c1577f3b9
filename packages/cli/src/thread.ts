// What a further thread runs: the `createHelper` of the chunk that started it.
import { type MessagePort, workerData } from 'node:worker_threads';
import { loadChunk } from './chunks';

const { chunk, port } = workerData as { chunk: string; port: MessagePort };
const answer = loadChunk(chunk).createHelper!();

port.on('message', (message) => {
  const reply = answer(message);
  if (reply !== undefined) port.postMessage(reply);
});
