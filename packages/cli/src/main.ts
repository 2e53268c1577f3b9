// The `wavesmith` bin. Each command is a chunk of its own beside this file, so that a run loads only what it needs.
import { didYouMean } from '@wavesmith/support';
import { join } from 'node:path';
import { version } from '../../../package.json';
import { loadChunk } from './chunks';
import { runWithEnoughStack } from './deep-stack';
import { tuneEngine } from './engine';
import { needsRoomyHeap, ROOMY_HEAP } from './large-input';
import { nodeHost } from './node-host';
import { runOnThread, threadsFor } from './node-threads';
import { favourThisThread } from './thread-priority';

const SUMMARIES: Readonly<Record<string, string>> = {
  tblgen: 'evaluate a TableGen file and print its records',
  generate: 'turn a target description into TypeScript',
  explain: "show where a record's field gets its value",
  diff: 'show which records and fields an edit changed',
  lint: 'find what does nothing in a TableGen file',
  format: 'format TableGen files',
  lsp: 'serve an editor, as a TableGen language server',
  llc: 'compile LLVM IR or MIR',
  mc: 'assemble or disassemble',
  objdump: 'disassemble an object or a code object',
  check: 'find missing waits and hazards without running the code',
  run: 'run a kernel in the emulator',
  'new-target': 'start a target of your own',
  playground: 'serve a page on which to try it all',
};

function usage(): string {
  const lines = Object.entries(SUMMARIES).map(([name, summary]) => `  ${name.padEnd(12)}${summary}\n`);
  return `Usage: wavesmith COMMAND [options]\n\n${lines.join('')}\nEach command takes --help.\n`;
}

async function main([name = '--help', ...args]: readonly string[]): Promise<number> {
  if (/^--?(h|help|version)$/.test(name)) {
    nodeHost.writeOutput('-', (write) => write(name.endsWith('version') ? `wavesmith ${version}\n` : usage()));
    return 0;
  }
  if (!Object.hasOwn(SUMMARIES, name)) {
    nodeHost.writeError(`error: unknown command '${name}'${didYouMean(name, Object.keys(SUMMARIES))}\n`);
    return 1;
  }
  if (needsRoomyHeap(name, args)) return runOnThread([name, ...args], ROOMY_HEAP);
  const lookedBusy = name === 'tblgen' && !favourThisThread();
  const chunk = join(__dirname, `${name}.cjs`);
  const { command } = loadChunk(chunk);
  // A thread that happened to run at the first look has had time to finish.
  if (lookedBusy) favourThisThread();
  tuneEngine(name);
  return runWithEnoughStack(name, command, args, Object.assign(nodeHost, { threads: threadsFor(chunk) }));
}

// All output is written synchronously, so there is nothing to wait for, and an orderly end takes time.
void main(process.argv.slice(2)).then((code) => process.exit(code));
