// The formats of typed buffers: how an element's bits become up to four values in registers, and back.
import { dataFormats, numberFormats, unifiedFormats } from '@wavesmith/amdgpu/generated/names';
import type { Gpu } from '@wavesmith/amdgpu/gpu';
import { availableOn, type NamedValue } from '@wavesmith/mc/instructions/vocabulary';
import { toInteger } from '../arithmetic/elementary';
import { halfFromBits, halfToBits, roundToEven, singleFromBits, singleToBits } from '../arithmetic/floats';
import { signExtend } from '../arithmetic/words';
import { unimplemented } from '../checks/fault';

interface NumberFormat {
  /** Whether registers hold the value as an integer, rather than as a float. */
  readonly isInteger: boolean;
  /** From an unsigned field. */
  decode(field: number, width: number): number;
  encode(value: number, width: number): number;
}

function fixedPoint(isSigned: boolean, meaning: 'normalized' | 'scaled' | 'integer'): NumberFormat {
  const highest = (width: number): number => 2 ** (width - +isSigned) - 1;
  const lowest = (width: number): number => (isSigned ? -highest(width) - +(meaning !== 'normalized') : 0);
  const unit = (width: number): number => (meaning === 'normalized' ? highest(width) : 1);
  return {
    isInteger: meaning === 'integer',
    decode: (field, width) => Math.max(isSigned ? signExtend(field, width) : field, lowest(width)) / unit(width),
    encode: (value, width) =>
      meaning === 'integer' ? value : toInteger(roundToEven(value * unit(width)), lowest(width), highest(width)),
  };
}

/** Floats of 10 and 11 bits are halves without the sign and the lowest bits. */
const FLOAT: NumberFormat = {
  isInteger: false,
  decode: (field, width) => (width === 32 ? singleFromBits(field) : halfFromBits(field << Math.max(0, 15 - width))),
  encode: (value, width) =>
    width === 32
      ? singleToBits(value)
      : width === 16
        ? halfToBits(value)
        : halfToBits(Math.max(0, value)) >> (15 - width),
};

const NUMBER_FORMATS: Readonly<Record<string, NumberFormat>> = {
  UNORM: fixedPoint(false, 'normalized'),
  SNORM: fixedPoint(true, 'normalized'),
  USCALED: fixedPoint(false, 'scaled'),
  SSCALED: fixedPoint(true, 'scaled'),
  UINT: fixedPoint(false, 'integer'),
  SINT: fixedPoint(true, 'integer'),
  FLOAT,
};

export class BufferFormat {
  /** In bytes. */
  readonly size: number;

  /** `widths` are those of the components, x first, which lies lowest. */
  constructor(
    private readonly widths: readonly number[],
    private readonly numbers: NumberFormat,
  ) {
    this.size = widths.reduce((sum, width) => sum + width) / 8;
  }

  /** The register bits for each of x, y, z and w. Missing ones are 0, 0, 0 and 1. */
  unpack(element: bigint, isHalf: boolean): number[] {
    let rest = element;
    return [0, 0, 0, this.one(isHalf)].map((missing, index) => {
      const width = this.widths[index];
      if (width === undefined) return missing;
      const field = Number(BigInt.asUintN(width, rest));
      rest >>= BigInt(width);
      return this.isVerbatim(width, isHalf) ? field : this.toRegister(this.numbers.decode(field, width), isHalf);
    });
  }

  pack(components: readonly number[], isHalf: boolean): bigint {
    return this.widths.reduceRight((element, width, index) => {
      const bits = components[index] ?? 0;
      const value = this.numbers.isInteger ? bits : isHalf ? halfFromBits(bits) : singleFromBits(bits);
      const field = this.isVerbatim(width, isHalf) ? bits : this.numbers.encode(value, width);
      return (element << BigInt(width)) | BigInt.asUintN(width, BigInt(field));
    }, 0n);
  }

  one(isHalf: boolean): number {
    return this.toRegister(1, isHalf);
  }

  /** A float that needs no conversion keeps its bits, even those of a NaN. */
  private isVerbatim(width: number, isHalf: boolean): boolean {
    return this.numbers === FLOAT && width === (isHalf ? 16 : 32);
  }

  private toRegister(value: number, isHalf: boolean): number {
    return this.numbers.isInteger ? value : isHalf ? halfToBits(value) : singleToBits(value);
  }
}

/** `code` is as a tbuffer instruction has it. The declared names, such as `2_10_10_10_UNORM`, spell the layout, top first. */
export function bufferFormat(gpu: Gpu, code: number): BufferFormat {
  const nameIn = (names: readonly NamedValue[], wanted: number): string =>
    availableOn(gpu, names).find(({ value }) => value === wanted)?.name ?? '';
  const name =
    gpu.generation >= 10
      ? nameIn(unifiedFormats, code)
      : `${nameIn(dataFormats, code & 15)}_${nameIn(numberFormats, code >> 4)}`;
  const widths = name.match(/(?<!RESERVED_|\d)\d+/g)?.map(Number);
  const numbers = NUMBER_FORMATS[name.slice(name.lastIndexOf('_') + 1)];
  return widths && numbers ? new BufferFormat(widths.reverse(), numbers) : unimplemented(`the buffer format ${code}`);
}
