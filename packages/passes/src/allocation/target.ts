import type { MachineFunction, MachineInstruction, Operand, PhysicalRegister, Target } from '@wavesmith/machine';
import type { Hints } from './hints';
import type { RegisterFile } from './register-file';

/** What the analysis of live intervals asks of a target. */
export interface RegisterModel {
  /** The width of the smallest register that is allocated by itself: a word. Each word is one register unit. */
  readonly wordBits: number;
  /** Whether most instructions read a register that is never allocated, so that nothing moves across a write of it. */
  isMode(register: PhysicalRegister): boolean;
}

/** What the passes from SSA to physical registers ask of a target. */
export interface AllocationTarget<T extends Target = Target> extends RegisterModel {
  /** The banks, in the order in which they are allocated. A bank's spill code may need the later ones. */
  readonly banks: readonly number[];

  /** The registers that a function may use. Asked once the earlier banks are done. */
  registerFile(fn: MachineFunction<T>, bank: number): RegisterFile;
  /** Offers the registers, beyond those of copies, that would make an instruction cheaper. */
  suggestRegisters(fn: MachineFunction<T>, instruction: MachineInstruction, hints: Hints): void;

  /** Whether a write of this register matters only if code reads it, as for condition codes. */
  isTemporary(register: PhysicalRegister): boolean;
  /** Whether an instruction has to run before any copy that a phi leaves in its block. */
  isBlockPrologue(instruction: MachineInstruction): boolean;
  /** Whether a later pass has to find a copy wherever there was a phi. */
  tracesPhiCopies?(fn: MachineFunction<T>): boolean;
  /** A copy that can stand among terminators, for a value that one of them defines. */
  terminatorCopy(fn: MachineFunction<T>, destination: Operand, source: Operand): MachineInstruction;
  isTerminatorCopy(instruction: MachineInstruction): boolean;
  /** Whether a value reloaded into this bank before the instruction is of no use after it. */
  invalidatesReloads(instruction: MachineInstruction, bank: number): boolean;
  /** How many instructions before its reader a reload had best stand. */
  reloadLead?(bank: number): number;

  /** Gives the frame index of a new slot for one word. */
  createSpillSlot(fn: MachineFunction<T>, bank: number): number;
  storeToSlot(fn: MachineFunction<T>, bank: number, word: Operand, slot: number): MachineInstruction;
  loadFromSlot(fn: MachineFunction<T>, bank: number, word: Operand, slot: number): MachineInstruction;
}
