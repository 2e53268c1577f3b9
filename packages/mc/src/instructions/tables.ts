// What the generator makes of a target's `Encoding` records. See tablegen/core/Encoding.td.

export interface EncodingTables {
  /** A sorted table from an opcode, in base 36, to its `EncodingRow`s as JSON. */
  readonly byOpcode: string;
  /** A sorted table from a mnemonic without its suffix to opcodes, as JSON. */
  readonly byMnemonic: string;
  /** A sorted table from `group:bits`, both in base 36, to opcodes, as JSON. */
  readonly byBits: string;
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

/** `shape` and `condition` are indices. The stem is the mnemonic without its suffix. */
export type EncodingRow = readonly [shape: number, condition: number, op: number, stem: string, ...aliases: string[]];

/** The formats whose first word has `bits` under `mask`, and the opcode under `opMask`. */
export type DecodingGroup = readonly [mask: number, bits: number, opMask: number];

/** Where a field lies, as triples: its lowest bit, a count, and that bit's place in the instruction. None spans words. */
export type Runs = readonly number[];

/** An encoding less its mnemonic, opcode and predicates. Many share one. */
export interface Shape {
  readonly size: number;
  /** By 32-bit word: the constant bits, and which of them the decoder compares. */
  readonly bits: readonly number[];
  readonly mask: readonly number[];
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

/** Searches lines of `key value`, sorted by key, in place: a table needs no preparation however large it is. */
export function lookUp<Value>(table: string, key: string): Value[] {
  let low = 0;
  let high = table.length;
  while (low < high) {
    const start = table.lastIndexOf('\n', ((low + high) >> 1) - 1) + 1;
    const space = table.indexOf(' ', start);
    const end = table.indexOf('\n', space);
    const found = table.slice(start, space);
    if (found === key) return JSON.parse(table.slice(space + 1, end)) as Value[];
    if (found < key) low = end + 1;
    else high = start;
  }
  return [];
}

export function keysOf(table: string): string[] {
  return table.match(/^\S+/gm) ?? [];
}
