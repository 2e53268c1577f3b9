import { type Integer, loadInteger, storeInteger, toInteger } from '@wavesmith/mc';

/** Where a field lies in a little-endian record. It stays within the eight bytes from `byte`. */
export interface Bits {
  readonly byte: number;
  readonly shift: number;
  readonly width: number;
}

export function bits(byte: number, shift: number, width = 1): Bits {
  return { byte, shift, width };
}

export function whole(byte: number, size: number): Bits {
  return bits(byte, 0, 8 * size);
}

function sizeOf({ shift, width }: Bits): number {
  return shift + width > 32 ? 8 : Math.ceil((shift + width) / 8);
}

export function readBits(record: Uint8Array, field: Bits): Integer {
  const word = BigInt(loadInteger(record, field.byte, sizeOf(field)));
  return toInteger(BigInt.asUintN(field.width, word >> BigInt(field.shift)));
}

/** The field has to be zero before. */
export function writeBits(record: Uint8Array, field: Bits, value: Integer): void {
  if (value === 0) return;
  const word = BigInt(loadInteger(record, field.byte, sizeOf(field)));
  const placed = BigInt.asUintN(field.width, BigInt(value)) << BigInt(field.shift);
  storeInteger(record, field.byte, sizeOf(field), word | placed);
}
