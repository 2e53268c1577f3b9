// The immediates of scalar instructions.
import { immediate, OperandFlag } from '@wavesmith/machine';
import { expressionOperand, isConstant, parseExpression, type Scanner, Token } from '@wavesmith/mc';
import {
  encodeInRange,
  hex,
  isReference,
  type OperandCoder,
  type OperandSyntax,
  parseInteger,
  Vocabulary,
} from '@wavesmith/mc/instructions/index';
import { signExtend } from '@wavesmith/support/bit-runs';
import { indexModes, microcodeFlags, microcodeVersions } from '../generated/names';
import type { Gpu } from '../gpu';
import { acceptCall } from './arguments';
import { inlineWordCode, printInlineConstant } from './inline-constants';

export const hexSyntax: OperandSyntax = { parse: parseInteger, print: ({ value }) => hex(value & 0xffff) };

export const smallOrHexSyntax: OperandSyntax = {
  parse: parseInteger,
  print: ({ value }) => (value >= -16 && value <= 64 ? `${value}` : hex(value >>> 0)),
};

export const endProgramSyntax: OperandSyntax = { parse: parseInteger, print: ({ value }) => (value ? `${value}` : '') };

/** Printed as a source with the same bits would be. */
export function wordSyntax(gpu: Gpu): OperandSyntax {
  return {
    parse: parseInteger,
    print({ value }) {
      const code = inlineWordCode(gpu, value);
      return code < 0 ? hex(value >>> 0) : printInlineConstant(code, 32);
    },
  };
}

/** Takes the bits as a signed or an unsigned number. */
export const shortCoder: OperandCoder = {
  encode: (operand, slot) => encodeInRange(operand, slot, -0x8000, 0xffff),
  decode: (code) => immediate(code),
};

export const signedShortCoder: OperandCoder = { ...shortCoder, decode: (code) => immediate(signExtend(code, 16)) };

export const wordCoder: OperandCoder = {
  encode: (operand, slot) => encodeInRange(operand, slot, -0x80000000, 0xffffffff),
  decode: (code) => immediate(code | 0),
};

/** A label, or a distance in words from the next instruction. */
export const branchSyntax: OperandSyntax = {
  parse(reader, slot) {
    if (!reader.atExpression()) return reader.reject('expected a label or an offset');
    const expression = parseExpression(reader.scanner);
    return reader.set(slot, isConstant(expression) ? immediate(expression) : expressionOperand(expression));
  },
  print: (operand, _slot, context) => (operand.isImmediate ? `${operand.value}` : context.printReference(operand)),
};

export const branchCoder: OperandCoder = {
  ...shortCoder,
  encode(operand, slot, packer) {
    if (!isReference(operand)) return shortCoder.encode(operand, slot, packer);
    packer.defer(operand, slot, true);
    return 0;
  },
};

/** `gpr_idx(SRC0,DST)`. */
export function indexModeSyntax(gpu: Gpu): OperandSyntax {
  const names = new Vocabulary(gpu, indexModes, 'index mode');
  function readModes(scanner: Scanner): number {
    let modes = 0;
    while (!scanner.accept(Token.RightParen)) {
      if (modes !== 0) scanner.expect(Token.Comma);
      const { start } = scanner;
      const mode = 1 << names.parse(scanner);
      if (modes & mode) scanner.fail('this index mode is given twice', start);
      modes |= mode;
    }
    return modes;
  }
  return {
    parse(reader, slot) {
      if (acceptCall(reader.scanner, 'gpr_idx')) return reader.setInteger(slot, readModes(reader.scanner));
      const { start } = reader.scanner;
      if (!parseInteger(reader, slot)) return false;
      return (
        reader.operands[slot.index].value >> indexModes.length === 0 || reader.reject('an index mode has 4 bits', start)
      );
    },
    print({ value }) {
      if (value >> indexModes.length !== 0) return hex(value);
      return `gpr_idx(${indexModes.flatMap((mode) => (value & (1 << mode.value) ? mode.name : [])).join(',')})`;
    },
  };
}

/** The symbols that the operand of s_version is written with, which an assembler defines in advance. */
export const VERSION_SYMBOLS = [...microcodeVersions, ...microcodeFlags];

const VERSION_MASK = 0xff;

/** Marks what it decodes: as in LLVM, only the disassembler writes a version with its symbols. */
export const versionCoder: OperandCoder = {
  ...shortCoder,
  decode: (code) => Object.assign(immediate(code), { flags: OperandFlag.Literal }),
};

export const versionSyntax: OperandSyntax = {
  parse: parseInteger,
  print(operand) {
    const value = operand.value & 0xffff;
    const flags = microcodeFlags.filter((flag) => value & flag.value);
    const version = flags.reduce((rest, flag) => rest - flag.value, value);
    if (!operand.has(OperandFlag.Literal) || version > VERSION_MASK) return hex(value);
    const name = microcodeVersions.find((row) => row.value === version)?.name;

    return flags.reduce((text, flag, index) => `${index > 0 ? `(${text})` : text}|${flag.name}`, name ?? `${version}`);
  },
};
