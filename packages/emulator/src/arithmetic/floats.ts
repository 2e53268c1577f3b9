// The three floating-point formats. A value of any of them is held as the double that equals it.
import { pair } from './words';

export interface FloatFormat {
  readonly bits: number;
  /** In bits, with the hidden one. */
  readonly precision: number;
  /** That of the smallest normal number. */
  readonly minExponent: number;
  readonly smallestNormal: number;
  readonly largest: number;
}

function format(bits: number, precision: number, minExponent: number): FloatFormat {
  const largest = (2 - powerOfTwo(1 - precision)) * powerOfTwo(1 - minExponent);
  return { bits, precision, minExponent, smallestNormal: powerOfTwo(minExponent), largest };
}

/** As the MODE register numbers them. */
export enum Rounding {
  NearestEven,
  Up,
  Down,
  TowardZero,
}

const doubles = new Float64Array(1);
const singles = new Float32Array(doubles.buffer);
const words = new Int32Array(doubles.buffer);

export const HALF = format(16, 11, -14);
export const SINGLE = format(32, 24, -126);
export const DOUBLE = format(64, 53, -1022);

export function singleFromBits(bits: number): number {
  words[0] = bits;
  return singles[0];
}

/** Rounds to nearest. */
export function singleToBits(value: number): number {
  singles[0] = value;
  return words[0];
}

export function doubleFromBits(low: number, high: number): number {
  words[0] = low;
  words[1] = high;
  return doubles[0];
}

/** Returns a pair. */
export function doubleToBits(value: number): number {
  doubles[0] = value;
  return pair(words[0], words[1]);
}

/** Reads the low 16 bits. */
export function halfFromBits(bits: number): number {
  const sign = (bits & 0x8000) << 16;
  if ((bits & 0x7c00) === 0x7c00) return singleFromBits(sign | 0x7f800000 | ((bits & 0x3ff) << 13));
  // In a single's fields the value is too small by the difference of the two biases, denormal or not.
  return singleFromBits(sign | ((bits & 0x7fff) << 13)) * 2 ** 112;
}

/** Rounds to nearest. */
export function halfToBits(value: number): number {
  if (value !== value) return 0x7e00;
  const rounded = roundTo(value, HALF);
  const bits = singleToBits(rounded * 2 ** -112);
  return ((bits >>> 16) & 0x8000) | (Number.isFinite(rounded) ? (bits >>> 13) & 0x7fff : 0x7c00);
}

/** For the exponents of normal doubles. */
export function powerOfTwo(exponent: number): number {
  return doubleFromBits(0, (exponent + 1023) << 20);
}

/** floor(log2(|value|)), for a finite value other than zero. */
export function exponentOf(value: number): number {
  doubles[0] = value;
  const field = (words[1] >>> 20) & 0x7ff;
  return field === 0 && value !== 0 ? exponentOf(value * 2 ** 64) - 64 : field - 1023;
}

/** The exponent field that a finite value has in a format. */
export function biasedExponent(value: number, { minExponent }: FloatFormat): number {
  return Math.max(0, exponentOf(value) - minExponent + 1);
}

export function isNegative(value: number): boolean {
  return value < 0 || 1 / value < 0;
}

/** Turns a denormal into the zero of its sign. */
export function flush(value: number, smallestNormal: number): number {
  return Math.abs(value) < smallestNormal ? value * 0 : value;
}

export function roundToEven(value: number): number {
  const nearest = Math.round(value);
  return nearest - value === 0.5 && nearest % 2 !== 0 ? nearest - 1 : nearest;
}

const ROUND_TO_INTEGER = [roundToEven, Math.ceil, Math.floor, Math.trunc];

export function roundTo(value: number, format: FloatFormat, rounding = Rounding.NearestEven): number {
  if (format === DOUBLE || value === 0 || !Number.isFinite(value)) return value;
  const spacing = powerOfTwo(Math.max(exponentOf(value), format.minExponent) - format.precision + 1);
  const rounded = ROUND_TO_INTEGER[rounding](value / spacing) * spacing;
  return Math.abs(rounded) > format.largest ? overflow(value < 0, format, rounding) : rounded;
}

export function roundsAwayFromZero(negative: boolean, rounding: Rounding): boolean {
  return rounding === (negative ? Rounding.Down : Rounding.Up);
}

/** What a result that is too large becomes. */
export function overflow(negative: boolean, format: FloatFormat, rounding: Rounding): number {
  const isInfinite = rounding === Rounding.NearestEven || roundsAwayFromZero(negative, rounding);
  return (negative ? -1 : 1) * (isInfinite ? Infinity : format.largest);
}

/** value × 2^exponent, rounded once, to the nearest double. */
export function scaleByPowerOfTwo(value: number, exponent: number): number {
  if (Math.abs(exponent) <= 1022) return value * powerOfTwo(exponent);
  if (value === 0 || !Number.isFinite(value)) return value;
  const own = exponentOf(value);
  const half = own >> 1;
  const significand = value * powerOfTwo(-half) * powerOfTwo(half - own);
  const total = Math.max(-2044, Math.min(2046, own + exponent));
  return significand * powerOfTwo(total >> 1) * powerOfTwo(total - (total >> 1));
}
