// What the generator makes of a target's `Encoding` records. See tablegen/core/Encoding.td.
import type { Runs } from '@wavesmith/support/bit-runs';
import type { PackedRows, PackedStrings } from '@wavesmith/support/packed-tables';

export interface EncodingTables {
  /** By opcode, four numbers for each of its encodings: see `EncodingRow`. */
  readonly encodings: PackedRows;
  /** A stem is a mnemonic without its suffix. */
  readonly stems: PackedStrings;
  /** The stem that an encoding is printed with, and then its aliases. */
  readonly stemLists: PackedRows;
  readonly opcodesByStem: PackedRows;
  /** By group, the values under its `opMask` that mean something. Its rows in `encodingsByBits` are in that order. */
  readonly opBits: PackedRows;
  /** The most specific first, each as an `EncodingRow` and then its opcode. */
  readonly encodingsByBits: PackedRows;
  /** The most specific first. */
  readonly groups: readonly DecodingGroup[];
  /** Functions, so that a shape costs nothing until it is used. */
  readonly shapes: readonly (() => Shape)[];
  /** Each is a list of predicates that must all hold. */
  readonly conditions: readonly (readonly number[])[];
  readonly suffixes: readonly string[];
  /** By `OperandType`, for the types that say how they are written. */
  readonly operandTypes: Readonly<Partial<Record<number, OperandTypeRow>>>;
}

/** All but `op` are indices. */
export type EncodingRow = readonly [shape: number, condition: number, op: number, stemList: number];

/** The formats whose first word has `bits` under `mask`, and the opcode under `opMask`, with all their conditions. */
export type DecodingGroup = readonly [
  mask: number,
  bits: number,
  opMask: number,
  firstRow: number,
  conditions: readonly number[],
];

/** An encoding less its mnemonic, opcode and predicates. Many share one. */
export interface Shape {
  readonly size: number;
  /** By 32-bit word: the constant bits, and which of them the decoder compares. */
  readonly bits: readonly number[];
  readonly mask: readonly number[];
  /** How many bits `mask` has. */
  readonly specificity: number;
  readonly op: Runs;
  readonly fields: readonly FieldRow[];
  readonly text: readonly PieceRow[];
  readonly suffix: string;
  readonly printsSuffix: boolean;
  readonly rank: number;
  readonly rules: readonly string[];
  readonly decoding: 'always' | 'never' | 'by-rule';
}

export type FieldRow = readonly [operand: number, width: number, runs: Runs, fixedMask?: number, fixedBits?: number];

/**
 * After the spaces and commas that lead to it: a word or punctuation mark, or the index of an operand (-1 for text that
 * stands for none), perhaps with the type that it is written as.
 */
export type PieceRow = readonly [lead: string, content: string | number, type?: number];

export interface OperandTypeRow {
  readonly syntax: string;
  readonly coder: string;
  readonly keywords?: readonly string[];
  readonly defaultValue?: number;
  readonly isOptional?: boolean;
  readonly isTrailing?: boolean;
  readonly isHeldElsewhere?: boolean;
  readonly coversNext?: boolean;
  readonly isRepeatable?: boolean;
  readonly mayComeEarly?: boolean;
}
