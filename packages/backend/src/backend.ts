import type { IrFunction, IrModule } from '@wavesmith/ir';
import type { MachineFunction, MachinePass, Target } from '@wavesmith/machine';
import type { MirDialect } from '@wavesmith/mir';

export type FileType = 'asm' | 'obj' | 'hsaco';

export interface TargetChoice {
  readonly triple: string;
  readonly processor: string | undefined;
  /** As -mattr takes them. Later ones win. */
  readonly attributes: string;
}

/** Writes one module. */
export interface ModuleWriter<T extends Target> {
  emitFunction(source: IrFunction, fn: MachineFunction<T>): void;
  finish(): string | Uint8Array;
}

/** All that the driver knows of a target. */
export interface Backend<T extends Target = Target> {
  /** The first part of its triples. */
  readonly architecture: string;
  readonly dataLayout: string;
  /** What -stop-after calls instruction selection. */
  readonly selectionName: string;
  /** The passes that follow selection, in order. */
  readonly pipeline: readonly MachinePass<T>[];
  readonly dialect: MirDialect<T>;
  /** Those of a function's `target-features` that change its code and that the user's own do not overrule. */
  knownFeatures(written: string, chosen: string): string;
  createTarget(choice: TargetChoice): T;
  /** Names what a caller and its callee must share. Functions may differ in anything else. */
  modeOf?(target: T): string;
  /** Adds what the target's run-time needs to a module, before any function is compiled. */
  prepareModule?(module: IrModule): IrModule;
  /** A function's code may depend on the internal functions that it names and that were selected before it. */
  createSelector(module: IrModule, target: T): (fn: IrFunction) => MachineFunction<T>;
  createWriter(module: IrModule, target: T, fileType: FileType): ModuleWriter<T>;
  /** Whether a function has to be written after all that it may call, since its launch provides for them too. */
  comesLast(fn: IrFunction): boolean;
}
