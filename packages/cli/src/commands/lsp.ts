import { defineCommand } from '@wavesmith/commands';
import { serve } from '@wavesmith/language-server';
import { isMainThread } from 'node:worker_threads';
import { createConnection } from 'vscode-languageserver/node';
import { analyseForParent, nodeFiles, startAnalysis } from '../lsp/analysis-thread';

export const command = defineCommand<object>({
  name: 'lsp',
  summary: 'Serves an editor as a TableGen language server, on standard input and output.',
  example: 'lsp',
  declare(parser) {
    parser
      .option('--stdio', 'accepted, since editors pass it')
      .option('--clientProcessId <id>', 'end when that process does');
  },
  run() {
    serve(createConnection(process.stdin, process.stdout), {
      files: nodeFiles,
      startAnalysis: (request) => startAnalysis(__filename, request),
    });
    // The connection ends the process.
    return new Promise(() => {});
  },
});

// Each analysis is a thread that loads this same chunk.
if (!isMainThread) analyseForParent();
