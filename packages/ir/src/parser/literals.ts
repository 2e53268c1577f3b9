import { BFLOAT, DOUBLE, FLOAT, FP128, HALF, type Type } from '../model/types';
import { type Scanner, Token } from './scanner';

const ESCAPE = /\\(\\|[\da-fA-F]{2})/;

export function unescapeBytes(content: string): Uint8Array {
  const encoder = new TextEncoder();
  const bytes: number[] = [];
  content.split(ESCAPE).forEach((piece, index) => {
    if (index % 2 === 1 && piece !== '\\') bytes.push(parseInt(piece, 16));
    else for (const byte of encoder.encode(piece)) bytes.push(byte);
  });
  return Uint8Array.from(bytes);
}

/** The text of the current name or string. */
export function textOf(scanner: Scanner): string {
  const { content } = scanner;
  return content.includes('\\') ? new TextDecoder().decode(unescapeBytes(content)) : content;
}

export function parseString(scanner: Scanner): string {
  if (scanner.token !== Token.String) scanner.expected('a string');
  const text = textOf(scanner);
  scanner.next();
  return text;
}

const PREFIXED_FORMATS: Readonly<Record<string, Type>> = { H: HALF, R: BFLOAT, L: FP128 };
const scratch = new DataView(new ArrayBuffer(8));

/** The bits of a floating-point literal, or undefined when the type cannot hold it exactly. */
export function floatBits(spelling: string, type: Type): bigint | undefined {
  if (spelling[1] !== 'x') scratch.setFloat64(0, Number(spelling));
  else if (/[HRLKM]/.test(spelling[2])) return prefixedBits(spelling, type);
  else if (spelling.length > 18) return undefined;
  else scratch.setBigUint64(0, BigInt(spelling));

  if (type === DOUBLE) return scratch.getBigUint64(0);
  const value = scratch.getFloat64(0);
  if (type === FLOAT && Math.fround(value) === value) {
    scratch.setFloat32(0, value);
    return BigInt(scratch.getUint32(0));
  }
  return type.bits > 64 ? undefined : narrow(scratch.getBigUint64(0), type.bits, type === HALF ? 5 : 8);
}

function prefixedBits(spelling: string, type: Type): bigint | undefined {
  const digits = spelling.slice(3);
  if (PREFIXED_FORMATS[spelling[2]] !== type || digits.length * 4 > type.bits) return undefined;
  // A 128-bit literal gives its low half first.
  return BigInt(`0x${digits.slice(16)}${digits.slice(0, 16)}`);
}

function narrow(double: bigint, width: number, exponentWidth: number): bigint | undefined {
  const fractionWidth = width - 1 - exponentWidth;
  const highestExponent = (1 << exponentWidth) - 1;
  const doubleExponent = Number((double >> 52n) & 0x7ffn);
  let fraction = BigInt.asUintN(52, double);
  let exponent = doubleExponent - 1023 + (highestExponent >> 1);
  let dropped = 52 - fractionWidth;
  if (doubleExponent === 0x7ff) exponent = highestExponent;
  else if (exponent >= highestExponent) return undefined;
  else if (exponent <= 0) {
    if (doubleExponent > 0) fraction |= 1n << 52n;
    dropped += 1 - exponent;
    exponent = 0;
  }
  if (BigInt.asUintN(dropped, fraction) !== 0n) return undefined;
  const sign = (double >> 63n) << BigInt(width - 1);
  return sign | (BigInt(exponent) << BigInt(fractionWidth)) | (fraction >> BigInt(dropped));
}
