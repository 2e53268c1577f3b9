// A constant in a source operand: `1`, `-0.5`, `0x1234`, `lit(1)`, `table@rel32@lo+4`.
import { immediate, type Operand, OperandFlag } from '@wavesmith/machine';
import {
  expressionOperand,
  fitsInBits,
  type Integer,
  isConstant,
  parseExpression,
  parsePrimary,
  type Scanner,
  Token,
} from '@wavesmith/mc';
import { hex, type OperandReader, type Packer, type PrintContext, type Slot } from '@wavesmith/mc/instructions/index';
import { isBrainFloatOperand, isFloatOperand, valueBits } from '../generated/queries';
import type { Gpu } from '../gpu';
import { acceptCall } from './arguments';
import { brainFloatBits, doubleBits, halfBits, singleBits } from './floats';
import { holdsHalves, inlineCode, isInlineConstant, printInlineConstant } from './inline-constants';

const LOW_WORD = 0xffffffffn;
const INVERSE_TWO_PI_BRAIN_FLOAT = 0x3e22;

export class ConstantReader {
  /** Whether the last constant was written with a point or an exponent. */
  wasReal = false;

  constructor(private readonly gpu: Gpu) {}

  /** Nothing, after a rejection. Between bars, `|` closes the operand and is no operator. */
  read(reader: OperandReader, type: number, isBetweenBars: boolean): Operand | undefined {
    const { gpu } = this;
    const { scanner } = reader;
    const { start } = scanner;
    const isLiteral = acceptCall(scanner, 'lit');
    const real = readReal(scanner);
    this.wasReal = real !== undefined;
    let operand: Operand | string;
    if (real !== undefined) operand = fromReal(gpu, reader, real, type, start);
    else {
      const expression = isBetweenBars && !isLiteral ? parsePrimary(scanner) : parseExpression(scanner);
      if (isConstant(expression)) operand = fromInteger(gpu, expression, type, isLiteral);
      else
        operand = valueBits(type) === 32 ? expressionOperand(expression) : 'only an operand of 32 bits can be a symbol';
    }
    if (isLiteral) scanner.expect(Token.RightParen);
    if (typeof operand === 'string') return void reader.reject(operand, start);
    if (isLiteral) operand.flags |= OperandFlag.Literal;
    return operand;
  }
}

function readReal(scanner: Scanner): number | undefined {
  const { start } = scanner;
  const sign = scanner.accept(Token.Minus) ? -1 : 1;
  const { value } = scanner;
  if (scanner.accept(Token.Real)) return sign * value;
  if (sign < 0) scanner.seek(start);
  return undefined;
}

/** An integer gives the bits of the value, except that a double which is no inline constant gives its high word. */
function fromInteger(gpu: Gpu, value: Integer, type: number, isLiteral: boolean): Operand | string {
  const width = valueBits(type);
  const operand = immediate(value);
  if (width === 64 && !isLiteral && isInlineConstant(gpu, operand, type)) return operand;
  if (!fitsInBits(value, Math.min(width, 32))) return `this constant does not fit in ${Math.min(width, 32)} bits`;
  if (width === 32) operand.value |= 0;
  return width === 64 && isFloatOperand(type) ? immediate(BigInt.asIntN(64, BigInt(value) << 32n)) : operand;
}

function fromReal(gpu: Gpu, reader: OperandReader, real: number, type: number, start: number): Operand | string {
  const width = valueBits(type);
  if (isBrainFloatOperand(type)) {
    // 1/(2π) is cut off, not rounded.
    const bits = real === 0.15915494 ? INVERSE_TWO_PI_BRAIN_FLOAT : brainFloatBits(real);
    return bits === undefined ? 'this number is out of the range of a bfloat' : immediate(bits);
  }
  if (width < 64) {
    const isHalf = holdsHalves(type);
    const bits = isHalf ? halfBits(real) : singleBits(real);
    if (bits !== undefined && (width > 16 || halfBits(real) !== undefined)) return immediate(bits);
    return `this number is out of the range of a ${isHalf || width === 16 ? 16 : 32}-bit float`;
  }
  const bits = doubleBits(real);
  if (isInlineConstant(gpu, immediate(bits), type)) return immediate(bits);
  if (!isFloatOperand(type)) return 'a 64-bit integer operand takes a float only if it is an inline constant';
  if ((bits & LOW_WORD) !== 0n)
    reader.warn('a literal holds only the high 32 bits of a double; the rest are lost', start);
  return immediate(bits & ~LOW_WORD);
}

/** The unsigned word that holds an immediate as a literal. Nothing, if no word does. */
export function literalWord(operand: Operand, type: number): number | undefined {
  const width = valueBits(type);
  const { value } = operand;
  if (width === 64 && isFloatOperand(type)) {
    const bits = operand.exactValue;
    return (bits & LOW_WORD) === 0n ? Number((bits >> 32n) & LOW_WORD) : undefined;
  }
  return fitsInBits(value, 32) ? value >>> 0 : undefined;
}

export function fromLiteralWord(word: number, type: number): Operand {
  const width = valueBits(type);
  if (width === 64 && isFloatOperand(type)) return immediate(BigInt.asIntN(64, BigInt(word) << 32n));
  return immediate(width === 32 ? word | 0 : word);
}

/** Appends an immediate or a reference to the instruction. Gives why not, if it cannot. */
export function appendLiteral(operand: Operand, word: number | undefined, packer: Packer): string | undefined {
  if (operand.isImmediate && word === undefined) return 'a literal of 32 bits cannot hold this constant';
  const isAppended = operand.isImmediate ? packer.append(word!) : packer.appendReference(operand);
  return isAppended ? undefined : 'an instruction can have only one literal';
}

export function printConstant(gpu: Gpu, operand: Operand, { type }: Slot, context: PrintContext): string {
  if (!operand.isImmediate) return context.printReference(operand);
  const width = valueBits(type);
  const isLiteral = operand.has(OperandFlag.Literal);
  const code = isLiteral ? -1 : inlineCode(gpu, operand, type);
  if (code >= 0) return printInlineConstant(code, width);
  const word = literalWord(operand, type);
  if (word === undefined) return `0x${BigInt.asUintN(64, operand.exactValue).toString(16)}`;
  const text = hex(width === 16 && !(isLiteral && operand.value > 0) ? word & 0xffff : word);
  return isLiteral ? `lit(${text})` : text;
}
