// The three helpers around a division by Newton's method. The first scales the operands so that no step meets a
// denormal, the second undoes that in the last multiply-add, and the third supplies the special cases.
import { biasedExponent, DOUBLE, type FloatFormat, isNegative, powerOfTwo } from './floats';
import type { Terms } from './fused';
import { withFlag } from './words';

/** The power of two by which operands are scaled. */
function scaleOf(format: FloatFormat): number {
  return format === DOUBLE ? 128 : 64;
}

/** `value` is one of the other two. The flag says that only one of them is scaled, and so the quotient is too. */
export function scaleForDivision(format: FloatFormat, value: number, divisor: number, dividend: number): number {
  const dividendSize = Math.abs(dividend);
  const divisorSize = Math.abs(divisor);
  const isOrdinary = Math.max(dividendSize, divisorSize) < 2 ** 40 && Math.min(dividendSize, divisorSize) > 2 ** -40;
  return isOrdinary ? withFlag(value, false) : scaleExtremes(format, value, divisor, dividend);
}

function scaleExtremes(format: FloatFormat, value: number, divisor: number, dividend: number): number {
  if (dividend === 0 || divisor === 0) return withFlag(NaN, false);
  if (!Number.isFinite(dividend) || !Number.isFinite(divisor)) return withFlag(value, false);
  const { smallestNormal, precision } = format;
  const factor = powerOfTwo(scaleOf(format));
  const exponent = biasedExponent(dividend, format);
  const isQuotientHuge = exponent - biasedExponent(divisor, format) >= (format === DOUBLE ? 768 : 96);
  const isQuotientTiny = Math.abs(dividend / divisor) < smallestNormal;
  const isReciprocalTiny = Math.abs(1 / divisor) < smallestNormal;

  if (isQuotientHuge) return withFlag(value === divisor ? value * factor : value, true);
  if (Math.abs(divisor) < smallestNormal) return withFlag(value * factor, false);
  // The manuals multiply here, which would overflow.
  if (isReciprocalTiny && isQuotientTiny) return withFlag(value === divisor ? value / factor : value, true);
  if (isReciprocalTiny) return withFlag(value / factor, false);
  if (isQuotientTiny) return withFlag(value === dividend ? value * factor : value, true);
  return withFlag(exponent <= (format === DOUBLE ? precision : precision - 1) ? value * factor : value, false);
}

/** `quotient` is the estimate that `a × b` corrects. A huge one was scaled down, and a tiny one up. */
export function unscaledTerms(format: FloatFormat, a: number, b: number, quotient: number, isScaled: number): Terms {
  return [a, b, quotient, isScaled * (Math.abs(quotient) >= 1 ? 1 : -1) * scaleOf(format)];
}

export function fixUpQuotient(format: FloatFormat, quotient: number, divisor: number, dividend: number): number {
  const plain = dividend / divisor;
  const size = Math.abs(plain);
  if (size >= format.smallestNormal && size < Infinity && quotient === quotient) {
    return plain < 0 ? -Math.abs(quotient) : Math.abs(quotient);
  }
  if (size === 0 || !Number.isFinite(plain)) return plain;
  const sign = isNegative(plain) ? -1 : 1;
  const distance = biasedExponent(dividend, format) - biasedExponent(divisor, format);
  if (distance < format.minExponent - format.precision) return sign * 0;
  // With finite operands, the steps before give a NaN only by overflowing.
  return sign * (quotient === quotient ? Math.abs(quotient) : Infinity);
}
