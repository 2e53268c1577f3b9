// The constants that a source names by a code of its own, with no literal. An immediate holds the bits of its value.
import { immediate, type Operand, OperandFlag } from '@wavesmith/machine';
import { Feature } from '../generated/features';
import {
  acceptsInlineConstant,
  isBrainFloatOperand,
  isFloatOperand,
  isPackedOperand,
  valueBits,
} from '../generated/queries';
import type { Gpu } from '../gpu';

const LEAST_INLINE_INTEGER = -16;
const GREATEST_INLINE_INTEGER = 64;

/** The codes from here are 0 to 64, and then -1 to -16. */
const ZERO_CODE = 128;
const MINUS_ONE_CODE = 193;
const FIRST_FLOAT_CODE = 240;
const INVERSE_TWO_PI_CODE = 248;

// In the order of their codes.
const FLOAT_NAMES = ['0.5', '-0.5', '1.0', '-1.0', '2.0', '-2.0', '4.0', '-4.0', '0.15915494'];
const HALVES = [0x3800, 0xb800, 0x3c00, 0xbc00, 0x4000, 0xc000, 0x4400, 0xc400, 0x3118];
const SINGLES = [...new Int32Array(Float32Array.from(FLOAT_NAMES, Number).buffer)];
const BRAIN_FLOATS = SINGLES.map((bits) => bits >>> 16);
const INVERSE_TWO_PI_NAME = '0.15915494309189532';
const DOUBLES = [...new BigInt64Array(Float64Array.from(FLOAT_NAMES.with(-1, INVERSE_TWO_PI_NAME), Number).buffer)];

/** Whether an operand of this `OperandType` can hold the operand as an inline constant. */
export function isInlineConstant(gpu: Gpu, operand: Operand, type: number): boolean {
  if (!operand.isImmediate || operand.has(OperandFlag.Literal) || !acceptsInlineConstant(type)) return false;
  return inlineCode(gpu, operand, type) >= 0;
}

/** An operand for 16-bit integers holds a float as a single. */
export function holdsHalves(type: number): boolean {
  return isFloatOperand(type) && (valueBits(type) === 16 || isPackedOperand(type));
}

/** The code of an immediate, or -1. */
export function inlineCode(gpu: Gpu, operand: Operand, type: number): number {
  const width = valueBits(type);
  const { value } = operand;
  if (width === 64)
    return floatCode(gpu, integerCode(value), operand.payload ? DOUBLES.indexOf(operand.exactValue) : -1);
  if (!holdsHalves(type)) return wordCode(gpu, value, SINGLES);
  if (width === 32) return wordCode(gpu, value, halvesFor(type));
  if (value < -0x8000 || value > 0xffff) return -1;
  return floatCode(gpu, integerCode((value << 16) >> 16), halvesFor(type).indexOf(value & 0xffff));
}

/** The code of a 32-bit integer or float, or -1. */
export function inlineWordCode(gpu: Gpu, value: number): number {
  return wordCode(gpu, value, SINGLES);
}

/** Nothing, if the code is no constant. */
export function decodeInlineConstant(gpu: Gpu, code: number, type: number): Operand | undefined {
  if (code >= ZERO_CODE && code < MINUS_ONE_CODE - LEAST_INLINE_INTEGER) return immediate(integerOf(code));
  const index = code - FIRST_FLOAT_CODE;
  if (index < 0 || code > INVERSE_TWO_PI_CODE || floatCode(gpu, -1, index) < 0) return undefined;
  const width = valueBits(type);
  if (width === 64) return immediate(DOUBLES[index]);
  return immediate(holdsHalves(type) ? halvesFor(type)[index] : SINGLES[index]);
}

export function printInlineConstant(code: number, width: number): string {
  if (code < FIRST_FLOAT_CODE) return `${integerOf(code)}`;
  return code === INVERSE_TWO_PI_CODE && width === 64 ? INVERSE_TWO_PI_NAME : FLOAT_NAMES[code - FIRST_FLOAT_CODE];
}

function halvesFor(type: number): readonly number[] {
  return isBrainFloatOperand(type) ? BRAIN_FLOATS : HALVES;
}

function wordCode(gpu: Gpu, value: number, floats: readonly number[]): number {
  if (value < -0x80000000 || value > 0xffffffff) return -1;
  const code = integerCode(value | 0);
  return code >= 0 ? code : floatCode(gpu, -1, floats.indexOf(value | 0));
}

function integerCode(value: number): number {
  if (value < LEAST_INLINE_INTEGER || value > GREATEST_INLINE_INTEGER) return -1;
  return value >= 0 ? ZERO_CODE + value : MINUS_ONE_CODE - 1 - value;
}

function integerOf(code: number): number {
  return code < MINUS_ONE_CODE ? code - ZERO_CODE : MINUS_ONE_CODE - 1 - code;
}

/** The code of the float at an index, or `otherwise`. */
function floatCode(gpu: Gpu, otherwise: number, index: number): number {
  const code = FIRST_FLOAT_CODE + index;
  return index < 0 || (code === INVERSE_TWO_PI_CODE && !gpu.has(Feature.Inv2PiInlineImm)) ? otherwise : code;
}
