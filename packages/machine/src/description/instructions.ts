import type { PhysicalRegister, RegisterClass } from './registers';

/** An instruction's number: a member of a target's generated `Opcode` enum. */
export type Opcode = number;

/** The opcodes that every target has, under these numbers. */
export enum GenericOpcode {
  PHI,
  INLINEASM,
  KILL,
  IMPLICIT_DEF,
  INSERT_SUBREG,
  EXTRACT_SUBREG,
  SUBREG_TO_REG,
  REG_SEQUENCE,
  COPY,
  BUNDLE,
  DBG_VALUE,
  DBG_VALUE_LIST,
  DBG_INSTR_REF,
  DBG_PHI,
  DBG_LABEL,
  CFI_INSTRUCTION,
  EH_LABEL,
}

/** The bit fields of the `Instruction` class that shared code asks about, under the same names. */
export enum InstructionFlag {
  isPseudo = 1 << 0,
  /** Emits no bytes. */
  isMeta = 1 << 1,
  isBranch = 1 << 2,
  isIndirectBranch = 1 << 3,
  isTerminator = 1 << 4,
  /** Control never falls through. */
  isBarrier = 1 << 5,
  isReturn = 1 << 6,
  isCall = 1 << 7,
  mayLoad = 1 << 8,
  mayStore = 1 << 9,
  hasSideEffects = 1 << 10,
  isConvergent = 1 << 11,
  isCommutable = 1 << 12,
  isCompare = 1 << 13,
  isMoveImm = 1 << 14,
  isReMaterializable = 1 << 15,
  isAsCheapAsAMove = 1 << 16,
  mayRaiseFPException = 1 << 17,
  isVariadic = 1 << 18,
}

export interface OperandDescriptor {
  readonly name: string;
  /** Which `Operand`, `RegisterOperand` or `RegisterClass` record it has: a member of the generated `OperandType`. */
  readonly type: number;
  /** The registers that it takes, if it takes any. */
  readonly registerClass: RegisterClass | undefined;
  readonly takesImmediate: boolean;
  /** For an input that must share an output's register, the index of that output; otherwise -1. */
  readonly tiedTo: number;
  /** An output that is written before all inputs are read. */
  readonly isEarlyClobber: boolean;
}

export interface InstructionDescriptor {
  readonly opcode: Opcode;
  readonly name: string;
  /** The explicit operands, outputs first. */
  readonly operands: readonly OperandDescriptor[];
  readonly outputCount: number;
  /** A set of `InstructionFlag`. */
  readonly flags: number;
  /** In bytes, not counting what the operands add, such as a literal. */
  readonly size: number;
  readonly implicitUses: readonly PhysicalRegister[];
  readonly implicitDefs: readonly PhysicalRegister[];
}

/** A target's instructions. Descriptors are decoded on first use, so start-up does not grow with the table. */
export interface InstructionTable {
  readonly count: number;
  get(opcode: Opcode): InstructionDescriptor;
  find(name: string): Opcode | undefined;
  names(): Iterable<string>;
  /** Where the operand of a name (a member of the generated `OperandName`) stands, or -1. */
  operandIndex(opcode: Opcode, name: number): number;
}
