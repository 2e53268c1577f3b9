// Binds an instruction's operands to the fields of a format and the pieces of a text, and checks that none is lost.
import { didYouMean } from '@wavesmith/support';
import { countBits, insert, lowBits, placedBits, type Runs } from '@wavesmith/support/bit-runs';
import { type Def, formatValue, isBits, isDag, type Value } from '@wavesmith/tablegen';
import { blame, type BlameOptions } from '../model/blame';
import type { InstructionModel } from '../model/instructions';
import type { TargetModel } from '../model/target';
import type { FieldModel, FormatModel } from './format';
import { type OperandPiece, type Piece, readPieces } from './text';

export interface OperandBits {
  width: number;
  runs: Runs;
  /** The bits of its code that are constant, and their values. */
  fixedMask: number;
  fixedBits: number;
}

/** An encoding less its mnemonic, opcode and predicates. Masks and bits are by 32-bit word. */
export interface ShapeModel {
  readonly format: FormatModel;
  readonly bits: readonly number[];
  /** What the decoder compares. */
  readonly mask: readonly number[];
  /** How many bits that is. */
  readonly specificity: number;
  /** Of that, what is stated, rather than zero for want of an operand. */
  readonly statedMask: readonly number[];
  readonly op: Runs;
  /** By the index of the operand. */
  readonly operands: ReadonlyMap<number, OperandBits>;
  readonly pieces: readonly Piece[];
}

export class ShapeReader {
  private readonly bits: number[];
  private readonly statedMask: number[];
  private readonly zeroMask: number[];
  private op: Runs = [];
  private readonly operands = new Map<number, OperandBits>();
  private readonly names: readonly string[];

  constructor(
    private readonly encoding: Def,
    private readonly instruction: InstructionModel,
    private readonly format: FormatModel,
  ) {
    this.bits = format.bits.slice();
    this.statedMask = format.mask.slice();
    this.zeroMask = format.mask.map(() => 0);
    this.names = instruction.operands.map(({ name }) => name);
  }

  read(text: string, target: TargetModel): ShapeModel {
    const { format, bits, statedMask, operands } = this;
    const exceptions = this.readExceptions();
    for (const [name, field] of format.fields) {
      if (exceptions.has(name)) this.applyException(name, field, exceptions.get(name));
      else this.applyRule(name, field);
    }
    for (const [name, value] of exceptions) if (!format.fields.has(name)) this.fixWithoutField(name, value);
    const pieces = readPieces(text, this.instruction, target, (message) => this.fail(message, 'AsmString'));
    this.checkOperands(pieces.filter((piece) => 'index' in piece));
    const mask = statedMask.map((word, index) => word | this.zeroMask[index]);
    const specificity = mask.reduce((count, word) => count + countBits(word), 0);
    return { format, bits, mask, specificity, statedMask, op: this.op, operands, pieces };
  }

  private readExceptions(): Map<string, Value> {
    const args = [...this.format.def.dag('Fields').args, ...this.encoding.dag('Fields').args];
    return new Map(args.map(({ name, value }) => [name ?? this.fail('has an entry with no $name', 'Fields'), value]));
  }

  private applyRule(name: string, field: FieldModel): void {
    if (name === 'op') insert(this.statedMask, (this.op = field.runs), -1);
    else if (this.names.includes(name)) this.bind(name, field);
    else if (!this.format.def.strings('IgnoredIfUnused').includes(name)) insert(this.zeroMask, field.runs, -1);
  }

  private applyException(name: string, field: FieldModel, value: Value): void {
    if (value === undefined) return;
    if (typeof value === 'string') return void this.bind(value, field);
    const isIgnored = isDag(value) && formatValue(value.operator) === 'ignored';
    const [fixedMask, fixedBits] = this.readConstant(name, isIgnored ? value.args[0]?.value : value, field.width);
    insert(this.bits, field.runs, fixedBits);
    if (isIgnored) return;
    insert(this.statedMask, field.runs, fixedMask);
    if (this.names.includes(name)) Object.assign(this.bind(name, field), { fixedMask, fixedBits });
    else insert(this.zeroMask, field.runs, ~fixedMask);
  }

  private fixWithoutField(name: string, value: Value): void {
    if (!this.names.includes(name)) {
      if (this.format.def.has(name)) return;
      const known = [...this.format.fields.keys(), ...this.names];
      this.fail(
        `sets $${name}, which is no operand and no field of '${this.format.def.name}'${didYouMean(name, known)}`,
        'Fields',
      );
    }
    const [fixedMask, fixedBits] = this.readConstant(name, value, 32);
    Object.assign(this.bind(name, { width: 32, runs: [] }), { fixedMask, fixedBits });
  }

  private readConstant(name: string, value: Value, width: number): [mask: number, bits: number] {
    if (typeof value === 'number' && value >= 0 && value < 2 ** width) return [lowBits(width), value | 0];
    if (!isBits(value) || value.bits.length > width) {
      this.fail(`sets $${name} to ${formatValue(value)}, which is no value of ${width} bits`, 'Fields');
    }
    const where = (test: (bit: unknown) => boolean): number =>
      value.bits.reduce<number>((mask, bit, index) => (test(bit) ? mask | (1 << index) : mask), 0);
    return [where((bit) => typeof bit === 'number'), where((bit) => bit === 1)];
  }

  private bind(name: string, { width, runs }: FieldModel): OperandBits {
    const index = this.names.indexOf(name);
    if (index < 0)
      this.fail(`puts $${name} in a field, but has no such operand${didYouMean(name, this.names)}`, 'Fields');
    const operand = this.operands.get(index) ?? { width, runs: [], fixedMask: 0, fixedBits: 0 };
    operand.width = Math.max(operand.width, width);
    operand.runs = [...operand.runs, ...runs];
    this.operands.set(index, operand);
    return operand;
  }

  private checkOperands(pieces: readonly OperandPiece[]): void {
    const { operands } = this.instruction;
    const written = new Map(pieces.map(({ index, type }) => [index, type.def]));
    for (const { index, type } of pieces)
      if (type.def.optionalBit('coversNext')) written.set(index + 1, operands[index + 1].type.def);
    operands.forEach(({ name, type, tiedTo }, index) => {
      const ends = [index, tiedTo >= 0 ? tiedTo : operands.findIndex((input) => input.tiedTo === index)].filter(
        (end) => end >= 0,
      );
      const writtenAs = written.get(index) ?? type.def;
      const isWritten = ends.some((end) => written.has(end));
      const isCoded = ends.some((end) => this.operands.has(end));
      const needsField = !writtenAs.optionalBit('isTrailing') && !writtenAs.optionalBit('isHeldElsewhere');
      if (!isCoded && needsField && (type.registerClass || (isWritten && !writtenAs.optionalBit('coversNext')))) {
        this.fail(`leaves $${name} out: '${this.format.def.name}' has no field for it`, 'Layout');
      }
      const bits = this.operands.get(index);
      const isConstant = bits !== undefined && bits.fixedMask === 2 ** bits.width - 1;
      if (type.registerClass && !isWritten && !isConstant) this.fail(`leaves $${name} out of its text`, 'AsmString');
      if (bits && !writtenAs.optionalBit('isFlagSet')) this.checkPlaced(name, bits, type.registerClass !== undefined);
    });
  }

  /** An aligned register needs no low bits. */
  private checkPlaced(name: string, { width, runs, fixedMask }: OperandBits, isRegister: boolean): void {
    const placed = placedBits(runs) | fixedMask;
    const missing = lowBits(width) & ~placed & (isRegister ? -(placed & -placed) : -1);
    if (missing === 0) return;
    this.fail(
      `leaves out bit ${31 - Math.clz32(missing & -missing)} of $${name}: '${this.format.def.name}' does not place it`,
      'Layout',
    );
  }

  private fail(complaint: string, field: string): never {
    const others = field === 'Layout' ? [[this.format.def, 'the format is here'] as const] : [];
    return blameEncoding(this.encoding, this.instruction, complaint, { field, others });
  }
}

export function blameEncoding(def: Def, { name }: InstructionModel, complaint: string, options: BlameOptions): never {
  return blame(def, `the encoding of '${name}' ${complaint}`, options);
}
