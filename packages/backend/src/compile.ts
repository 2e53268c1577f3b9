import { type IrFunction, type IrModule, NO_ATTRIBUTES, type ParseOptions, parseModule } from '@wavesmith/ir';
import type { MachineFunction, Target } from '@wavesmith/machine';
import { isDefinedHere } from '@wavesmith/mc/emit/symbols';
import { printEmbeddedIr, printFunction } from '@wavesmith/mir';
import { fail, SourceFile } from '@wavesmith/support';
import type { Backend, FileType } from './backend';
import { type StageOptions, Stages } from './stages';
import { backendFor, targetFor, type TargetOptions } from './targets';

export interface CompileOptions extends TargetOptions, StageOptions {
  /** Assembly unless given. A pipeline that stops early gives MIR instead. */
  readonly fileType?: FileType;
}

/** Compiles textual LLVM IR. A mistake in it, or something unsupported, throws a `DiagnosticError`. */
export function compile(ir: string | SourceFile, options: CompileOptions & { fileType: 'obj' | 'hsaco' }): Uint8Array;
export function compile(ir: string | SourceFile, options?: CompileOptions & { fileType?: 'asm' }): string;
export function compile(ir: string | SourceFile, options?: CompileOptions): string | Uint8Array;
export function compile(ir: string | SourceFile, options: CompileOptions = {}): string | Uint8Array {
  const module = parseModule(typeof ir === 'string' ? new SourceFile('<ir>', ir) : ir, irOptions(options));
  const triple = options.triple ?? module.triple;
  const backend = backendFor(triple);
  const stages = new Stages(backend, options);
  if (stages.startsLate) fail('-run-pass, -start-before and -start-after need MIR, not IR');

  const sources = module.functions.filter(isDefinedHere);
  const target = commonTarget(module, sources, triple, options);
  const select = backend.createSelector(module, target);
  const finish = (source: IrFunction): MachineFunction => {
    const fn = stages.select(() => select(source));
    stages.run(fn);
    return fn;
  };
  if (stages.isComplete) return write(backend, stages, module, target, options, sources, finish);
  return (
    printEmbeddedIr(module) + sources.map((source) => printFunction(finish(source), backend.dialect, module)).join('')
  );
}

/** The layout of data is the target's, whatever the text says. */
export function irOptions({ triple }: TargetOptions): ParseOptions {
  return { dataLayout: (named) => backendFor(triple ?? named).dataLayout };
}

/** Writes each function as soon as it is finished, so that only one is in memory. */
export function write(
  backend: Backend,
  stages: Stages,
  module: IrModule,
  target: Target,
  { fileType = 'asm' }: CompileOptions,
  sources: readonly IrFunction[],
  finish: (source: IrFunction) => MachineFunction,
): string | Uint8Array {
  const writer = backend.createWriter(module, target, fileType);
  for (const source of sources.toSorted(
    (first, second) => Number(backend.comesLast(first)) - Number(backend.comesLast(second)),
  )) {
    const fn = finish(source);
    stages.timed('emit', () => writer.emitFunction(source, fn));
  }
  return stages.timed('emit', () => writer.finish());
}

/** One object file is for one processor, so its functions have to agree. */
function commonTarget(
  module: IrModule,
  sources: readonly IrFunction[],
  triple: string,
  options: TargetOptions,
): Target {
  const chosen = sources.map((source) => targetFor(triple, options, source.attributes));
  const odd = chosen.findIndex((target) => target !== chosen[0]);
  if (odd < 0) return chosen[0] ?? targetFor(triple, options, NO_ATTRIBUTES);
  const message = `unsupported: '${sources[odd].name}' is for another processor or mode than '${sources[0].name}'; choose one with -mcpu and -mattr`;
  return fail(message, module.source.at(sources[odd].sourceOffset));
}
