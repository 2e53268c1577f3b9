import type { MachineInstruction, Operand } from '@wavesmith/machine';
import type { RelocationKind } from './elf/relocations';
import type { InstructionCodec } from './instructions/codec';
import type { Expression } from './syntax/expression';
import type { Punctuation } from './syntax/scanner';
import type { ExpressionFunction } from './syntax/scope';

/** What the assembler, the streamers and the disassembler need to know of a target. */
export interface AssemblyTarget {
  readonly codec: InstructionCodec;
  readonly punctuation: Punctuation;
  readonly functions: readonly ExpressionFunction[];
  readonly relocations: readonly RelocationKind[];
  /** Whether an object has `.rel` sections rather than `.rela`. */
  readonly storesAddendsInFields?: boolean;
  /** The instruction that pads code. Its size is also the least that an instruction is aligned to. */
  readonly nop: Uint8Array;
  /** A distance that the hardware gets wrong for this branch. A no-op after the branch then lengthens it. */
  forbiddenBranchDistance?(branch: MachineInstruction): number | undefined;
  /** Where a field is not plain bytes: how an operand with this specifier is stored, counting from its instruction. */
  fieldOf?(instruction: MachineInstruction, operand: Operand, specifier: string): RelocationKind;
  /** Whether a relocation names even a local label, rather than the start of its section. */
  readonly relocatesAgainstLabels?: boolean;
  /** For a target that does not write `symbol@specifier`. */
  printOperand?(expression: Expression): string;
  /** The specifier that a symbol of this name has even when none is written. */
  impliedSpecifier?(symbol: string): string | undefined;
  /** Whether this value, with no specifier and in an instruction that is no branch, means a distance from its field. */
  isRelativeOperand(expression: Expression): boolean;
}
