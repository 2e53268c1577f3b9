import type { MachineInstruction, Opcode, Operand } from '@wavesmith/machine';
import type { Diagnostic } from '@wavesmith/support';
import type { AsciiWriter } from '../syntax/ascii-writer';
import type { Scanner } from '../syntax/scanner';

/** Bytes that wait for the value of a Block, Symbol or Expression operand. They are written as zeros. */
export interface FixUp {
  /** From the start of the instruction, in bytes. */
  readonly offset: number;
  /** In bytes. */
  readonly size: number;
  /** A branch's field holds a distance, in the target's own measure; any other holds the value itself. */
  readonly isBranch: boolean;
  readonly operand: Operand;
}

export interface DecodedInstruction {
  readonly instruction: MachineInstruction;
  readonly size: number;
}

/** As `decode` and then `print`, but much quicker. */
export interface Disassembler {
  /** Appends the text of one instruction, and gives its size; or 0, with nothing appended. */
  disassemble(bytes: DataView, offset: number, text: AsciiWriter): number;
  /** Of the instruction that was last disassembled. */
  readonly opcode: Opcode;
}

/** Writes a Block, Symbol or Expression operand. */
export type ReferencePrinter = (operand: Operand) => string;

/** No instruction of any target is longer, in bytes. */
export const MAX_INSTRUCTION_SIZE = 32;

/**
 * One instruction as bytes and as text, on one processor. Operands are as MIR holds them, and implicit ones are
 * ignored. What cannot be encoded, printed or parsed throws a `DiagnosticError`, which only `parse` can locate.
 */
export interface InstructionCodec {
  /** Whether this processor has the instruction. */
  canEncode(opcode: Opcode): boolean;
  /** In bytes, with any literal. An instruction that cannot be encoded has the size that its descriptor declares. */
  size(instruction: MachineInstruction): number;
  /** Needs `MAX_INSTRUCTION_SIZE` bytes of room at the offset. Appends to `fixUps`, and gives the size. */
  encode(instruction: MachineInstruction, bytes: Uint8Array, offset: number, fixUps: FixUp[]): number;
  /** Nothing, when the bytes at the offset are no instruction or end too soon. */
  decode(bytes: Uint8Array, offset: number): DecodedInstruction | undefined;
  /** With no indent and no line ending. */
  print(instruction: MachineInstruction, printReference?: ReferencePrinter): string;
  readonly disassembler: Disassembler;
  /** Reads from the mnemonic to the end of the statement. What it gives can be encoded, and is not to be changed. */
  parse(scanner: Scanner, warn?: (warning: Diagnostic) => void): MachineInstruction;
}
