// How the operands of core/Cpu.td are written and coded.
import { def, immediate, type Operand, use } from '@wavesmith/machine';
import {
  type Expression,
  expressionOperand,
  isConstant,
  NameTable,
  operation,
  parseExpression,
  printExpression,
  specifierOf,
  symbolExpression,
  Token,
} from '@wavesmith/mc';
import {
  isReference,
  type OperandCoder,
  type OperandReader,
  type OperandSyntax,
  type Slot,
} from '@wavesmith/mc/instructions/index';
import type { Cpu } from '../cpu';
import type { ImmediateType } from '../description';
import { fits, partOf, rangeOf, relocationFor } from '../immediates';

export class RegisterOperands implements OperandSyntax, OperandCoder {
  readonly names: NameTable<number>;

  constructor(private readonly cpu: Cpu) {
    const { registers, description } = cpu;
    const all = Array.from({ length: registers.count - 1 }, (_, index) => index + 1);
    this.names = new NameTable([
      ...all.map((each) => [registers.assemblyName(each), each] as const),
      ...description.otherRegisterNames,
    ]);
  }

  parse(reader: OperandReader, slot: Slot): boolean {
    const register = this.names.find(reader.scanner);
    if (register === undefined) return reader.reject('expected a register');
    if (!slot.registerClass!.contains(register))
      return reader.reject(`expected a register of ${slot.registerClass!.name}`);
    reader.scanner.next();
    return reader.set(slot, slot.isOutput ? def(register) : use(register));
  }

  print({ value }: Operand): string {
    return this.cpu.registers.assemblyName(value);
  }

  encode({ isRegister, value }: Operand): number | string {
    return isRegister ? this.cpu.registers.encoding(value) : 'expected a register';
  }

  decode(code: number, { registerClass, isOutput }: Slot): Operand | undefined {
    const register = registerClass!.members.find((each) => this.cpu.registers.encoding(each) === code);
    return register === undefined ? undefined : isOutput ? def(register) : use(register);
  }

  fixedOperand(slot: Slot): Operand {
    return this.decode(slot.fixedBits, slot)!;
  }
}

export function immediateSyntax({ description }: Cpu): OperandSyntax {
  /** `%specifier(value)` */
  const parsePart = (reader: OperandReader, slot: Slot): Expression | undefined => {
    const { scanner } = reader;
    const { start } = scanner;
    scanner.next();
    const relocation = relocationFor(description, slot.type, scanner.expectName('a specifier'));
    if (!relocation) return void reader.reject('this operand does not take that specifier', start);
    scanner.expect(Token.LeftParen);
    const value = parseExpression(scanner);
    scanner.expect(Token.RightParen);
    return isConstant(value) ? partOf(description, relocation, value) : withSpecifier(value, relocation.specifier);
  };
  const parseValue = (reader: OperandReader, slot: Slot): Expression | undefined => {
    const { scanner } = reader;
    const named = description.immediates.get(slot.type)!.names.findIndex((name) => scanner.acceptName(name));
    if (named >= 0) return named;
    if (scanner.at(Token.Percent)) return parsePart(reader, slot);
    return reader.atExpression() ? parseExpression(scanner) : void reader.reject('expected a number or a label');
  };
  return {
    parse(reader, slot) {
      const value = parseValue(reader, slot);
      return value !== undefined && reader.set(slot, isConstant(value) ? immediate(value) : expressionOperand(value));
    },
    print(operand, slot, { printReference }) {
      if (isReference(operand)) return printReference(operand);
      return description.immediates.get(slot.type)!.names[operand.value] ?? `${operand.value}`;
    },
  };
}

/** `offset(base)`, in which a zero offset may be left out. */
export function addressSyntax(registers: RegisterOperands): OperandSyntax {
  const startsWithBase = ({ scanner }: OperandReader): boolean => {
    const { start } = scanner;
    const isBase = scanner.accept(Token.LeftParen) && registers.names.find(scanner) !== undefined;
    scanner.seek(start);
    return isBase;
  };
  return {
    parse(reader, slot) {
      const { scanner, form } = reader;
      const offset = form.slots[slot.index + 1];
      if (startsWithBase(reader)) reader.setInteger(offset, 0);
      else if (!offset.syntax.parse(reader, offset)) return false;
      if (!scanner.accept(Token.LeftParen)) return reader.reject("expected '(' and a register");
      return registers.parse(reader, slot) && (scanner.accept(Token.RightParen) || reader.reject("expected ')'"));
    },
    print(base, { index }, context) {
      const offset = context.form.slots[index + 1];
      return `${offset.syntax.print(context.operands[index + 1], offset, context)}(${registers.print(base)})`;
    },
    alsoPrints: ({ index }) => [index + 1],
  };
}

export function immediateCoder({ description }: Cpu): OperandCoder {
  const typeOf = (slot: Slot): ImmediateType => description.immediates.get(slot.type)!;
  const decode = (code: number, slot: Slot): Operand => {
    const { width, isSigned, lowZeros } = typeOf(slot);
    const value = (code >>> 0) * 2 ** lowZeros;
    return immediate(isSigned && value >= 2 ** (width - 1) ? value - 2 ** width : value);
  };
  return {
    encode(operand, slot, packer) {
      const type = typeOf(slot);
      if (isReference(operand) && slot.fixedMask === 0) {
        packer.defer(operand, slot, type.isDistance);
        return 0;
      }
      if (!operand.isImmediate || type.width === 0) return type.width === 0 ? 'expected a symbol' : 'expected a number';
      if (fits(type, operand.value)) return ((operand.value + 2 ** type.width) % 2 ** type.width) / 2 ** type.lowZeros;
      const { least, most } = rangeOf(type);
      const step = type.lowZeros > 0 ? `a multiple of ${2 ** type.lowZeros} ` : '';
      return `this operand must be ${step}from ${least} to ${most}, not ${operand.exactValue}`;
    },
    decode,
    fixedOperand: (slot) => decode(slot.fixedBits, slot),
  };
}

function withSpecifier(expression: Expression, specifier: string): Expression {
  if (isConstant(expression)) return expression;
  if (expression.kind === 'symbol') return symbolExpression(expression.name, specifier);
  return operation(
    expression.operator,
    expression.operands.map((operand) => withSpecifier(operand, specifier)),
  );
}

export function printWithSpecifier(expression: Expression): string {
  const specifier = specifierOf(expression);
  return specifier ? `%${specifier}(${printExpression(withSpecifier(expression, ''))})` : printExpression(expression);
}
