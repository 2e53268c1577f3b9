// Breaks one wait or hazard separator at a time in llc's code, and holds `run`, `check` and `check --fix` to account.
// Usage: tsx tools/mutation/benchmark.ts KERNELS [MUTANTS OF EACH KIND FOR EACH PROGRAM] [NAME PATTERN]
// KERNELS is a folder with cases.jsonl, input.bin and amdgpu/NAME.ll. Needs llc (LLC names it).
import { type KernelLaunch, EmulationError, LOADER_SYMBOLS, runKernel } from '@wavesmith/emulator';
import {
  assembleWithLocations,
  type AssemblyOptions,
  checkAssembly,
  fixAssembly,
} from '@wavesmith/emulator/checker/index';
import { decodeSource, SourceFile } from '@wavesmith/support';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Mutant, mutantsOf } from './mutants';

interface Case extends Pick<KernelLaunch, 'grid' | 'block'> {
  readonly name: string;
  readonly path: string;
}

/** Only GFX6 has stores that count on expcnt, and HSA does not run on it. */
const TARGETS: readonly (AssemblyOptions & { triple: string; processor: string })[] = [
  { triple: 'amdgcn', processor: 'gfx600' },
  ...['gfx700', 'gfx803', 'gfx900', 'gfx1010', 'gfx1030'].map((processor) => ({
    triple: 'amdgcn-amd-amdhsa',
    processor,
  })),
];
const KINDS = ['vmcnt', 'lgkmcnt', 'expcnt', 'vscnt', 'hazard'];
const BUFFER_SIZE = 65536;

const [folder, sampleSize = '2', pattern = ''] = process.argv.slice(2);
const input = readFileSync(join(folder, 'input.bin'));
const tallies = new Map(KINDS.map((kind) => [kind, { mutants: 0, run: 0, check: 0, missed: 0, fixed: 0 }]));
let failures = 0;

function complain(message: string): void {
  console.log(message);
  failures++;
}

function cases(): Case[] {
  const listed = readFileSync(join(folder, 'cases.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return [
    { name: 'exchange', path: 'tools/mutation/exchange.ll', grid: 128, block: 128 },
    ...listed
      .filter(({ group }) => group === 'named')
      .map((each) => ({ ...each, path: join(folder, 'amdgpu', `${each.name}.ll`) })),
  ];
}

/** What it writes, or the check that stops it. */
function emulate(source: SourceFile, { grid, block }: Case, target: AssemblyOptions): Buffer | EmulationError {
  const output = Buffer.alloc(BUFFER_SIZE);
  const rawBufferFlags = target.processor!.startsWith('gfx10') ? 0x31014000 : 0x27000;
  const { bytes } = assembleWithLocations(source, { ...target, symbols: LOADER_SYMBOLS });
  try {
    runKernel(bytes, {
      kernel: 'k',
      grid,
      block,
      stack: 16384,
      args: [output, Uint8Array.from(input), { u32: rawBufferFlags }],
    });
    return output;
  } catch (error) {
    if (error instanceof EmulationError) return error;
    throw error;
  }
}

function judge(mutant: Mutant, name: string, target: AssemblyOptions, passes: (source: SourceFile) => boolean): void {
  const tally = tallies.get(mutant.kind)!;
  const source = new SourceFile(name, mutant.text());
  const isCaughtByRun = !passes(source);
  const { text, fixed, remaining } = fixAssembly(name, Buffer.from(source.text), target);
  const where = `${name}:${mutant.line}: ${mutant.change}`;
  tally.mutants++;
  if (isCaughtByRun) tally.run++;
  if (fixed.length === 0) {
    if (isCaughtByRun) complain(`${where}: only run reports it (${++tally.missed})`);
    return;
  }
  tally.check++;
  if (remaining.every(({ kind }) => kind === 'strict-wait') && passes(decodeSource(name, text))) tally.fixed++;
  else complain(`${where}: --fix does not make it pass`);
}

/** Spread evenly over the program. */
function sample(mutants: readonly Mutant[]): Mutant[] {
  const count = Math.min(mutants.length, Number(sampleSize));
  return Array.from({ length: count }, (_, index) => mutants[Math.floor(((index + 0.5) * mutants.length) / count)]);
}

function measure(kernel: Case, target: (typeof TARGETS)[number], name: string): void {
  const flags = [`-mtriple=${target.triple}`, `-mcpu=${target.processor}`, '-O2', kernel.path, '-o', '-'];
  const compiled = spawnSync(process.env.LLC ?? 'llc-22', flags, { encoding: 'utf8', maxBuffer: Infinity });
  if (compiled.status !== 0) return console.log(`${name}: passed over, since llc fails`);
  const source = new SourceFile(name, compiled.stdout);
  const expected = emulate(source, kernel, target);
  if (expected instanceof EmulationError) return complain(`${name}: run reports llc's own code: ${expected.message}`);
  const [finding] = checkAssembly(source, target).filter(({ kind }) => kind !== 'strict-wait');
  if (finding) return complain(`${name}: check reports llc's own code: ${finding.message}, at ${finding.site.place}`);
  const passes = (changed: SourceFile): boolean => {
    const result = emulate(changed, kernel, target);
    return !(result instanceof EmulationError) && result.equals(expected);
  };
  const mutants = mutantsOf(source.text);
  for (const kind of KINDS) {
    for (const mutant of sample(mutants.filter((each) => each.kind === kind))) judge(mutant, name, target, passes);
  }
}

for (const kernel of cases()) {
  for (const target of TARGETS) {
    const name = `${kernel.name}.${target.processor}.s`;
    if (new RegExp(pattern).test(name)) measure(kernel, target, name);
  }
}
console.table(Object.fromEntries(tallies));
for (const [kind, { run }] of tallies) if (run === 0) complain(`run caught no mutant of the kind ${kind}`);
process.exitCode = failures === 0 ? 0 : 1;
