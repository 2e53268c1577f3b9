import type { IrModule } from '@wavesmith/ir';
import type { MachineFunction, RegisterMask, Target, VerifierRules } from '@wavesmith/machine';
import type { Fields } from './parse/fields';
import type { YamlFields } from './print/yaml';

/** The contents of a MIR file. */
export interface MirModule<T extends Target = Target> {
  /** The IR that the functions were selected from, if the file has it. */
  readonly ir: IrModule | undefined;
  readonly functions: readonly MachineFunction<T>[];
}

/** The parts of MIR that each target spells for itself. */
export interface MirDialect<T extends Target = Target> {
  readonly rules: VerifierRules<T>;
  /** Where stack objects lie, and where the constant pool and the global offset table do. */
  readonly addressSpaces: { readonly stack: number; readonly constant: number };
  /** A mask by its name, such as `csr_amdgpu`. */
  registerMask(name: string): RegisterMask | undefined;
  /** Sets `targetInfo` from `machineFunctionInfo`. */
  readInfo(fn: MachineFunction<T>, fields: Fields): void;
  writeInfo(fn: MachineFunction<T>): YamlFields;
}
