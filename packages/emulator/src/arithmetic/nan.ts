// The bits of NaNs. JavaScript does not keep them, so they are worked out from the sources' bits.
import { DOUBLE, type FloatFormat } from './floats';
import { fromBigInt, toBigInt } from './words';

export type FloatBits = readonly [format: FloatFormat, low: number, high: number];

/** A NaN's sign, and its fraction as wide as a double's. */
interface Payload {
  readonly sign: bigint;
  readonly fraction: bigint;
}

const QUIET = 1n << 51n;
/** What an invalid operation gives, as in the examples of AMD's manuals. */
const INDEFINITE: Payload = { sign: 1n, fraction: QUIET };

function infinityOf({ bits, precision }: FloatFormat): bigint {
  return (1n << BigInt(bits - 1)) - (1n << BigInt(precision - 1));
}

function payloads(sources: readonly FloatBits[]): Payload[] {
  return sources.flatMap(([format, low, high]) => {
    const bits = BigInt.asUintN(format.bits, toBigInt(low, high));
    const fraction = BigInt.asUintN(format.bits - 1, bits) - infinityOf(format);
    if (fraction <= 0n) return [];
    return { sign: bits >> BigInt(format.bits - 1), fraction: fraction << BigInt(DOUBLE.precision - format.precision) };
  });
}

export function hasSignallingNan(sources: readonly FloatBits[]): boolean {
  return payloads(sources).some(({ fraction }) => fraction < QUIET);
}

/** Returns a pair: the first source that is a NaN, made quiet. */
export function resultingNan(format: FloatFormat, sources: readonly FloatBits[]): number {
  const { sign, fraction } = payloads(sources)[0] ?? INDEFINITE;
  const narrowed = (fraction | QUIET) >> BigInt(DOUBLE.precision - format.precision);
  return fromBigInt((sign << BigInt(format.bits - 1)) | infinityOf(format) | narrowed);
}

/** The bit of a v_cmp_class mask that a value answers to. `top` holds its sign in bit 31; `rest` is its lower word. */
export function classOf({ bits, precision }: FloatFormat, top: number, rest = 0): number {
  const exponentWidth = bits - precision;
  const exponent = (top << 1) >>> (32 - exponentWidth);
  const fraction = top << (exponentWidth + 1);
  const hasFraction = (fraction | rest) !== 0;
  const isSpecial = exponent === (1 << exponentWidth) - 1;
  if (isSpecial && hasFraction) return fraction >>> 31;
  // Zero, denormal, normal and infinite count up from bit 6 when positive, and down from bit 5 when negative.
  const rank = isSpecial ? 3 : exponent !== 0 ? 2 : +hasFraction;
  return top < 0 ? 5 - rank : 6 + rank;
}
