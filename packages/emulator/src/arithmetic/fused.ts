// a × b + c with one rounding, which JavaScript lacks.
import {
  DOUBLE,
  exponentOf,
  type FloatFormat,
  isNegative,
  overflow,
  Rounding,
  roundsAwayFromZero,
  scaleByPowerOfTwo,
  doubleFromBits,
  doubleToBits,
} from './floats';
import { extra } from './words';

/** What rounding `a + b` to `sum` lost (Knuth's two-sum). */
function errorOfSum(a: number, b: number, sum: number): number {
  const fromB = sum - a;
  return a - (sum - fromB) + (b - fromB);
}

/** The leading 53 - n bits of a value, for a `splitter` of 2^n + 1 (Veltkamp's splitting). */
function leadingBits(value: number, splitter: number): number {
  const scaled = value * splitter;
  return scaled - (scaled - value);
}

/** The exact sum, or else the neighbouring double with an odd last bit: a later, coarser rounding is then right. */
function addRoundingToOdd(a: number, b: number): number {
  const sum = a + b;
  const error = errorOfSum(a, b, sum);
  if (error === 0) return sum;
  const low = doubleToBits(sum);
  if (low & 1) return sum;
  if (error > 0 === sum > 0) return doubleFromBits(low + 1, extra.high);
  return doubleFromBits(low - 1, low === 0 ? extra.high - 1 : extra.high);
}

/** For halves and singles, whose product is exact: a double that rounds to the right half or single. */
export function fuseNarrow(a: number, b: number, c: number): number {
  const product = a * b;
  const sum = product + c;
  // Rounding twice goes wrong only for an inexact sum halfway between two singles, and that fits in 25 bits.
  const isSafe = leadingBits(sum, 2 ** 28 + 1) !== sum || (sum - product === c && sum - c === product);
  return isSafe ? sum : addRoundingToOdd(product, c);
}

/** Neither zero nor so far from 1 that a product or its error could leave the normal range. */
function isModerate(value: number): boolean {
  return Math.abs(value) > 2 ** -400 && Math.abs(value) < 2 ** 400;
}

/** For doubles, rounding to nearest (Boldo and Melquiond, "Emulation of a FMA and correctly rounded sums"). */
export function fuseDoubles(a: number, b: number, c: number): number {
  if (!isModerate(a) || !isModerate(b) || !(c === 0 || isModerate(c))) return roundExactly([a, b, c], DOUBLE);
  const aHigh = leadingBits(a, 2 ** 27 + 1);
  const bHigh = leadingBits(b, 2 ** 27 + 1);
  const product = a * b;
  const productError = aHigh * bHigh - product + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
  const sum = product + c;
  return sum + addRoundingToOdd(errorOfSum(product, c, sum), productError);
}

/** Stands for (a × b + c) × 2^scale. */
export type Terms = readonly [a: number, b: number, c?: number, scale?: number];

/** The slow way, for any format and rounding. */
export function roundExactly(terms: Terms, format: FloatFormat, rounding = Rounding.NearestEven): number {
  const [a, b, c, scale = 0] = terms;
  if (!Number.isFinite(a) || !Number.isFinite(b)) return a * b + (c ?? 0);
  if (c !== undefined && !Number.isFinite(c)) return c;
  const [[aDigits, aExponent], [bDigits, bExponent], [cDigits, cExponent]] = [a, b, c ?? 0].map(decompose);
  const exponent = Math.min(aExponent + bExponent, cExponent);
  const digits =
    ((aDigits * bDigits) << BigInt(aExponent + bExponent - exponent)) + (cDigits << BigInt(cExponent - exponent));
  if (digits !== 0n) return roundDigits(digits, exponent + scale, format, rounding);
  const isProductNegative = isNegative(a) !== isNegative(b);
  const signsAgree = c === undefined || isNegative(c) === isProductNegative;
  return (signsAgree ? isProductNegative : rounding === Rounding.Down) ? -0 : 0;
}

/** An integer and the power of two that scales it. */
function decompose(value: number): [digits: bigint, exponent: number] {
  const exponent = value === 0 ? 0 : exponentOf(value) - 52;
  return [BigInt(scaleByPowerOfTwo(value, -exponent)), exponent];
}

function roundDigits(digits: bigint, exponent: number, format: FloatFormat, rounding: Rounding): number {
  const negative = digits < 0n;
  const magnitude = negative ? -digits : digits;
  const length = magnitude.toString(2).length;
  const lastPlace = Math.max(exponent + length - 1, format.minExponent) - format.precision + 1;
  const dropped = BigInt(Math.min(lastPlace - exponent, length + 1));
  const kept = magnitude >> dropped;
  const rest = dropped > 0n ? magnitude - (kept << dropped) : 0n;
  const half = 1n << (dropped - 1n);
  const goesUp =
    rounding === Rounding.NearestEven
      ? rest > half || (rest === half && (kept & 1n) === 1n)
      : roundsAwayFromZero(negative, rounding);
  const result = scaleByPowerOfTwo(Number(rest !== 0n && goesUp ? kept + 1n : kept), lastPlace);
  if (result > format.largest) return overflow(negative, format, rounding);
  return negative ? -result : result;
}
