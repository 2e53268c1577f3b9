import { type Integer, toInteger } from './integer';

export interface NumberLiteral {
  readonly end: number;
  readonly isReal: boolean;
  /** Nothing, when the text is no number or needs more than 64 bits. */
  readonly value: Integer | undefined;
}

const HEX_REAL = /0x([\da-f]*)(?:\.([\da-f]*))?p([-+]?\d+)/iy;
const DECIMAL_REAL = /(?:\d+\.\d*|\.\d+)(?:e[-+]?\d+)?|\d+e[-+]?\d+/iy;
const INTEGER = /(0x[\da-f]*|0b\d+|\d+)u?l{0,2}/iy;

/** Reads any number that starts at the offset. The scanner reads the short, usual ones itself. */
export function readNumber(text: string, offset: number): NumberLiteral {
  const match = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = offset;
    return pattern.exec(text);
  };
  const hexReal = match(HEX_REAL);
  if (hexReal) {
    const [whole, units, fraction = '', exponent] = hexReal;
    const value = parseInt(`0${units}${fraction}`, 16) * 2 ** (Number(exponent) - 4 * fraction.length);
    return { end: offset + whole.length, isReal: true, value };
  }
  const real = match(DECIMAL_REAL);
  if (real) return { end: offset + real[0].length, isReal: true, value: Number(real[0]) };
  const [whole, digits] = match(INTEGER)!;
  return { end: offset + whole.length, isReal: false, value: integerValue(digits) };
}

function integerValue(digits: string): Integer | undefined {
  if (!/^(0x0*[\da-f]{1,16}|0b0*[01]{1,64}|0+[0-7]{0,22}|[1-9]\d{0,19})$/i.test(digits)) return undefined;
  const value = BigInt(digits.replace(/^0(?=\d)/, '0o'));
  return value >> 64n ? undefined : toInteger(value);
}
