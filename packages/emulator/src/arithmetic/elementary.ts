// Floating-point operations whose special cases differ from JavaScript's.
import { biasedExponent, DOUBLE, exponentOf, type FloatFormat, scaleByPowerOfTwo } from './floats';
import { saturate } from './words';

/** A NaN loses to a number, and -0 is less than +0. */
export function minimum(a: number, b: number): number {
  return a !== a ? b : b !== b ? a : Math.min(a, b);
}

export function maximum(a: number, b: number): number {
  return a !== a ? b : b !== b ? a : Math.max(a, b);
}

/** With a NaN among them, the least of the others. */
export function median(a: number, b: number, c: number): number {
  if (a !== a || b !== b || c !== c) return minimum(minimum(a, b), c);
  return Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
}

/** Zero times anything is zero, as in Direct3D 9. */
export function legacyProduct(a: number, b: number): number {
  return a === 0 || b === 0 ? 0 : a * b;
}

/** Always below 1. */
export function fraction(value: number, { precision }: FloatFormat): number {
  return Math.min(value - Math.floor(value), 1 - 2 ** -precision);
}

/** The exponent that leaves a significand in [0.5, 1); 0 where there is none. */
export function splitExponent(value: number): number {
  return value === 0 || !Number.isFinite(value) ? 0 : exponentOf(value) + 1;
}

export function splitSignificand(value: number): number {
  return scaleByPowerOfTwo(value, -splitExponent(value));
}

/** Truncates and saturates. A NaN gives 0. */
export function toInteger(value: number, lowest: number, highest: number): number {
  return value === value ? saturate(Math.trunc(value), lowest, highest) : 0;
}

/** sin(2π × turns), exact at every quarter turn. */
export function sineOfTurns(turns: number): number {
  if (turns === 0) return turns;
  const reduced = turns - Math.round(turns);
  const folded = Math.abs(reduced) > 0.25 ? Math.sign(reduced) / 2 - reduced : reduced;
  return Math.sin(2 * Math.PI * folded);
}

export function cosineOfTurns(turns: number): number {
  return sineOfTurns(0.25 - Math.abs(turns - Math.round(turns)));
}

export interface CubeFace {
  readonly id: number;
  readonly majorAxis: number;
  readonly s: number;
  readonly t: number;
}

/** Where a direction meets a cube map. */
export function cubeFace(x: number, y: number, z: number): CubeFace {
  if (Math.abs(z) >= Math.abs(x) && Math.abs(z) >= Math.abs(y)) {
    return { id: z < 0 ? 5 : 4, majorAxis: z, s: z < 0 ? -x : x, t: -y };
  }
  if (Math.abs(y) >= Math.abs(x)) return { id: y < 0 ? 3 : 2, majorAxis: y, s: x, t: y < 0 ? -z : z };
  return { id: x < 0 ? 1 : 0, majorAxis: x, s: x < 0 ? z : -z, t: -y };
}

/** The hardware holds this many bits of 2/π. */
const TWO_OVER_PI_BITS = 1201n;
let twoOverPi: bigint | undefined;

/** By Machin's formula, π/4 = 4 atan(1/5) - atan(1/239). */
function computeTwoOverPi(): bigint {
  const one = 1n << (TWO_OVER_PI_BITS + 64n);
  const arcCotangent = (x: bigint): bigint => {
    let sum = 0n;
    for (let power = one / x, divisor = 1n; power !== 0n; power /= -x * x, divisor += 2n) sum += power / divisor;
    return sum;
  };
  return (one << TWO_OVER_PI_BITS) / (8n * arcCotangent(5n) - 2n * arcCotangent(239n));
}

/** The 53 bits of 2/π that the given step of reducing `angle` needs. */
export function twoOverPiSegment(angle: number, segment: number): number {
  const exponent = biasedExponent(angle, DOUBLE);
  const end = 53 * ((segment & 31) + 1) + Math.max(0, exponent - 1077);
  twoOverPi ??= computeTwoOverPi();
  const digits = BigInt.asUintN(53, twoOverPi >> (TWO_OVER_PI_BITS - BigInt(end)));
  const scale = (exponent >= 1968 ? 128 : 0) - end;
  // Digits below the smallest denormal are cut off rather than rounded.
  const lost = Math.max(0, -1074 - scale);
  return scaleByPowerOfTwo(Number(digits >> BigInt(lost)), scale + lost);
}
