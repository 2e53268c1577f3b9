// Runs compilers as whole processes, under GNU time.
import { fail } from '@wavesmith/support';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export type CommandLine = readonly string[];

export interface Usage {
  readonly seconds: number;
  /** Of all its threads. */
  readonly processorSeconds: number;
  readonly megabytes: number;
  /** What it wrote to standard error. */
  readonly messages: string;
}

export const BIN = 'packages/cli/dist/wavesmith.cjs';
export const OUR_LLC: CommandLine = [process.execPath, BIN, 'llc'];
export const [TRIPLE, PROCESSOR] = ['amdgcn-amd-amdhsa', 'gfx1030'];
export const TARGET = [`-mtriple=${TRIPLE}`, `-mcpu=${PROCESSOR}`, '-O2'];

const scratchFolder = mkdtempSync(join(tmpdir(), 'wavesmith-benchmark-'));
process.on('exit', () => rmSync(scratchFolder, { recursive: true, force: true }));

export function scratch(name: string): string {
  return join(scratchFolder, name);
}

export function llvm(tool: string): string {
  return join(process.env.LLVM_BIN ?? '/usr/lib/llvm-22/bin', tool);
}

/** A failure is thrown as a DiagnosticError. */
export function run([program, ...args]: CommandLine, cwd?: string): { stdout: string; stderr: string } {
  const { status, error, stdout, stderr } = spawnSync(program, args, { cwd, encoding: 'utf8', maxBuffer: Infinity });
  return status === 0 ? { stdout, stderr } : fail(`${program} ${args.join(' ')} failed:\n${error?.message ?? stderr}`);
}

export function measure(command: CommandLine): Usage {
  const report = scratch('usage');
  const start = performance.now();
  const { stderr } = run(['time', '-f', '%U %S %M', '-o', report, ...command]);
  const seconds = (performance.now() - start) / 1000;
  const [user, system, kilobytes] = readFileSync(report, 'utf8').split(' ').map(Number);
  return { seconds, processorSeconds: user + system, megabytes: kilobytes / 1024, messages: stderr };
}

/** The median run of each command. They take turns, so that a busy spell weighs on all alike. */
export function measureInTurn(commands: readonly CommandLine[], runs: number): Usage[] {
  const rounds = Array.from({ length: runs }, () => commands.map(measure));
  return commands.map((_, at) => median(rounds, (round) => round[at].seconds)[at]);
}

export function median<Item>(items: readonly Item[], sizeOf: (item: Item) => number = Number): Item {
  return items.toSorted((a, b) => sizeOf(a) - sizeOf(b))[items.length >> 1];
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** The first cell is set to the left, and the rest to the right. */
export function printRow(name: string, ...cells: readonly string[]): void {
  console.log(name.padEnd(38) + cells.map((cell) => cell.padStart(16)).join(''));
}
