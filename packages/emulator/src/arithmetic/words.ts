// Integers as 32-bit words. A 64-bit one is two of them, low first, so that no hot path needs a BigInt.

export const WORD_RANGE = 2 ** 32;

/** What a computation gives besides its return value. The caller reads it at once. */
export const extra = { high: 0, flag: 0 };

/** Returns a 64-bit result. */
export function pair(low: number, high: number): number {
  extra.high = high | 0;
  return low;
}

/** Returns a result together with a carry or a condition code. */
export function withFlag(result: number, flag: boolean): number {
  extra.flag = +flag;
  return result;
}

export function signExtend(value: number, width: number): number {
  return (value << (32 - width)) >> (32 - width);
}

/** `width` is below 32. */
export function lowBits(value: number, width: number): number {
  return value & ~(-1 << width);
}

export function bitField(value: number, offset: number, width: number): number {
  return lowBits(value >>> offset, width);
}

export function insertField(word: number, offset: number, width: number, value: number): number {
  const mask = (-1 >>> (32 - width)) << offset;
  return (word & ~mask) | ((value << offset) & mask);
}

export function saturate(value: number, lowest: number, highest: number): number {
  return value < lowest ? lowest : value > highest ? highest : value;
}

export function packHalves(low: number, high: number): number {
  return (low & 0xffff) | (high << 16);
}

export function countOnes(value: number): number {
  const pairs = value - ((value >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The number of zeros below the lowest one, or -1 when there is none. */
export function firstOneFromBottom(low: number, high = 0): number {
  if (low !== 0) return 31 - Math.clz32(low & -low);
  return high === 0 ? -1 : 63 - Math.clz32(high & -high);
}

/** The number of zeros above the highest one, or -1 when there is none. */
export function firstOneFromTop(high: number, low = 0): number {
  if (high !== 0) return Math.clz32(high);
  return low === 0 ? -1 : 32 + Math.clz32(low);
}

/** The number of bits at the top that equal the sign, or -1 when all do. */
export function firstChangeFromTop(high: number, low = high >> 31): number {
  return firstOneFromTop(high ^ (high >> 31), low ^ (high >> 31));
}

export function reverseBits(value: number): number {
  let bits = ((value >>> 1) & 0x55555555) | ((value & 0x55555555) << 1);
  bits = ((bits >>> 2) & 0x33333333) | ((bits & 0x33333333) << 2);
  bits = ((bits >>> 4) & 0x0f0f0f0f) | ((bits & 0x0f0f0f0f) << 4);
  bits = ((bits >>> 8) & 0x00ff00ff) | ((bits & 0x00ff00ff) << 8);
  return (bits >>> 16) | (bits << 16);
}

/**
 * The upper word of a product of two signed or two unsigned words. The double is off by less than 2^12, so with the
 * exact lower word taken away it lies next to the right multiple of 2^32.
 */
export function multiplyHigh(a: number, b: number): number {
  return Math.floor((a * b - (Math.imul(a, b) >>> 0)) / WORD_RANGE + 0.5);
}

/** The lower word of a pair that is shifted right by the low five bits of `count`. */
export function funnelShift(low: number, high: number, count: number): number {
  return (low >>> count) | ((high << 1) << ~count);
}

export function shiftPairLeft(low: number, high: number, count: number): number {
  return count & 32 ? pair(0, low << count) : pair(low << count, (high << count) | ((low >>> 1) >>> ~count));
}

export function shiftPairRight(low: number, high: number, count: number): number {
  return count & 32 ? pair(high >>> count, 0) : pair(funnelShift(low, high, count), high >>> count);
}

export function shiftPairRightSigned(low: number, high: number, count: number): number {
  return count & 32 ? pair(high >> count, high >> 31) : pair(funnelShift(low, high, count), high >> count);
}

export function toBigInt(low: number, high: number): bigint {
  return (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
}

/** Returns the low 64 bits, as `pair` does. */
export function fromBigInt(value: bigint): number {
  return pair(Number(BigInt.asIntN(32, value)), Number(BigInt.asIntN(32, value >> 32n)));
}
