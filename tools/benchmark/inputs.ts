import { fail } from '@wavesmith/support';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { llvm, run, scratch } from './processes';

/** A line of a corpus's `cases.jsonl`. The kernel is `@k(out, in, descriptor)`, in `amdgpu/NAME.ll`. */
export interface Kernel {
  readonly name: string;
  readonly group: string;
  readonly grid: number;
  readonly block: number;
  readonly path: string;
}

export function readKernels(corpus: string | undefined): Kernel[] {
  if (corpus === undefined) fail('give --kernels a folder with cases.jsonl, input.bin and amdgpu/*.ll');
  const lines = readFileSync(join(corpus, 'cases.jsonl'), 'utf8').trim().split('\n');
  return lines
    .map((line) => JSON.parse(line) as Omit<Kernel, 'path'>)
    .map((kernel) => ({ ...kernel, path: join(corpus, 'amdgpu', `${kernel.name}.ll`) }));
}

/** The functions of libclc, the OpenCL library, whose names match, with all that they call. */
export function libclc(pattern: string): string {
  const folder = run(['pkg-config', '--variable=libexecdir', 'libclc']).stdout.trim();
  const path = scratch('libclc.ll');
  run([
    llvm('llvm-extract'),
    '-S',
    '--recursive',
    `--rfunc=${pattern}`,
    join(folder, 'amdgcn-amd-amdhsa.bc'),
    '-o',
    path,
  ]);
  return path;
}

export function linkKernels(kernels: readonly Kernel[]): string {
  const parts = kernels.map(({ name, path }) => {
    const part = scratch(`${name}.ll`);
    writeFileSync(part, readFileSync(path, 'utf8').replace('@k(', `@kernel_${name}(`));
    return part;
  });
  // The first module gives the layout of data, and the last kernels are clang's, which state one.
  run([llvm('llvm-link'), '-S', ...parts.reverse(), '-o', scratch('kernels.ll')]);
  return scratch('kernels.ll');
}
