import type { InstructionDescriptor, MachineInstruction, RegisterClass } from '@wavesmith/machine';
import { NameTable } from '../syntax/name-table';
import type { CodecHooks, InstructionRule, Objection, OperandCoder, OperandSyntax } from './hooks';
import { insert, placedBits, type Runs } from '@wavesmith/support/bit-runs';
import type { EncodingTables, FieldRow, OperandTypeRow, Shape } from './tables';

const REGISTER_TYPE: OperandTypeRow = { syntax: 'RegisterSyntax', coder: 'RegisterCoder' };
const INTEGER_TYPE: OperandTypeRow = { syntax: 'IntegerSyntax', coder: 'UnsignedCoder' };
const NONE: readonly never[] = [];

/** One operand of one form: how it is written, and where its bits lie. */
export class Slot {
  readonly name: string;
  readonly registerClass: RegisterClass | undefined;
  readonly isOutput: boolean;
  readonly tiedTo: number;
  readonly syntax: OperandSyntax;
  readonly coder: OperandCoder;
  readonly keywords: readonly string[];
  readonly defaultValue: number;
  readonly isOptional: boolean;
  readonly isRepeatable: boolean;
  readonly mayComeEarly: boolean;
  readonly isHeldElsewhere: boolean;
  readonly coversNext: boolean;
  /** Whether the coder runs. If not, the operand is a copy of the one it is tied to, or has its default. */
  readonly isCoded: boolean;
  /** Of its field, as declared; 0 when it has none. */
  readonly width: number;
  readonly runs: Runs;
  /** The bits of a code that have a place. */
  readonly placed: number;
  /** The bits of a code that this form holds constant, and their values. */
  readonly fixedMask: number;
  readonly fixedBits: number;

  constructor(
    descriptor: InstructionDescriptor,
    /** Among the instruction's operands; -1 for text that stands for none. */
    readonly index: number,
    /** The `OperandType` that it is written as. */
    readonly type: number,
    field: FieldRow | undefined,
    tables: EncodingTables,
    hooks: CodecHooks,
  ) {
    const operand = index < 0 ? undefined : descriptor.operands[index];
    const row = tables.operandTypes[type] ?? (operand?.registerClass ? REGISTER_TYPE : INTEGER_TYPE);
    this.name = operand?.name ?? '';
    this.registerClass = operand?.registerClass;
    this.isOutput = index < descriptor.outputCount;
    this.tiedTo = operand?.tiedTo ?? -1;
    this.syntax = hooks.syntaxes[row.syntax];
    this.coder = hooks.coders[row.coder];
    this.keywords = row.keywords ?? NONE;
    this.isRepeatable = row.isRepeatable ?? false;
    this.mayComeEarly = row.mayComeEarly ?? false;
    this.isHeldElsewhere = row.isHeldElsewhere ?? false;
    this.coversNext = row.coversNext ?? false;
    this.isCoded = field !== undefined || row.isTrailing === true;
    this.width = field?.[1] ?? 0;
    this.runs = field?.[2] ?? NONE;
    this.fixedMask = field?.[3] ?? 0;
    this.fixedBits = field?.[4] ?? 0;
    this.placed = placedBits(this.runs) | this.fixedMask;
    this.defaultValue = ((row.defaultValue ?? 0) & ~this.fixedMask) | this.fixedBits;
    // A constant bit tells this form from another, so the text has to give it.
    this.isOptional = row.isOptional === true && this.fixedBits === 0;
  }
}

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

/** One encoding of one instruction, ready for use. */
export class Form {
  readonly shape: Shape;
  readonly mnemonic: string;
  /** The mnemonics that the parser takes, without the suffix. */
  readonly stems: readonly string[];
  /** By word: the constant bits with the opcode's, and those that the decoder compares. */
  readonly bits: number[];
  readonly mask: readonly number[];
  /** By operand. */
  readonly slots: readonly Slot[];
  readonly tiedInputs: readonly Slot[];
  readonly pieces: readonly Piece[];
  private readonly rules: readonly InstructionRule[];
  private parsing: ParsingPlan | undefined = undefined;

  constructor(
    readonly descriptor: InstructionDescriptor,
    op: number,
    stems: readonly string[],
    shape: Shape,
    tables: EncodingTables,
    hooks: CodecHooks,
  ) {
    this.shape = shape;
    this.mnemonic = stems[0] + (shape.printsSuffix ? shape.suffix : '');
    this.stems = stems;
    this.bits = shape.bits.slice();
    insert(this.bits, shape.op, op);
    this.mask = shape.mask;
    this.slots = descriptor.operands.map(({ type }, index) => {
      const writtenAs = shape.text.find((piece) => piece[1] === index)?.[2] ?? type;
      const field = shape.fields.find((row) => row[0] === index);
      return new Slot(descriptor, index, writtenAs, field, tables, hooks);
    });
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

  /** The first objection of the form's rules. */
  objectTo(instruction: MachineInstruction): Objection | undefined {
    for (const rule of this.rules) {
      const objection = rule(instruction);
      if (objection) return objection;
    }
    return undefined;
  }

  get plan(): ParsingPlan {
    return (this.parsing ??= new ParsingPlan(this));
  }
}

/** A form's text, split into the pieces that have a fixed order and the modifiers that follow them. */
export class ParsingPlan {
  readonly positional: readonly Piece[];
  readonly modifiers: readonly Piece[];
  /** From a keyword to an index into `modifiers`. */
  readonly keywords = new NameTable<number>();
  /** A bit for each modifier that has to be given. */
  readonly required: number;
  /** The slots whose syntax has a last step. */
  readonly completed: readonly Slot[];

  constructor({ pieces, slots }: Form) {
    const isModifier = ({ slot, word, followsComma }: Piece, index: number): boolean =>
      slot ? slot.keywords.length > 0 : /^\w/.test(word) && !followsComma && !pieces[index + 1]?.followsComma;
    this.positional = pieces.filter((piece, index) => !isModifier(piece, index));
    this.modifiers = pieces.filter(isModifier);
    this.required = 0;
    for (let index = 0; index < this.modifiers.length; index++) {
      const modifier = this.modifiers[index];
      for (const keyword of keywordsOf(modifier)) this.keywords.set(keyword, index);
      if (!modifier.slot?.isOptional) this.required |= 1 << index;
    }
    this.completed = slots.filter((slot) => slot.syntax.complete);
  }
}
