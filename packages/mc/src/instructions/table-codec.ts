import { type MachineInstruction, type Opcode, type Operand, OperandKind, type Target } from '@wavesmith/machine';
import { type Diagnostic, fail } from '@wavesmith/support';
import { viewOf } from '../elf/bytes';
import { expressionOf } from '../syntax/expression';
import { printExpression } from '../syntax/print-expression';
import type { Scanner } from '../syntax/scanner';
import { Catalog } from './catalog';
import type { DecodedInstruction, Disassembler, FixUp, InstructionCodec, ReferencePrinter } from './codec';
import { type Form, printPiece } from './form';
import type { CodecHooks } from './hooks';
import { APPENDED_SIZE, Packer } from './packer';
import { InstructionParser } from './parser';
import type { EncodingTables } from './tables';
import { Transcriber } from './transcriber';
import { Unpacker } from './unpacker';

/** The codec of any target, driven by its generated tables. */
export class TableCodec implements InstructionCodec {
  readonly catalog: Catalog;
  private readonly packer = new Packer();
  private readonly parser: InstructionParser;
  private decoder: Unpacker | undefined = undefined;
  private transcriber: Transcriber | undefined = undefined;

  constructor(target: Target, tables: EncodingTables, hooks: CodecHooks) {
    this.catalog = new Catalog(target, tables, hooks);
    this.parser = new InstructionParser(this.catalog);
  }

  canEncode(opcode: Opcode): boolean {
    return this.catalog.formsOf(opcode).length > 0;
  }

  size(instruction: MachineInstruction): number {
    if (!this.canEncode(instruction.opcode)) return instruction.descriptor.size;
    const { slots, shape } = this.formOf(instruction);
    const appends = slots.some((slot) => slot.isCoded && slot.coder.appends?.(instruction.operands[slot.index], slot));
    return shape.size + (appends ? APPENDED_SIZE : 0);
  }

  encode(instruction: MachineInstruction, bytes: Uint8Array, offset: number, fixUps: FixUp[]): number {
    const { descriptor, operands } = instruction;
    const parsed = this.parser.packer;
    if (parsed.operands === operands && parsed.form === this.catalog.formsOf(descriptor.opcode)[0])
      return parsed.write(bytes, offset, fixUps);
    const objection = this.packer.pack(this.formOf(instruction), operands);
    if (objection) {
      fail(`cannot encode $${descriptor.operands[objection.operand].name} of ${descriptor.name}: ${objection.reason}`);
    }
    return this.packer.write(bytes, offset, fixUps);
  }

  decode(bytes: Uint8Array, offset: number): DecodedInstruction | undefined {
    return this.unpacker.decode(viewOf(bytes), offset);
  }

  print(instruction: MachineInstruction, printReference: ReferencePrinter = printExpressionOperand): string {
    const { operands } = instruction;
    const form = this.formOf(instruction);
    const context = { form, operands, printReference };
    let text = form.mnemonic;
    for (const piece of form.layout.pieces) text += printPiece(piece, context);
    return text;
  }

  get disassembler(): Disassembler {
    return (this.transcriber ??= new Transcriber(this.unpacker, this, this.catalog.hooks));
  }

  parse(scanner: Scanner, warn?: (warning: Diagnostic) => void): MachineInstruction {
    return this.parser.parse(scanner, warn);
  }

  private get unpacker(): Unpacker {
    return (this.decoder ??= new Unpacker(this.catalog));
  }

  /** Of several, the first that holds the operands. */
  private formOf({ opcode, descriptor, operands }: MachineInstruction): Form {
    const forms = this.catalog.formsOf(opcode);
    if (forms.length === 0) fail(`${descriptor.name} has no encoding on ${this.catalog.target.processor}`);
    if (operands.length < descriptor.operands.length) fail(`${descriptor.name} has too few operands`);
    return (forms.length > 1 && forms.find((form) => !this.packer.pack(form, operands))) || forms[0];
  }
}

function printExpressionOperand(operand: Operand): string {
  if (operand.kind !== OperandKind.Expression) fail('a block or a symbol can be printed only as part of a function');
  return printExpression(expressionOf(operand));
}
