// Compile time beside llc -O2: whole modules, start-up, and warm calls.
import { loadChunk } from '@wavesmith/cli/chunks';
import { nodeHost } from '@wavesmith/cli/node-host';
import { fail } from '@wavesmith/support';
import { resolve } from 'node:path';
import { type Kernel, libclc, linkKernels } from './inputs';
import { geometricMean, llvm, measureInTurn, OUR_LLC, printRow, scratch, TARGET, type Usage } from './processes';

const SLICES = {
  'libclc, scalar functions': '^_Z[0-9]+[a-z0-9_]+(f|ff|d|dd|i|ii|l|ll)$',
  'libclc, vectors of four': '^_Z[0-9]+[a-z0-9_]+Dv4_[fi](S_)*$',
};
/** A short run is timed this many times more often than a long one. */
const SHORT_RUN_FACTOR = 5;
const WARM_UP_ROUNDS = 20;

function objectFlags(path: string): string[] {
  return [path, ...TARGET, '-filetype=obj', '-o', scratch('out.o')];
}

function describe({ seconds, megabytes }: Usage): string {
  return `${seconds.toFixed(2)} s ${megabytes.toFixed(0)} MB`;
}

function compareOn(name: string, path: string, runs: number, variants: readonly string[][] = [[]]): void {
  const flags = objectFlags(path);
  const commands = [[llvm('llc'), ...flags], ...variants.map((extra) => [...OUR_LLC, ...flags, ...extra])];
  const [theirs, ...ours] = measureInTurn(commands, runs);
  ours.forEach((usage, at) => {
    const speedUp = `${(theirs.seconds / usage.seconds).toFixed(2)}x`;
    printRow([name, ...variants[at]].join(' '), describe(theirs), describe(usage), speedUp);
  });
}

export function largeModules(kernels: readonly Kernel[], runs: number): void {
  printRow('Large modules', 'llc', 'ours', 'speed-up');
  compareOn('all kernels', linkKernels(kernels), runs);
  compareOn('libclc', libclc('.'), runs, [[], ['-threads=1']]);
}

export function mediumModules(runs: number): void {
  printRow('Medium modules', 'llc', 'ours', 'speed-up');
  for (const [name, pattern] of Object.entries(SLICES)) compareOn(name, libclc(pattern), runs);
}

export function coldStart(path: string, runs: number): void {
  const commands = [
    [process.execPath, '-e', ''],
    [...OUR_LLC, ...objectFlags(path)],
  ];
  const [empty, ours] = measureInTurn(commands, runs * SHORT_RUN_FACTOR).map(({ seconds }) => 1000 * seconds);
  printRow('Cold start', 'empty Node', 'ours', 'difference');
  printRow('one small kernel', ...[empty, ours, ours - empty].map((time) => `${time.toFixed(0)} ms`));
}

/** As a JIT would: one process turns the text of each kernel into a code object, again and again. */
export async function warmCalls(kernels: readonly Kernel[], runs: number): Promise<void> {
  const { command } = loadChunk(resolve('packages/cli/dist/llc.cjs'));
  const host: typeof nodeHost = { ...nodeHost, writeOutput: (_, produce) => produce(() => {}) };
  const times = kernels.map((): number[] => []);
  for (let round = 0; round < WARM_UP_ROUNDS + runs; round++) {
    for (const [at, { name, path }] of kernels.entries()) {
      const start = performance.now();
      if ((await command([path, ...TARGET, '-filetype=hsaco'], host)) !== 0) fail(`'${name}' does not compile`);
      if (round >= WARM_UP_ROUNDS) times[at].push(performance.now() - start);
    }
  }
  printRow('Warm calls', 'llc process', 'ours', 'speed-up');
  const speedUps = kernels.map(({ name, path }, at) => {
    const theirs = 1000 * measureInTurn([[llvm('llc'), ...objectFlags(path)]], runs)[0].seconds;
    const ours = times[at].sort((a, b) => a - b)[runs >> 1];
    printRow(name, `${theirs.toFixed(1)} ms`, `${ours.toFixed(1)} ms`, `${(theirs / ours).toFixed(2)}x`);
    return theirs / ours;
  });
  printRow('geometric mean', '', '', `${geometricMean(speedUps).toFixed(2)}x`);
}
