// Bundles the bin, and one chunk for each command named on the command line, or for all of them.
import { buildSync } from 'esbuild';
import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';

const COMMAND_FOLDERS = ['packages/commands/src/commands', 'packages/cli/src/commands'];

const wanted = process.argv.slice(2);
const chunks = COMMAND_FOLDERS.filter((folder) => existsSync(folder))
  .flatMap((folder) => readdirSync(folder).map((file) => ({ in: join(folder, file), out: basename(file, '.ts') })))
  .filter((chunk) => chunk.in.endsWith('.ts') && (wanted.length === 0 || wanted.includes(chunk.out)));

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  mainFields: ['module', 'main'],
  outdir: 'packages/cli/dist',
  outExtension: { '.js': '.cjs' },
  external: ['esbuild'],
  logLevel: 'warning',
} satisfies Parameters<typeof buildSync>[0];

buildSync({ ...common, entryPoints: { wavesmith: 'packages/cli/src/main.ts' }, banner: { js: '#!/usr/bin/env node' } });
buildSync({ ...common, entryPoints: chunks });
