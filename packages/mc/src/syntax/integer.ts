/** A signed 64-bit value: a number wherever that is exact, so that the usual case allocates nothing. */
export type Integer = number | bigint;

/** Wraps to 64 bits. */
export function toInteger(value: bigint): Integer {
  const wrapped = BigInt.asIntN(64, value);
  const rounded = Number(wrapped);
  return Number.isSafeInteger(rounded) ? rounded : wrapped;
}

/** Whether the value fits in so many bits, as either a signed or an unsigned number. */
export function fitsInBits(value: Integer, bits: number): boolean {
  return bits >= 64 || (value >= -(2 ** (bits - 1)) && value < 2 ** bits);
}

export function addIntegers(left: Integer, right: Integer): Integer {
  if (typeof left === 'number' && typeof right === 'number' && Number.isSafeInteger(left + right)) return left + right;
  return toInteger(BigInt(left) + BigInt(right));
}
