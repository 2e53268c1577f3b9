import { type IrFunction, type IrModule, NO_ATTRIBUTES, type ParseOptions, parseModule } from '@wavesmith/ir';
import type { MachineFunction, Target } from '@wavesmith/machine';
import { isDefinedHere } from '@wavesmith/mc/emit/symbols';
import { fail, type SourceFile } from '@wavesmith/support';
import type { Backend } from './backend';
import { type StageOptions, Stages } from './stages';
import { backendFor, targetFor, type TargetOptions } from './targets';

/** One module of IR, ready to have its functions compiled one at a time. */
export class Compilation {
  readonly module: IrModule;
  readonly backend: Backend;
  readonly stages: Stages;
  readonly target: Target;
  /** The functions that it defines, in the order of the text. */
  readonly sources: readonly IrFunction[];
  private readonly select: (source: IrFunction) => MachineFunction;

  constructor(source: SourceFile, options: TargetOptions & StageOptions) {
    const parsed = parseModule(source, irOptions(options));
    const triple = options.triple ?? parsed.triple;
    this.backend = backendFor(triple, options);
    this.stages = new Stages(this.backend, options);
    if (this.stages.startsLate) fail('-run-pass, -start-before and -start-after need MIR, not IR');
    this.module = this.backend.prepareModule?.(parsed) ?? parsed;
    this.sources = this.module.functions.filter(isDefinedHere);
    this.target = this.commonTarget(triple, options);
    this.select = this.backend.createSelector(this.module, this.target);
  }

  /** Runs all the stages that the options ask for. */
  compileFunction(source: IrFunction): MachineFunction {
    const fn = this.stages.select(() => this.select(source));
    this.stages.run(fn);
    return fn;
  }

  /** One object file is for one processor, so its functions have to agree. */
  private commonTarget(triple: string, options: TargetOptions): Target {
    const { sources } = this;
    // Thousands of functions share a few groups of attributes.
    const examples = [...new Map(sources.map((source) => [source.attributes, source])).values()];
    const targetOf = ({ attributes }: IrFunction): Target => targetFor(triple, options, attributes);
    const target = targetFor(triple, options, sources[0]?.attributes ?? NO_ATTRIBUTES);
    if (examples.every((source) => targetOf(source) === target)) return target;
    const odd = sources.find((source) => targetOf(source) !== target)!;
    const message = `unsupported: '${odd.name}' is for another processor or mode than '${sources[0].name}'; choose one with -mcpu and -mattr`;
    return fail(message, this.module.source.at(odd.sourceOffset));
  }
}

/** The layout of data is the target's, whatever the text says. */
export function irOptions(options: TargetOptions): ParseOptions {
  return { dataLayout: (named) => backendFor(options.triple ?? named, options).dataLayout };
}
