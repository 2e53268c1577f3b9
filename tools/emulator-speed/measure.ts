// Times compute-bound kernels in the emulator, with its checks on, against the same C on one thread of the host.
// Needs clang (CLANG names it). Usage: tsx tools/emulator-speed/measure.ts [GPU]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const KERNELS = ['mandelbrot', 'nbody', 'sha256'];
const [ITEMS, BLOCK] = [1 << 19, 256];
const SLOWEST_ALLOWED = 20;
const WAVESMITH = 'packages/cli/dist/wavesmith.cjs';

const [gpu = 'gfx1030'] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'wavesmith-'));
const [object, program, inputFile, outputFile] = ['kernels.o', 'host', 'in', 'out'].map((name) => join(folder, name));

function clang(...flags: string[]): void {
  const common = [
    '-O2',
    '-w',
    '-ffp-contract=off',
    `-DITEMS=${ITEMS}`,
    `-DBLOCK=${BLOCK}`,
    'tools/emulator-speed/kernels.c',
  ];
  execFileSync(process.env.CLANG ?? 'clang-22', [...common, ...flags], { stdio: 'inherit' });
}

function runOnHost(kernel: string): { output: Buffer; seconds: number } {
  clang('-fno-vectorize', '-fno-slp-vectorize', `-DCHOSEN=${kernel}`, '-lm', '-o', program);
  const written = execFileSync(program, { input: readFileSync(inputFile), maxBuffer: Infinity });
  return { output: written.subarray(0, -4), seconds: written.readUInt32LE(written.length - 4) / 1e6 };
}

/** Gives the CPU time of the whole command, on all its threads. */
function emulate(kernel: string): number {
  const report = 'data:text/javascript,process.on("exit",()=>console.log(JSON.stringify(process.cpuUsage())))';
  const launch = [
    `--kernel=${kernel}`,
    `--grid=${ITEMS}`,
    `--block=${BLOCK}`,
    `--arg=out:${outputFile}:${4 * ITEMS}`,
    `--arg=in:${inputFile}`,
  ];
  const printed = execFileSync(process.execPath, ['--import', report, WAVESMITH, 'run', object, ...launch], {
    encoding: 'utf8',
  });
  const { user, system } = JSON.parse(printed) as NodeJS.CpuUsage;
  return (user + system) / 1e6;
}

try {
  writeFileSync(
    inputFile,
    Uint32Array.from({ length: ITEMS + BLOCK }, (_, index) => Math.imul(index * index + 1, 0x9e3779b1)),
  );
  clang(
    '--target=amdgcn-amd-amdhsa',
    `-mcpu=${gpu}`,
    '-nogpulib',
    '-fno-gpu-flush-denormals-to-zero',
    '-c',
    '-o',
    object,
  );
  for (const kernel of KERNELS) {
    const host = runOnHost(kernel);
    const seconds = emulate(kernel);
    if (!host.output.equals(readFileSync(outputFile)))
      throw new Error(`${kernel} gives another result than on the host`);
    const ratio = seconds / host.seconds;
    console.log(
      `${kernel.padEnd(12)}host ${host.seconds.toFixed(3)} s, emulator ${seconds.toFixed(2)} s: ${ratio.toFixed(1)}x`,
    );
    if (ratio > SLOWEST_ALLOWED) process.exitCode = 1;
  }
} finally {
  rmSync(folder, { recursive: true });
}
