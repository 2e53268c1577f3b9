// Launches of a module's kernels and functions, with made-up arguments.
import type { CodeObject } from '@wavesmith/amdgpu/object/code-object';
import type { ArgumentMetadata, KernelMetadata } from '@wavesmith/amdgpu/object/metadata/hsa';
import { type KernelArgument, runKernel } from '@wavesmith/emulator';
import { type Shape, shapeOf, type Signature, SLOT_SIZE, SLOTS } from './signatures';
import { differenceOf, distance, elementAt, Values } from './values';

/** Runs once, and gives all that it could have written. */
export interface Trial {
  readonly name: string;
  /** What `run` gives if nothing is written. */
  untouched(): Uint8Array;
  run(code: CodeObject, unchecked?: boolean): Uint8Array;
  /** Nothing when they agree. Any two NaNs do, and so do floats that lie no more than `ulps` apart. */
  compare(ours: Uint8Array, theirs: Uint8Array, ulps?: number): string | undefined;
}

export const ITEMS = 8;
const BUFFER_SIZE = 16384;
const LIMITS = { maxSteps: 100_000, stack: 4096 };

/** Every other word is small, to serve as an index, and the rest are ordinary floats. */
function madeUpBytes(size: number, values: Values): Uint8Array {
  const bytes = new Uint8Array(size + 8);
  for (let start = 0; start < size; start += 8) {
    values.fill(bytes, start, { element: 'i32', bits: 32, count: 1 });
    values.fill(bytes, start + 4, { element: 'float', bits: 32, count: 1 });
  }
  return bytes.subarray(0, size);
}

const BUFFER_CONTENTS = madeUpBytes(2 * BUFFER_SIZE, new Values(true));

function madeUpArgument(argument: ArgumentMetadata, index: number): KernelArgument {
  const { '.offset': offset, '.size': size, '.value_kind': kind } = argument;
  if (kind === 'global_buffer' && size === 8) return BUFFER_CONTENTS.slice(68 * index, 68 * index + BUFFER_SIZE);
  if (kind === 'dynamic_shared_pointer') return { lds: 1024 };
  // Where the code has no metadata, the alignment leads to the same offset.
  return { bytes: BUFFER_CONTENTS.slice(8 * index, 8 * index + size), alignment: offset & -offset || 1 };
}

function buffersAmong(args: readonly KernelArgument[]): Uint8Array {
  return Buffer.concat(args.filter((argument) => argument instanceof Uint8Array));
}

function floatsStoredBy(body: string): Shape[] {
  const stores = body.matchAll(/\bstore (?:volatile )?(?:<\d+ x )?(half|bfloat|float|double)\b/g);
  return [...new Set([...stores].map(([, type]) => type))].map(shapeOf);
}

export function kernelTrial(kernel: KernelMetadata, body: string, waveSize: 64 | undefined): Trial {
  const floats = floatsStoredBy(body);
  const declared = kernel['.args']?.filter((argument) => !argument['.value_kind'].startsWith('hidden_')) ?? [];
  const block = kernel['.reqd_workgroup_size'] ?? Math.min(ITEMS, kernel['.max_flat_workgroup_size']);
  return {
    name: kernel['.name'],
    untouched: () => buffersAmong(declared.map(madeUpArgument)),
    run(code, unchecked) {
      const args = declared.map(madeUpArgument);
      runKernel(code, { ...LIMITS, kernel: kernel['.name'], grid: block, block, args, waveSize, unchecked });
      return buffersAmong(args);
    },
    compare(first, second, ulps = 0) {
      if (Buffer.compare(first, second) === 0) return undefined;
      const isNear = (shape: Shape, at: number): boolean => {
        const [our, their] = [first, second].map((bytes) =>
          elementAt(bytes, 0, shape, Math.floor((8 * at) / shape.bits)),
        );
        return distance(shape, our, their) <= ulps;
      };
      const at = first.findIndex((byte, at) => byte !== second[at] && !floats.some((shape) => isNear(shape, at))) & ~3;
      if (at < 0) return undefined;
      const [our, their] = [first, second].map((bytes) => Buffer.from(bytes).readUInt32LE(at).toString(16));
      return `byte ${at % BUFFER_SIZE} of buffer ${Math.floor(at / BUFFER_SIZE)} has 0x${our}, and 0x${their} with llc`;
    },
  };
}

export function functionTrial(signature: Signature, waveSize: 64 | undefined): Trial {
  const input = new Values(true).inputsFor(signature, ITEMS);
  const untouched = (): Uint8Array => BUFFER_CONTENTS.slice(0, ITEMS * SLOTS * SLOT_SIZE);
  return {
    name: signature.name,
    untouched,
    run(code, unchecked) {
      const output = untouched();
      const launch = { kernel: `call.${signature.name}`, grid: ITEMS, block: ITEMS, args: [output, input] };
      runKernel(code, { ...LIMITS, ...launch, waveSize, unchecked });
      return output;
    },
    compare(first, second, ulps = 0) {
      const difference = differenceOf(signature, input, first, second);
      return difference && difference.ulps > ulps ? difference.description : undefined;
    },
  };
}
