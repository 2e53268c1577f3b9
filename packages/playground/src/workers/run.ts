import { readCodeObject } from '@wavesmith/amdgpu/object/code-object';
import type { ArgumentMetadata } from '@wavesmith/amdgpu/object/metadata/hsa';
import { type KernelArgument, runKernel } from '@wavesmith/emulator';
import { DiagnosticError } from '@wavesmith/support';
import type { Run, Step } from '../messages';

const MOST_STEPS = 5000;
const BUFFER_WORDS = 4096;
const SCALAR_VALUE = 8;

/** Runs one wave. Each buffer starts as 0, 1, 2 …, and each scalar is the same small number. */
export function runFirstKernel(object: Uint8Array, waveSize: number): Run {
  const steps: Step[] = [];
  try {
    const [kernel] = readCodeObject(object).kernels;
    if (kernel === undefined) return { waveSize, steps, outcome: 'There is no kernel to run.' };
    const args = (kernel.metadata?.['.args'] ?? [])
      .filter((each) => !each['.value_kind'].startsWith('hidden'))
      .map(madeUp);
    const launch = { kernel: kernel.name, grid: waveSize, block: waveSize, args, maxSteps: MOST_STEPS };
    const { instructions, cycles } = runKernel(object, {
      ...launch,
      onStep: ({ text, exec }) => steps.push({ text, exec }),
    });
    const first = args.find((argument) => argument instanceof Uint32Array);
    const result = first ? `\nThe first buffer now starts: ${first.subarray(0, waveSize).join(' ')}` : '';
    return { waveSize, steps, outcome: `${instructions} instructions, about ${cycles} cycles.${result}` };
  } catch (error) {
    if (error instanceof DiagnosticError) return { waveSize, steps, outcome: error.message };
    throw error;
  }
}

function madeUp(argument: ArgumentMetadata): KernelArgument {
  if (argument['.value_kind'] === 'global_buffer')
    return Uint32Array.from({ length: BUFFER_WORDS }, (_, index) => index);
  return argument['.size'] === 8 ? { u64: BigInt(SCALAR_VALUE) } : { u32: SCALAR_VALUE };
}
