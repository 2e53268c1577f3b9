/** A signed 64-bit integer: a number wherever that is exact and otherwise a bigint, so `===` compares values. */
export type Integer = number | bigint;

/** The low 64 bits, as a signed integer. */
export function wrapInteger(value: bigint): Integer {
  const wrapped = BigInt.asIntN(64, value);
  const approximation = Number(wrapped);
  return Number.isSafeInteger(approximation) ? approximation : wrapped;
}

export function isInt32(value: Integer): value is number {
  return typeof value === 'number' && (value | 0) === value;
}

/** Bits above the 64th are 0, even for a negative value. */
export function integerBit(value: Integer, index: number): boolean {
  if (index >= 64) return false;
  if (typeof value === 'bigint') return ((value >> BigInt(index)) & 1n) === 1n;
  return ((index < 32 ? value >> index : Math.floor(value / 2 ** 32) >> (index - 32)) & 1) === 1;
}

/** Whether the value fits, either signed or unsigned. */
export function fitsInBits(value: Integer, width: number): boolean {
  if (width >= 64) return true;
  if (width < 31) return value < 1 << width && value >= -((1 << width) >> 1);
  return value < 2 ** width && value >= -(2 ** (width - 1));
}
