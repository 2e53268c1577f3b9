import type { Operand } from '../code/operand';
import type { InstructionTable } from './instructions';
import type { PhysicalRegister, RegisterTable } from './registers';

/** One processor with one set of features: what `-mtriple`, `-mcpu` and `-mattr` choose together. */
export interface Target {
  readonly triple: string;
  readonly processor: string;
  readonly instructions: InstructionTable;
  readonly registers: RegisterTable;
  /** Takes a member of the generated `Feature` enum. */
  has(feature: number): boolean;
  /** Takes a member of the generated `Predicate` enum: a declared condition on features. */
  satisfies(predicate: number): boolean;
  /** The register that a descriptor's implicit one means here: a processor may use only part of it. */
  implicitRegister(declared: PhysicalRegister): PhysicalRegister;
  /** For a register that most instructions read, one operand for them all. */
  sharedUse?(declared: PhysicalRegister): Operand | undefined;
}
