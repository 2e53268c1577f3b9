// Bundles the bin and a chunk for each command. With no arguments it builds them all, streamlined and with
// V8's code cache for each. Given the names of commands, it builds just those as they are written, which is quicker to
// do and slower to run.
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { chmodSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { codeCachePath, loadChunk } from '../packages/cli/src/chunks';
import { nodeHost } from '../packages/cli/src/node-host';
import { plainLodash } from './streamline/lodash';

const COMMAND_FOLDERS = ['packages/commands/src/commands', 'packages/cli/src/commands'];
const OUTPUT = 'packages/cli/dist';

/** Commander needs this module only to start other programs, and loading it takes longer than the rest of Commander. */
const withoutChildProcesses: Plugin = {
  name: 'without-child-processes',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      importer.includes('commander') ? { path, namespace: 'empty' } : undefined,
    );
    bundler.onLoad({ filter: /^/, namespace: 'empty' }, () => ({ contents: '' }));
  },
};

const COMMON: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  mainFields: ['module', 'main'],
  outdir: OUTPUT,
  outExtension: { '.js': '.cjs' },
  external: ['esbuild'],
  // This drops comments, and with them the few characters that would make V8 hold a whole chunk at two bytes each.
  minifyWhitespace: true,
  lineLimit: 500,
  plugins: [withoutChildProcesses],
  logLevel: 'warning',
};

/** Between them, these tests use most of the compiler. */
const SAMPLES = ['selection', 'optimize', 'control-flow'].map((name) => join('packages/test-suite/tests', name));

function irFilesIn(folder: string): string[] {
  return readdirSync(folder).flatMap((name) => (name.endsWith('.ll') ? join(folder, name) : []));
}

/** Typical uses of each command, in an order in which each finds its input. A cache holds the functions that they run. */
function rehearsals(scratch: string): string[][] {
  const description = ['tablegen/amdgpu/AMDGPU.td', '-I', 'tablegen'];
  const [kernel, gpu] = ['tools/example/collatz.ll', '-mcpu=gfx1030'];
  const [assembly, object, output] = ['kernel.s', 'kernel.hsaco', 'output'].map((name) => join(scratch, name));
  return [
    ['tblgen', ...description, '-print-records', '-o', output],
    ['tblgen', 'tablegen/riscv/RISCV.td', '-I', 'tablegen', '-dump-json', '-o', output],
    ['format', '--check', description[0]],
    ['generate', ...description, '--out', join(scratch, 'generated')],
    ['llc', kernel, gpu, '-o', assembly],
    ...[kernel, ...SAMPLES.flatMap(irFilesIn)].map((path) => [
      'llc',
      path,
      '-mtriple=amdgcn-amd-amdhsa',
      gpu,
      '-filetype=obj',
      '-o',
      output,
    ]),
    ['mc', assembly, '-triple=amdgcn-amd-amdhsa', gpu, '-filetype=hsaco', '-o', object],
    ['mc', 'tools/example/bytes.txt', gpu, '-disassemble'],
    ['objdump', object],
    ['check', object],
    ['run', object, '--kernel=collatz', '--grid=32', '--block=32', `--arg=out:${output}:128`],
  ];
}

function chunkPath(name: string): string {
  return resolve(OUTPUT, `${name}.cjs`);
}

async function saveCodeCaches(names: readonly string[]): Promise<void> {
  // V8 drops bytecode that has not run for a while, and a command would then have to parse its whole chunk again.
  setFlagsFromString('--no-flush-bytecode');
  const chunks = new Map(names.map((name) => [name, loadChunk(chunkPath(name))]));
  const scratch = mkdtempSync(join(tmpdir(), 'wavesmith-'));
  // A command that fails here only gets a smaller cache. It is for the tests to object.
  const quietHost: typeof nodeHost = {
    ...nodeHost,
    writeOutput: (path, produce) => (path === '-' ? produce(() => {}) : nodeHost.writeOutput(path, produce)),
    writeError: () => {},
  };
  try {
    for (const [name, ...args] of rehearsals(scratch)) await chunks.get(name)?.command(args, quietHost);
    // A cache serves only under the flags that it was saved with.
    setFlagsFromString('--flush-bytecode');
    for (const [name, chunk] of chunks) writeFileSync(codeCachePath(chunkPath(name)), chunk.createCodeCache());
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

async function main(wanted: readonly string[]): Promise<void> {
  const chunks = COMMAND_FOLDERS.flatMap((folder) =>
    readdirSync(folder).map((file) => ({ in: join(folder, file), out: basename(file, '.ts') })),
  ).filter((chunk) => /(?<!\.test)\.ts$/.test(chunk.in) && (wanted.length === 0 || wanted.includes(chunk.out)));
  // V8 would take an old cache for any text of the same length.
  for (const { out } of chunks) rmSync(codeCachePath(chunkPath(out)), { force: true });
  await build({
    ...COMMON,
    entryPoints: { wavesmith: 'packages/cli/src/main.ts' },
    banner: { js: '#!/usr/bin/env node' },
  });
  chmodSync(chunkPath('wavesmith'), 0o755);
  const entryPoints = [...chunks, { in: 'packages/cli/src/thread.ts', out: 'thread' }];
  if (wanted.length > 0) return void (await build({ ...COMMON, entryPoints }));
  const { streamline } = await import('./streamline/streamline');
  await build({
    ...COMMON,
    entryPoints,
    plugins: [withoutChildProcesses, plainLodash, streamline(chunks.map((chunk) => chunk.in))],
  });
  await saveCodeCaches(chunks.map(({ out }) => out));
}

void main(process.argv.slice(2));
