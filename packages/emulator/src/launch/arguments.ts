// The kernel's own arguments, as bytes at offsets.
import { fail } from '@wavesmith/support';
import { halfToBits } from '../arithmetic/floats';
import type { Memory } from '../state/memory';
import type { KernelEntry } from './entry';
import { alignUp } from './waves';

export type ScalarType = `${'i' | 'u'}${8 | 16 | 32 | 64}` | 'f16' | 'f32' | 'f64';

export type KernelArgument =
  /** A buffer. The kernel gets its address, and works on it in place. */
  | ArrayBufferView
  /** A value, such as `{ u32: 7 }`. */
  | { [Type in ScalarType]: Readonly<Record<Type, number | bigint>> }[ScalarType]
  /** A vector or a structure, by value. */
  | { readonly bytes: Uint8Array; readonly alignment?: number }
  /** A pointer to this many bytes of dynamic LDS. */
  | { readonly lds: number };

/** Part of a structure that a kernel reads. */
export interface Field {
  readonly offset: number;
  readonly bytes: Uint8Array;
}

/** Little-endian, wrapping. */
export function integerBytes(value: number | bigint, size: number): Uint8Array {
  return Uint8Array.from({ length: size }, (_, index) => Number((BigInt(value) >> BigInt(8 * index)) & 0xffn));
}

export function structure(size: number, fields: readonly Field[]): Uint8Array {
  const bytes = new Uint8Array(size);
  for (const field of fields) bytes.set(field.bytes, field.offset);
  return bytes;
}

export function isScalarType(name: string): name is ScalarType {
  return /^([iu](8|16|32|64)|f(16|32|64))$/.test(name);
}

function scalarBytes(type: string, value: number | bigint): Uint8Array {
  if (!isScalarType(type)) fail(`'${type}' is not a kind of argument`);
  if (type === 'f16') return integerBytes(halfToBits(Number(value)), 2);
  if (type[0] === 'f') return new Uint8Array((type === 'f32' ? Float32Array : Float64Array).of(Number(value)).buffer);
  const bits = Number(type.slice(1));
  const isWhole = typeof value === 'bigint' || Number.isInteger(value);
  // An `i32` may be written as its bits, such as 0xffffffff.
  const lowest = type[0] === 'i' ? -(2 ** (bits - 1)) : 0;
  if (!isWhole || value < lowest || value >= 2 ** bits) fail(`${value} is not a value of the type ${type}`);
  return integerBytes(value, bits / 8);
}

export interface PlacedArguments {
  readonly fields: readonly Field[];
  /** Where the last one ends. */
  readonly size: number;
  /** The kernel's own LDS together with that for `lds` arguments. */
  readonly lds: number;
}

const LDS_ALIGNMENT = 16;

/** At the offsets that the metadata gives, or else one after another, each aligned to its size. Maps the buffers. */
export function placeArguments(kernel: KernelEntry, given: readonly KernelArgument[], memory: Memory): PlacedArguments {
  const declared = kernel.metadata?.['.args']?.filter((argument) => !argument['.value_kind'].startsWith('hidden_'));
  if (declared && declared.length !== given.length) {
    fail(`'${kernel.name}' takes ${declared.length} argument${declared.length === 1 ? '' : 's'}, not ${given.length}`);
  }
  const addresses = new Map<ArrayBufferView, number>();
  let lds = kernel.descriptor.groupSegmentFixedSize;
  const bytesOf = (argument: KernelArgument, name: string): Uint8Array => {
    if (ArrayBuffer.isView(argument)) {
      if (!addresses.has(argument)) addresses.set(argument, memory.map(argument, { name }));
      return integerBytes(addresses.get(argument)!, 8);
    }
    if ('bytes' in argument) return argument.bytes;
    if (!('lds' in argument)) return scalarBytes(...(Object.entries(argument)[0] as [string, number | bigint]));
    lds = alignUp(lds, LDS_ALIGNMENT) + argument.lds;
    return integerBytes(lds - argument.lds, 4);
  };

  let size = 0;
  const fields = given.map((argument, index) => {
    const bytes = bytesOf(argument, `argument ${index + 1}`);
    const wanted = declared?.[index]['.size'] ?? bytes.length;
    if (wanted !== bytes.length)
      fail(`argument ${index + 1} of '${kernel.name}' has ${wanted} bytes, not ${bytes.length}`);
    const alignment = ('alignment' in argument && argument.alignment) || 2 ** Math.ceil(Math.log2(bytes.length || 1));
    const offset = declared?.[index]['.offset'] ?? alignUp(size, alignment);
    size = offset + bytes.length;
    return { offset, bytes };
  });
  return { fields, size, lds };
}
