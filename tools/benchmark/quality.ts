// Compares the code of two compilers kernel by kernel, by running it in the emulator.
import { readCodeObject } from '@wavesmith/amdgpu/object/code-object';
import { runKernel } from '@wavesmith/emulator';
import { fail } from '@wavesmith/support';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Kernel } from './inputs';
import { BIN, geometricMean, llvm, printRow, run, scratch, TARGET } from './processes';

/** Writes the code object for a file of IR. */
type Compiler = (path: string, codeObject: string) => void;

const OUTPUT_BYTES = 65536;
/** The last word of a raw buffer descriptor on GFX10. */
const DESCRIPTOR = 0x31014000;
const FIGURES = ['instructions', 'cycles', 'VGPRs'];

const llc: Compiler = (path, codeObject) => {
  run([llvm('llc'), path, ...TARGET, '-filetype=obj', '-o', scratch('out.o')]);
  run([llvm('ld.lld'), '-shared', scratch('out.o'), '-o', codeObject]);
};

function wavesmithAt(root: string): Compiler {
  return (path, codeObject) =>
    void run([process.execPath, join(root, BIN), 'llc', path, ...TARGET, '-filetype=hsaco', '-o', codeObject]);
}

/** Builds a commit in a scratch folder, with the libraries that are installed here. */
function buildCommit(commit: string): Compiler {
  const root = scratch('commit');
  mkdirSync(root);
  run(['git', 'archive', '-o', scratch('commit.tar'), '--end-of-options', commit]);
  run(['tar', '-xf', scratch('commit.tar')], root);
  symlinkSync(resolve('node_modules'), join(root, 'node_modules'));
  run(['npx', 'nx', 'run', 'cli:build'], root);
  return wavesmithAt(root);
}

function execute(compiler: Compiler, kernel: Kernel, input: Uint8Array): { figures: number[]; output: Buffer } {
  compiler(kernel.path, scratch('out.hsaco'));
  const code = readFileSync(scratch('out.hsaco'));
  const output = Buffer.alloc(OUTPUT_BYTES);
  const args = [output, Uint8Array.from(input), { u32: DESCRIPTOR }];
  const { instructions, cycles } = runKernel(code, { kernel: 'k', grid: kernel.grid, block: kernel.block, args });
  return { figures: [instructions, cycles, readCodeObject(code).kernels[0].metadata!['.vgpr_count']], output };
}

/** Against llc, unless a commit is given. A ratio below 1 means that the working tree's code is better. */
export function quality(kernels: readonly Kernel[], corpus: string, commit: string | undefined): void {
  const compilers = [wavesmithAt('.'), commit === undefined ? llc : buildCommit(commit)];
  const input = readFileSync(join(corpus, 'input.bin'));
  printRow(`Code, over that of ${commit ?? 'llc'}`, ...FIGURES);
  const rows = kernels.map((kernel) => {
    const [ours, theirs] = compilers.map((compiler) => execute(compiler, kernel, input));
    if (!ours.output.equals(theirs.output))
      fail(`the two compilers' code for '${kernel.name}' gives different results`);
    const ratios = ours.figures.map((figure, at) => figure / theirs.figures[at]);
    printRow(kernel.name, ...ratios.map((ratio) => ratio.toFixed(3)));
    return { group: kernel.group, ratios };
  });
  for (const group of new Set(rows.map((row) => row.group))) {
    const means = FIGURES.map((_, at) =>
      geometricMean(rows.filter((row) => row.group === group).map(({ ratios }) => ratios[at])),
    );
    printRow(`geometric mean, ${group}`, ...means.map((mean) => mean.toFixed(3)));
  }
}
