// Prints the figures of docs/performance.md, which describes the sections and the options.
import { didYouMean, DiagnosticError, fail } from '@wavesmith/support';
import { parseArgs } from 'node:util';
import { coldStart, largeModules, mediumModules, warmCalls } from './compile-time';
import { generatorTimes } from './generator';
import { growth } from './growth';
import { type Kernel, readKernels } from './inputs';
import { quality } from './quality';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    kernels: { type: 'string' },
    upstream: { type: 'string' },
    against: { type: 'string' },
    only: { type: 'string', default: '' },
    runs: { type: 'string', default: '3' },
  },
});
const only = new RegExp(options.only);
const runs = Number(options.runs);

function chosenKernels(): Kernel[] {
  const kernels = readKernels(options.kernels).filter(({ group, name }) => only.test(`${group}/${name}`));
  return kernels.length > 0 ? kernels : fail(`no kernel matches '${options.only}'`);
}

/** A section that gives false has missed a limit. */
const SECTIONS = new Map<string, () => unknown>([
  ['cold', () => coldStart('tools/example/collatz.ll', runs)],
  [
    'warm',
    () =>
      warmCalls(
        chosenKernels().filter(({ group }) => group === 'named'),
        runs,
      ),
  ],
  ['medium', () => mediumModules(runs)],
  ['large', () => largeModules(readKernels(options.kernels), only, runs)],
  ['generator', () => generatorTimes(options.upstream, runs)],
  ['growth', () => growth(only)],
  ['quality', () => quality(chosenKernels(), options.kernels!, options.against)],
]);

async function main(): Promise<void> {
  if (!Number.isInteger(runs) || runs < 1) fail(`--runs takes a number from 1 up, not '${options.runs}'`);
  for (const name of positionals.length > 0 ? positionals : SECTIONS.keys()) {
    const section = SECTIONS.get(name) ?? fail(`there is no section '${name}'${didYouMean(name, SECTIONS.keys())}`);
    if ((await section()) === false) process.exitCode = 1;
    console.log();
  }
}

main().catch((error: unknown) => {
  if (!(error instanceof DiagnosticError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
});
