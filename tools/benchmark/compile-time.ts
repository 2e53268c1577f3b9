// Compile time beside llc -O2: whole modules, start-up, and warm calls.
import type * as Library from '@wavesmith/backend/compile';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { type Kernel, libclc, linkKernels } from './inputs';
import {
  geometricMean,
  llvm,
  measureInTurn,
  median,
  OUR_LLC,
  printRow,
  PROCESSOR,
  scratch,
  TARGET,
  TRIPLE,
  type Usage,
} from './processes';

const SLICES = {
  'libclc, scalar functions': '^_Z[0-9]+[a-z0-9_]+(f|ff|d|dd|i|ii|l|ll)$',
  'libclc, vectors of four': '^_Z[0-9]+[a-z0-9_]+Dv4_[fi](S_)*$',
};
/** A short run is timed this many times more often than a long one. */
const SHORT_RUN_FACTOR = 5;
const WARM_UP_ROUNDS = 20;
const LIBRARY = 'packages/api/dist/index.js';

function objectFlags(path: string): string[] {
  return [path, ...TARGET, '-filetype=obj', '-o', scratch('out.o')];
}

function describe({ seconds, megabytes }: Usage): string {
  return `${seconds.toFixed(2)} s ${megabytes.toFixed(0)} MB`;
}

/** Gives the speed-up with the first set of further flags. */
function compareOn(name: string, path: string, runs: number, variants: readonly string[][] = [[]]): number {
  const flags = objectFlags(path);
  const commands = [[llvm('llc'), ...flags], ...variants.map((extra) => [...OUR_LLC, ...flags, ...extra])];
  const [theirs, ...ours] = measureInTurn(commands, runs);
  ours.forEach((usage, at) => {
    const speedUp = `${(theirs.seconds / usage.seconds).toFixed(2)}x`;
    const memory = `${(usage.megabytes / theirs.megabytes).toFixed(2)}x`;
    printRow([name, ...variants[at]].join(' '), describe(theirs), describe(usage), speedUp, memory);
  });
  return theirs.seconds / ours[0].seconds;
}

function printMean(speedUps: readonly number[]): void {
  printRow('geometric mean', '', '', `${geometricMean(speedUps).toFixed(2)}x`);
}

export function largeModules(kernels: readonly Kernel[], only: RegExp, runs: number): void {
  const comparisons: Record<string, (name: string) => number> = {
    'all kernels': (name) => compareOn(name, linkKernels(kernels), runs),
    libclc: (name) => compareOn(name, libclc('.'), runs, [[], ['-threads=1']]),
  };
  const chosen = Object.keys(comparisons).filter((name) => only.test(name));
  if (chosen.length === 0) return;
  printRow('Large modules', 'llc', 'ours', 'speed-up', 'memory');
  printMean(chosen.map((name) => comparisons[name](name)));
}

export function mediumModules(runs: number): void {
  printRow('Medium modules', 'llc', 'ours', 'speed-up', 'memory');
  printMean(Object.entries(SLICES).map(([name, pattern]) => compareOn(name, libclc(pattern), runs)));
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
  const { compile } = (await import(pathToFileURL(LIBRARY).href)) as typeof Library;
  const texts = kernels.map(({ path }) => readFileSync(path, 'utf8'));
  const times = kernels.map((): number[] => []);
  for (let round = 0; round < WARM_UP_ROUNDS + runs; round++) {
    for (const [at, text] of texts.entries()) {
      const start = performance.now();
      compile(text, { triple: TRIPLE, processor: PROCESSOR, fileType: 'hsaco' });
      if (round >= WARM_UP_ROUNDS) times[at].push(performance.now() - start);
    }
  }
  printRow('Warm calls', 'llc process', 'ours', 'speed-up');
  const speedUps = kernels.map(({ name, path }, at) => {
    const theirs = 1000 * measureInTurn([[llvm('llc'), ...objectFlags(path)]], runs)[0].seconds;
    const ours = median(times[at]);
    printRow(name, `${theirs.toFixed(1)} ms`, `${ours.toFixed(1)} ms`, `${(theirs / ours).toFixed(2)}x`);
    return theirs / ours;
  });
  printMean(speedUps);
}
