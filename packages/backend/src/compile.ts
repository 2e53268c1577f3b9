import { printEmbeddedIr, printFunction } from '@wavesmith/mir';
import { SourceFile } from '@wavesmith/support';
import type { FileType } from './backend';
import { orderCalls } from './call-order';
import { Compilation } from './compilation';
import type { StageOptions } from './stages';
import type { TargetOptions } from './targets';
import type { HelperThread } from './threads/helper';
import { brief, Team } from './threads/team';
import { write } from './write';

export interface CompileOptions extends TargetOptions, StageOptions {
  /** Assembly unless given. A pipeline that stops early gives MIR instead. */
  readonly fileType?: FileType;
  /**
   * Fresh threads to share the functions with. They change no byte.
   * They go unused when stages are watched or cut, or with a `description`.
   */
  readonly helpers?: readonly HelperThread[];
}

/** Compiles textual LLVM IR. A mistake in it, or something unsupported, throws a `DiagnosticError`. */
export function compile(ir: string | SourceFile, options: CompileOptions & { fileType: 'obj' | 'hsaco' }): Uint8Array;
export function compile(ir: string | SourceFile, options?: CompileOptions & { fileType?: 'asm' }): string;
export function compile(ir: string | SourceFile, options?: CompileOptions): string | Uint8Array;
export function compile(ir: string | SourceFile, options: CompileOptions = {}): string | Uint8Array {
  const source = typeof ir === 'string' ? new SourceFile('<ir>', ir) : ir;
  const { onStage, onTime, stopBefore, stopAfter, description } = options;
  const helpers = (onStage ?? onTime ?? stopBefore ?? stopAfter ?? description) ? [] : (options.helpers ?? []);
  brief(helpers, source, options);

  const compilation = new Compilation(source, options);
  const { module, backend, stages, sources } = compilation;
  if (!stages.isComplete) {
    const functions = sources.map((each) => printFunction(compilation.compileFunction(each), backend.dialect, module));
    return printEmbeddedIr(module) + functions.join('');
  }
  const order = orderCalls(module, sources);
  const team = helpers.length > 0 ? new Team(compilation, order, helpers) : undefined;
  return write(
    compilation,
    options.fileType,
    order.functions,
    (each, at) => team?.take(at) ?? compilation.compileFunction(each),
  );
}
