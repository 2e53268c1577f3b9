// The code that a target supplies for the names in its description.
import type { MachineInstruction, Opcode, Operand } from '@wavesmith/machine';
import type { Scanner } from '../syntax/scanner';
import type { ReferencePrinter } from './codec';
import type { Form } from './form';
import type { Slot } from './slot';
import type { Packer } from './packer';
import type { OperandReader } from './reader';
import type { Unpacker } from './unpacker';

export interface PrintContext {
  readonly form: Form;
  readonly operands: readonly Operand[];
  readonly printReference: ReferencePrinter;
}

export interface OperandSyntax {
  /**
   * Sets the operand, or gives `reader.reject(…)` so that another form is tried. Text that suits no form may throw.
   * A modifier starts at its keyword.
   */
  parse(reader: OperandReader, slot: Slot): boolean;
  /** Runs when all the text is read, before the operands that it left out get their defaults. */
  complete?(reader: OperandReader, slot: Slot): void;
  /** The empty string leaves the operand out, with the space or comma before it. */
  print(operand: Operand, slot: Slot, context: PrintContext): string;
  /**
   * The other operands on which the text depends, if any. It may then depend on the form through its layout.
   * If there are none, `print` is given only its own operands, and the text is shared with all slots that are alike.
   */
  alsoPrints?(slot: Slot, form: Form): readonly number[];
}

export interface OperandCoder {
  /** The unsigned number for the field, or why there is none. The packer checks that it fits. */
  encode(operand: Operand, slot: Slot, packer: Packer): number | string;
  /** Nothing, for a code that means nothing here. */
  decode(code: number, slot: Slot, unpacker: Unpacker): Operand | undefined;
  /** The operand that a form holds constant, and that its text therefore leaves out. */
  fixedOperand?(slot: Slot): Operand;
  /** Whether encoding would append a word to the instruction. */
  appends?(operand: Operand, slot: Slot): boolean;
}

export interface Objection {
  readonly reason: string;
  /** The index of the operand to blame, or -1. */
  readonly operand: number;
}

export type InstructionRule = (instruction: MachineInstruction) => Objection | undefined;

export interface CodecHooks {
  /** The generated interfaces `OperandSyntaxes`, `OperandCoders` and `InstructionRules`. */
  readonly syntaxes: Readonly<Record<string, OperandSyntax>>;
  readonly coders: Readonly<Record<string, OperandCoder>>;
  readonly rules: Readonly<Record<string, InstructionRule>>;
  /** Whether operands may be parted by spaces alone, and modifiers by commas. */
  readonly commasAreOptional: boolean;
  /** Whether an instruction is written in the form that fixes the most bits, rather than in its first. */
  readonly prefersSpecificForms?: boolean;
  /** Coders may depend on the opcode only through this. The disassembler shares texts within a family. */
  familyOf?(opcode: Opcode): number;
  /** Whether the name at the scanner is a register or the like, and so no symbol. */
  isReserved(scanner: Scanner): boolean;
  /** Such as `needs gfx900 or later`, for an instruction that has an encoding under each of these lists of predicates. */
  describeRequirement(conditions: readonly (readonly number[])[]): string;
}
