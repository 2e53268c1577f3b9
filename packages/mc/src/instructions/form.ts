import { immediate, type InstructionDescriptor, type MachineInstruction } from '@wavesmith/machine';
import { insert, type Words } from '@wavesmith/support/bit-runs';
import type { CodecHooks, InstructionRule, Objection, PrintContext } from './hooks';
import type { ParsingPlan } from './parsing-plan';
import { Slot } from './slot';
import type { EncodingTables, FieldRow, Shape } from './tables';

/** A part of the text: an operand, or else a word or punctuation mark. */
export interface Piece {
  /** The spaces and commas before it. */
  readonly lead: string;
  readonly followsComma: boolean;
  readonly slot: Slot | undefined;
  readonly word: string;
}

export function keywordsOf({ slot, word }: Piece): readonly string[] {
  return slot?.keywords ?? [word];
}

/** What a syntax gets for text that stands for no operand. */
const NO_OPERAND = immediate(0);

/** With its lead. */
export function printPiece({ lead, slot, word }: Piece, context: PrintContext): string {
  const text = slot
    ? slot.syntax.print(slot.index < 0 ? NO_OPERAND : context.operands[slot.index], slot, context)
    : word;
  return text === '' ? '' : lead + text;
}

/** A shape with the types of its operands: all that the forms of `v_add_f32_e32` and `v_mul_f32_e32` share. */
export class Layout {
  /** By operand. */
  readonly slots: readonly Slot[];
  readonly tiedInputs: readonly Slot[];
  readonly pieces: readonly Piece[];
  readonly rules: readonly InstructionRule[];
  /** What the parser has worked out, if it has met it. */
  plan: ParsingPlan | undefined = undefined;

  constructor(
    readonly shape: Shape,
    descriptor: InstructionDescriptor,
    tables: EncodingTables,
    hooks: CodecHooks,
  ) {
    const types = descriptor.operands.map(({ type }) => type);
    for (const row of shape.text) if (row.length > 2 && (row[1] as number) >= 0) types[row[1] as number] = row[2]!;
    const fields = new Array<FieldRow | undefined>(types.length);
    for (const field of shape.fields) fields[field[0]] = field;
    this.slots = types.map((type, index) => new Slot(descriptor, index, type, fields[index], tables, hooks));
    this.tiedInputs = this.slots.filter((slot) => slot.tiedTo >= 0);
    this.pieces = shape.text.map((row): Piece => {
      const lead = row[0];
      const content = row[1];
      const followsComma = lead.includes(',');
      if (typeof content === 'string') return { lead, followsComma, slot: undefined, word: content };
      const slot = content < 0 ? new Slot(descriptor, -1, row[2]!, undefined, tables, hooks) : this.slots[content];
      return { lead, followsComma, slot, word: '' };
    });
    this.rules = shape.rules.map((name) => hooks.rules[name]);
  }
}

/** One encoding of one instruction, ready for use. */
export class Form {
  readonly shape: Shape;
  readonly slots: readonly Slot[];
  readonly mnemonic: string;
  /** By word: the constant bits, with the opcode's. */
  readonly bits: Words;

  constructor(
    readonly descriptor: InstructionDescriptor,
    readonly layout: Layout,
    op: number,
    /** The mnemonics that the parser takes, without the suffix. */
    readonly stems: readonly string[],
  ) {
    const { shape } = layout;
    this.shape = shape;
    this.slots = layout.slots;
    this.mnemonic = stems[0] + (shape.printsSuffix ? shape.suffix : '');
    this.bits = shape.bits.slice();
    insert(this.bits, shape.op, op);
  }

  /** The first objection of the form's rules. */
  objectTo(instruction: MachineInstruction): Objection | undefined {
    for (const rule of this.layout.rules) {
      const objection = rule(instruction);
      if (objection) return objection;
    }
    return undefined;
  }
}
