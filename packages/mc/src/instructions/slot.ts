import type { InstructionDescriptor, RegisterClass } from '@wavesmith/machine';
import { placedBits, type Runs } from '@wavesmith/support/bit-runs';
import type { CodecHooks, OperandCoder, OperandSyntax } from './hooks';
import type { EncodingTables, FieldRow, OperandTypeRow } from './tables';

const REGISTER_TYPE: OperandTypeRow = { syntax: 'RegisterSyntax', coder: 'RegisterCoder' };
const INTEGER_TYPE: OperandTypeRow = { syntax: 'IntegerSyntax', coder: 'UnsignedCoder' };
const NONE: readonly never[] = [];

/** One operand: how it is written, and where its bits lie. */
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
