// Times reading, printing and each MIR pass on 100,000 instructions and on 10,000 blocks, against a tenth of each.
// Exits with 1 if ten times the input takes more than LIMIT times as long.
//
//     npx tsx tools/scaling/measure.ts [PASS_REGEX]
import { createGpu } from '@wavesmith/amdgpu/gpu';
import { gpuDialect } from '@wavesmith/amdgpu/mir-dialect';
import { fixSgprCopies } from '@wavesmith/amdgpu/passes/fix-sgpr-copies';
import { lateBranchLowering } from '@wavesmith/amdgpu/passes/late-branch-lowering';
import { lowerControlFlow } from '@wavesmith/amdgpu/passes/lower-control-flow';
import { optimizeVgprLiveRanges } from '@wavesmith/amdgpu/passes/optimize-vgpr-live-ranges';
import { preEmitPeephole } from '@wavesmith/amdgpu/passes/pre-emit-peephole';
import { wholeQuadMode } from '@wavesmith/amdgpu/passes/whole-quad-mode';
import { printMir } from '@wavesmith/mir';
import { parseMir } from '@wavesmith/mir/parse/module';
import { SourceFile } from '@wavesmith/support';
import { type Shape, WORKLOADS } from './shapes';

const LIMIT = 25;
const RUNS = 3;
/** Shorter times are mostly noise. */
const FLOOR_MS = 1;
const PASSES = [
  fixSgprCopies,
  optimizeVgprLiveRanges,
  wholeQuadMode,
  lowerControlFlow,
  lateBranchLowering,
  preEmitPeephole,
];
const SIZES = { instructions: 100_000, row: 10_000, nest: 10_000 };
const STEPS = ['read', 'pass', 'print'] as const;

type Times = Record<(typeof STEPS)[number], number>;

const gpu = createGpu({ processor: 'gfx900' });

/**
 * The least processor time that each step takes for one function, in milliseconds. A small function is timed as one of
 * so many that they fill the heap as the large one does, so that collecting garbage weighs on both alike.
 */
function measure(name: string, shape: Shape, size: number, count: number): Times {
  const body = shape(size / count).replace(/^ */gm, '  ');
  const documents = Array.from({ length: count }, (_, index) => `---\nname: f${index}\nbody: |\n${body}\n`);
  const source = new SourceFile('large.mir', documents.join(''));
  const pass = PASSES.find((candidate) => candidate.name === name)!;
  const least: Times = { read: Infinity, pass: Infinity, print: Infinity };
  const time = <Result>(step: keyof Times, work: () => Result): Result => {
    const start = process.cpuUsage();
    const result = work();
    const { user, system } = process.cpuUsage(start);
    least[step] = Math.min(least[step], (user + system) / 1000 / count);
    return result;
  };
  for (let run = 0; run < RUNS; run++) {
    const module = time('read', () => parseMir(source, gpuDialect, () => gpu));
    time('pass', () => module.functions.forEach((fn) => pass.run(fn)));
    time('print', () => printMir(module, gpuDialect));
  }
  return least;
}

for (const workload of WORKLOADS.filter(({ pass }) => new RegExp(process.argv[2] ?? '').test(pass))) {
  for (const kind of ['instructions', 'row', 'nest'] as const) {
    const [large, small] = [1, 10].map((count) => measure(workload.pass, workload[kind], SIZES[kind], count));
    const cells = STEPS.map((step) => {
      const isTooSteep = large[step] > LIMIT * Math.max(small[step], FLOOR_MS);
      if (isTooSteep) process.exitCode = 1;
      return `${step} ${small[step].toFixed(0)} -> ${large[step].toFixed(0)} ms${isTooSteep ? ' (too steep)' : ''}`.padEnd(
        26,
      );
    });
    console.log(workload.pass.padEnd(26), kind.padEnd(13), ...cells);
  }
}
