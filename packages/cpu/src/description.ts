// The records of core/Cpu.td, as the generator writes them. That file says what each field means.
import type { InstructionTable, Opcode, PhysicalRegister, RegisterTable, Target } from '@wavesmith/machine';
import type { CostModel } from '@wavesmith/machine/description/costs';
import type {
  FeatureDescriptor,
  PredicateDescriptor,
  ProcessorDescriptor,
} from '@wavesmith/machine/description/features';
import type { EncodingTables } from '@wavesmith/mc/instructions/index';
import type { Operation, OperationTable } from '@wavesmith/passes/dataflow/operations';
import type { PatternTable } from '@wavesmith/passes/patterns/pattern-set';
import type { patternHooks } from './selection/pattern-hooks';

export interface ImmediateType {
  readonly width: number;
  readonly isSigned: boolean;
  readonly lowZeros: number;
  readonly isDistance: boolean;
  readonly names: readonly string[];
}

export interface OperandRelocation {
  readonly name: string;
  readonly type: number;
  readonly operandType: number;
  readonly specifier: string;
  readonly bias: number;
  readonly shift: number;
}

/** `part` is an index into the relocations. */
export type StepOperand =
  | { readonly input: number; readonly part?: number }
  | { readonly value: number }
  | { readonly register: PhysicalRegister }
  | { readonly isEnd: true };

export type Sequence = readonly { readonly opcode: Opcode; readonly operands: readonly StepOperand[] }[];

export type SequenceName =
  'move' | 'load' | 'store' | 'addSmall' | 'addLarge' | 'jump' | 'call' | 'callIndirect' | 'return' | 'nop';

export interface RuntimeFunction {
  readonly name: string;
  readonly op: Operation;
  /** Of the result, and then of each input. */
  readonly widths: readonly number[];
  readonly requires: readonly number[];
}

export interface CpuDescription {
  readonly architecture: string;
  readonly dataLayout: string;
  readonly features: readonly FeatureDescriptor[];
  readonly predicates: readonly PredicateDescriptor[];
  readonly processors: readonly ProcessorDescriptor[];

  readonly registers: RegisterTable;
  readonly registerClass: number;
  readonly stackPointer: PhysicalRegister;
  readonly framePointer: PhysicalRegister;
  readonly returnAddress: PhysicalRegister;
  readonly scratch: PhysicalRegister;
  readonly zero: PhysicalRegister | undefined;
  readonly reserved: readonly PhysicalRegister[];
  readonly convention: {
    readonly arguments: readonly PhysicalRegister[];
    readonly results: readonly PhysicalRegister[];
    readonly preserved: readonly PhysicalRegister[];
    readonly stackAlignment: number;
  };

  readonly instructions: InstructionTable;
  readonly costsFor: (target: Target) => CostModel;
  readonly sequences: Readonly<Record<SequenceName, Sequence>>;
  readonly expansions: ReadonlyMap<Opcode, Sequence>;
  readonly oppositeBranches: readonly (readonly Opcode[])[];

  readonly operations: OperationTable;
  readonly rewriteTable: (hooks: typeof patternHooks) => PatternTable;
  readonly patternTable: (hooks: typeof patternHooks) => PatternTable;
  readonly runtimeFunctions: readonly RuntimeFunction[];

  readonly encodingTables: EncodingTables;
  /** By operand type. */
  readonly immediates: ReadonlyMap<number, ImmediateType>;
  readonly baseTypes: readonly number[];
  readonly lowWordTypes: readonly number[];
  readonly otherRegisterNames: readonly (readonly [string, PhysicalRegister])[];
  readonly relocations: readonly OperandRelocation[];
  readonly dataRelocations: readonly { readonly name: string; readonly type: number; readonly size: number }[];
  readonly elfMachine: number;
  readonly elfFlags: number;
  readonly comment: string;
  readonly prelude: string;
}
