// Source operands: a register or a constant, with `-x`, `|x|`, `neg(x)`, `abs(x)` or `sext(x)` around it.
import { immediate, NO_REGISTER, type Operand, OperandFlag } from '@wavesmith/machine';
import { type Scanner, Token } from '@wavesmith/mc';
import {
  hex,
  isReference,
  type Form,
  type OperandCoder,
  type OperandReader,
  type OperandSyntax,
  type Packer,
  type PrintContext,
  type Slot,
  type Unpacker,
} from '@wavesmith/mc/instructions/index';
import { Feature } from '../generated/features';
import { OperandType } from '../generated/operands';
import { acceptsInlineConstant, isFloatOperand, isPackedOperand, valueBits } from '../generated/queries';
import type { Gpu } from '../gpu';
import { acceptCall } from './arguments';
import { acceptsLiteralOn } from './constant-bus';
import { appendLiteral, ConstantReader, fromLiteralWord, literalWord, printConstant } from './constants';
import { selectorsOf } from './halves';
import { decodeInlineConstant, inlineCode, isInlineConstant } from './inline-constants';
import { FIRST_VECTOR_CODE } from './register-codes';
import type { RegisterOperands } from './registers';
import { SourceModifier } from './source-modifiers';

const LITERAL_CODE = 255;
const NOT_READ = -1;

export class Sources implements OperandSyntax, OperandCoder {
  constructor(
    private readonly gpu: Gpu,
    private readonly registers: RegisterOperands,
    private readonly constants: ConstantReader,
  ) {}

  /** A source with no operand for its modifiers takes them only on a float constant, whose sign they change. */
  parse(reader: OperandReader, slot: Slot): boolean {
    const { start } = reader.scanner;
    const modifiers = this.readWithFloatModifiers(reader, slot);
    if (modifiers <= 0) return modifiers === 0;
    const operand = reader.operands[slot.index];
    const { type } = slot;
    // An integer may stand for the high word of a double or for all of it, so it has no sign bit to speak of.
    const hasSign = isFloatOperand(type) && !isPackedOperand(type) && (valueBits(type) < 64 || this.constants.wasReal);
    if (operand.isImmediate && hasSign) return reader.set(slot, withSign(operand, modifiers, valueBits(type)));
    return reader.reject('this operand takes no neg or abs', start, start + 1);
  }

  /** Sets the source, and gives its modifiers, or `NOT_READ` after a rejection. */
  readWithFloatModifiers(reader: OperandReader, slot: Slot): number {
    const { scanner } = reader;
    const hasMinus = scanner.at(Token.Minus) && this.acceptNegation(reader);
    const hasNeg = !hasMinus && acceptCall(scanner, 'neg');
    const hasBars = scanner.accept(Token.Pipe);
    const hasAbs = !hasBars && acceptCall(scanner, 'abs');
    if (!this.readPlain(reader, slot, hasBars)) return NOT_READ;
    if (hasBars) scanner.expect(Token.Pipe);
    if (hasAbs) scanner.expect(Token.RightParen);
    if (hasNeg) scanner.expect(Token.RightParen);
    return (hasMinus || hasNeg ? SourceModifier.Negate : 0) | (hasBars || hasAbs ? SourceModifier.Absolute : 0);
  }

  readPlain(reader: OperandReader, slot: Slot, isBetweenBars = false): boolean {
    const { scanner } = reader;
    const { start } = scanner;
    const register = this.registers.read(reader);
    if (register !== NO_REGISTER || !acceptsInlineConstant(slot.type)) {
      return this.registers.take(reader, slot, register, start);
    }
    if (!reader.atExpression()) return reader.reject('expected a register or a constant');
    if (atModifier(scanner)) return reader.reject(`this operand takes no ${scanner.spelling}`);
    const operand = this.constants.read(reader, slot.type, isBetweenBars);
    return operand !== undefined && reader.set(slot, operand);
  }

  print(operand: Operand, slot: Slot, context: PrintContext): string {
    return operand.isRegister ? this.registers.print(operand) : printConstant(this.gpu, operand, slot, context);
  }

  alsoPrints(slot: Slot, form: Form): number[] {
    return selectorsOf(slot, form);
  }

  encode(operand: Operand, slot: Slot, packer: Packer): number | string {
    if (operand.isRegister) return this.registers.sourceCode(operand, slot);
    if (!operand.isImmediate && !isReference(operand)) return 'expected a register or a constant';
    const { gpu } = this;
    const code = operand.isImmediate && !operand.has(OperandFlag.Literal) ? inlineCode(gpu, operand, slot.type) : -1;
    if (code >= 0) return code;
    if (!acceptsLiteralOn(gpu, packer.form.descriptor.opcode, slot.type)) {
      return `this operand takes an inline constant, but no literal${gpu.has(Feature.VOP3Literal) ? '' : ` on ${gpu.processor}`}`;
    }
    const word = operand.isImmediate ? literalWord(operand, slot.type) : undefined;
    const isHalf = word !== undefined && valueBits(slot.type) === 16 && isFloatOperand(slot.type);
    return appendLiteral(operand, isHalf ? word & 0xffff : word, packer) ?? LITERAL_CODE;
  }

  appends(operand: Operand, slot: Slot): boolean {
    return !operand.isRegister && !isInlineConstant(this.gpu, operand, slot.type);
  }

  decode(code: number, slot: Slot, unpacker: Unpacker): Operand | undefined {
    const { gpu } = this;
    const { type } = slot;
    const register = this.registers.decodeSource(code, slot);
    if (register) return register;
    const hasRoom = acceptsLiteralOn(gpu, unpacker.form.descriptor.opcode, type);
    // LLVM's disassembler reads a float in a 16-bit integer operand as a half, which only a literal can write back.
    if (code !== LITERAL_CODE)
      return decodeInlineConstant(
        gpu,
        code,
        hasRoom && valueBits(type) === 16 && !isFloatOperand(type) ? OperandType.VSrc_f16 : type,
      );
    if (!hasRoom) return undefined;
    const operand = fromLiteralWord(unpacker.appendedWord(), type);
    // As in LLVM's disassembler, a double is never marked.
    const isDouble = valueBits(type) === 64 && isFloatOperand(type);
    if (!isDouble && inlineCode(gpu, operand, type) >= 0) operand.flags |= OperandFlag.Literal;
    return operand;
  }

  /** A minus before a number or a symbol is part of the expression. */
  private acceptNegation({ scanner }: OperandReader): boolean {
    const { start } = scanner;
    scanner.next();
    if (scanner.at(Token.Minus)) scanner.fail("write neg(-x) for '--x', which is ambiguous", start);
    const isModifier =
      scanner.at(Token.Pipe) || scanner.at(Token.LeftBracket) || scanner.atName('abs') || scanner.atName('lit');
    if (isModifier || this.registers.reader.atName(scanner)) return true;
    scanner.seek(start);
    return false;
  }
}

function atModifier(scanner: Scanner): boolean {
  return scanner.peek() === Token.LeftParen && ['neg', 'abs', 'sext'].some((name) => scanner.atName(name));
}

function withSign(operand: Operand, modifiers: number, width: number): Operand {
  const sign = 1n << BigInt(width - 1);
  let bits = operand.exactValue;
  if (modifiers & SourceModifier.Absolute) bits &= ~sign;
  if (modifiers & SourceModifier.Negate) bits ^= sign;
  const result = immediate(BigInt.asIntN(width, bits));
  result.flags = operand.flags;
  return result;
}

function setModifiers(reader: OperandReader, slot: Slot, modifiers: number, start: number): boolean {
  const lost = modifiers & ~slot.placed;
  if (lost === 0) return reader.setBits(slot.index, modifiers);
  const name = lost & SourceModifier.Negate ? 'neg' : lost & SourceModifier.Absolute ? 'abs' : 'sext';
  return reader.reject(`this operand takes no ${name}`, start);
}

/** Of `$srcN_modifiers`, which writes the source that follows it. */
export function floatModifiersSyntax(sources: Sources): OperandSyntax {
  return {
    parse(reader, slot) {
      const { start } = reader.scanner;
      const modifiers = sources.readWithFloatModifiers(reader, reader.form.slots[slot.index + 1]);
      return modifiers !== NOT_READ && setModifiers(reader, slot, modifiers, start);
    },
    print({ value }, { index }, context) {
      const source = context.operands[index + 1];
      const text = sources.print(source, context.form.slots[index + 1], context);
      const isAbsolute = (value & SourceModifier.Absolute) !== 0;
      const magnitude = isAbsolute ? `|${text}|` : text;
      if ((value & SourceModifier.Negate) === 0) return magnitude;
      return isAbsolute || source.isRegister || source.has(OperandFlag.Literal) ? `-${magnitude}` : `neg(${text})`;
    },
  };
}

export function integerModifiersSyntax(sources: Sources): OperandSyntax {
  return {
    parse(reader, slot) {
      const { start } = reader.scanner;
      const isExtended = acceptCall(reader.scanner, 'sext');
      if (!sources.readPlain(reader, reader.form.slots[slot.index + 1])) return false;
      if (isExtended) reader.scanner.expect(Token.RightParen);
      return setModifiers(reader, slot, isExtended ? SourceModifier.SignExtend : 0, start);
    },
    print({ value }, { index }, context) {
      const text = sources.print(context.operands[index + 1], context.form.slots[index + 1], context);
      return value & SourceModifier.SignExtend ? `sext(${text})` : text;
    },
  };
}

/** SDWA has the usual codes, with the top bit set for what is not a vector register. */
export function sdwaSourceCoder(gpu: Gpu, sources: Sources): OperandCoder {
  return {
    encode(operand, slot, packer) {
      const code = sources.encode(operand, slot, packer);
      if (typeof code === 'string') return code;
      const isAllowed = code >= FIRST_VECTOR_CODE || gpu.has(Feature.SDWAScalar);
      return isAllowed ? code ^ FIRST_VECTOR_CODE : 'an SDWA source has to be a vector register before gfx900';
    },
    decode: (code, slot, unpacker) => sources.decode(code ^ FIRST_VECTOR_CODE, slot, unpacker),
  };
}

/** The K of `v_madak_f32` and its kin, which is a literal whatever its value. */
export function trailingConstant(gpu: Gpu): OperandSyntax & OperandCoder {
  const constants = new ConstantReader(gpu);
  return {
    parse(reader, slot) {
      if (!reader.atExpression()) return reader.reject('expected a constant');
      const operand = constants.read(reader, slot.type, false);
      return operand !== undefined && reader.set(slot, operand);
    },
    print(operand, slot, context) {
      if (!operand.isImmediate || operand.has(OperandFlag.Literal)) return printConstant(gpu, operand, slot, context);
      return hex(valueBits(slot.type) === 16 && operand.value < 0 ? operand.value & 0xffff : operand.value >>> 0);
    },
    encode(operand, slot, packer) {
      if (!operand.isImmediate && !isReference(operand)) return 'expected a constant';
      return appendLiteral(operand, operand.isImmediate ? literalWord(operand, slot.type) : undefined, packer) ?? 0;
    },
    appends: () => true,
    decode: (_code, slot, unpacker) => fromLiteralWord(unpacker.appendedWord(), slot.type),
  };
}
