import { toByteString } from '../byte-strings';
import { type Integer, wrapInteger } from '../model/integers';

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t' };

export function stringValue(image: string): string {
  const text = toByteString(image.slice(1, -1));
  return text.includes('\\') ? text.replace(/\\(.)/g, (_, escaped: string) => ESCAPES[escaped] ?? escaped) : text;
}

export function codeValue(image: string): string {
  return toByteString(image.slice(2, -2));
}

/** No literal this short can lose digits as a number. */
const ALWAYS_SAFE_LENGTH = 15;

/** Gives undefined for a literal that fits 64 bits neither signed nor unsigned. */
export function integerValue(image: string): Integer | undefined {
  if (image.length <= ALWAYS_SAFE_LENGTH) return Number(image) || 0;
  const value = BigInt(image);
  return value < -(1n << 63n) || value >= 1n << 64n ? undefined : wrapInteger(value);
}
