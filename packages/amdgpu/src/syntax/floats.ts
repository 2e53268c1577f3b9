// The bits of a real number in each format, rounded to the nearest and to even on a tie.

const scratch = new DataView(new ArrayBuffer(8));

const LEAST_NORMAL_SINGLE = 2 ** -126;
const LEAST_NORMAL_HALF = 2 ** -14;
const HALF_FRACTION_BITS = 10;
const HALF_INFINITY = 0x7c00;

export function doubleBits(real: number): bigint {
  scratch.setFloat64(0, real);
  return scratch.getBigInt64(0);
}

/** Signed. Nothing, if it overflows or loses bits by underflow. */
export function singleBits(real: number): number | undefined {
  const rounded = Math.fround(real);
  if (rounded !== real && (!Number.isFinite(rounded) || Math.abs(rounded) < LEAST_NORMAL_SINGLE)) return undefined;
  scratch.setFloat32(0, rounded);
  return scratch.getInt32(0);
}

/** Unsigned. Nothing, if it is out of the range of a single. */
export function brainFloatBits(real: number): number | undefined {
  const single = singleBits(real);
  return single === undefined ? undefined : ((single + 0x7fff + ((single >>> 16) & 1)) >>> 16) & 0xffff;
}

/** Unsigned. Nothing, if it overflows or loses bits by underflow. */
export function halfBits(real: number): number | undefined {
  const magnitude = Math.abs(real);
  scratch.setFloat64(0, Math.max(magnitude, LEAST_NORMAL_HALF));
  const exponent = (scratch.getUint16(0) >> 4) - 1023;
  const exact = magnitude * 2 ** (HALF_FRACTION_BITS - exponent);
  const significand = exact % 2 === 0.5 ? Math.floor(exact) : Math.round(exact);
  // The significand's leading bit carries into the exponent, which also serves for subnormal numbers.
  const bits = (exponent + 14) * 2 ** HALF_FRACTION_BITS + significand;
  if (!(bits < HALF_INFINITY) || (bits < 2 ** HALF_FRACTION_BITS && significand !== exact)) return undefined;
  return real < 0 || Object.is(real, -0) ? bits | 0x8000 : bits;
}
