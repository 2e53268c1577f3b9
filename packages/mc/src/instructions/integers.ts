// Syntaxes and coders for plain numbers, which any target can use.
import { immediate, type Operand } from '@wavesmith/machine';
import type { Slot } from './slot';
import type { OperandCoder, OperandSyntax } from './hooks';
import type { OperandReader } from './reader';
import { lowBits, signExtend } from '@wavesmith/support/bit-runs';

export function hex(value: number): string {
  return value < 0 ? `-0x${(-value).toString(16)}` : `0x${value.toString(16)}`;
}

export function parseInteger(reader: OperandReader, slot: Slot): boolean {
  const value = reader.readInteger();
  return value !== undefined && reader.setInteger(slot, value);
}

/** `keyword:value`. */
export function parseNamedInteger(reader: OperandReader, slot: Slot): boolean {
  reader.skipKeyword();
  return parseInteger(reader, slot);
}

export const integerSyntax: OperandSyntax = { parse: parseInteger, print: ({ value }) => `${value}` };

/** The two's complement of an immediate in the slot's field, or why it has none. */
export function encodeInRange(operand: Operand, slot: Slot, least: number, most: number): number | string {
  if (!operand.isImmediate) return 'expected an integer';
  const { value } = operand;
  if (value >= least && value <= most) return (value & lowBits(slot.width)) >>> 0;
  return `${slot.keywords[0] ?? 'this operand'} must be from ${least} to ${most}, not ${operand.exactValue}`;
}

export const unsignedCoder: OperandCoder = {
  encode: (operand, slot) => encodeInRange(operand, slot, 0, lowBits(slot.width) >>> 0),
  decode: (code) => immediate(code),
};

export const signedCoder: OperandCoder = {
  encode: (operand, slot) => encodeInRange(operand, slot, -(2 ** (slot.width - 1)), 2 ** (slot.width - 1) - 1),
  decode: (code, slot) => immediate(signExtend(code, slot.width)),
};
