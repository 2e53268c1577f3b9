import {
  type Attributes,
  type GlobalValue,
  type IrFunction,
  type IrModule,
  NO_ATTRIBUTES,
  type ParseOptions,
  parseModule,
} from '@wavesmith/ir';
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
  private readonly triple: string;
  /** Thousands of functions share a few groups of attributes. */
  private readonly targets = new Map<Attributes, Target>();
  private readonly selectors = new Map<Target, (source: IrFunction) => MachineFunction>();

  constructor(
    source: SourceFile,
    private readonly options: TargetOptions & StageOptions,
  ) {
    const parsed = parseModule(source, irOptions(options));
    this.triple = options.triple ?? parsed.triple;
    this.backend = backendFor(this.triple, options);
    this.stages = new Stages(this.backend, options);
    if (this.stages.startsLate) fail('-run-pass, -start-before and -start-after need MIR, not IR');
    this.module = this.backend.prepareModule?.(parsed) ?? parsed;
    this.sources = this.module.functions.filter(isDefinedHere);
    this.target = this.fileTarget();
    if (new Set(this.targets.values()).size > 1) this.checkModes();
  }

  /** Runs all the stages that the options ask for. */
  compileFunction(source: IrFunction): MachineFunction {
    const fn = this.stages.select(() => this.select(source));
    this.stages.run(fn);
    return fn;
  }

  /** A function may choose its own features. */
  targetOf({ attributes }: Pick<IrFunction, 'attributes'>): Target {
    let target = this.targets.get(attributes);
    if (target === undefined) this.targets.set(attributes, (target = targetFor(this.triple, this.options, attributes)));
    return target;
  }

  private select(source: IrFunction): MachineFunction {
    const target = this.targetOf(source);
    if (!this.selectors.has(target)) this.selectors.set(target, this.backend.createSelector(this.module, target));
    return this.selectors.get(target)!(source);
  }

  /** That of the first function. One object file is for one processor, so the others have to agree on that. */
  private fileTarget(): Target {
    const { sources } = this;
    const target = this.targetOf(sources[0] ?? { attributes: NO_ATTRIBUTES });
    const odd = sources.find((source) => this.targetOf(source).processor !== target.processor);
    if (odd === undefined) return target;
    const message = `unsupported: '${odd.name}' is for another processor than '${sources[0].name}'; choose one with -mcpu`;
    return fail(message, this.module.source.at(odd.sourceOffset));
  }

  /** A call cannot change the mode that it runs in. */
  private checkModes(): void {
    const modes = new Map<GlobalValue, string | undefined>(
      this.sources.map((source) => [source, this.backend.modeOf?.(this.targetOf(source))]),
    );
    for (const source of this.sources) {
      const other = this.module
        .globalsUsedBy(source)
        .find((used) => modes.has(used) && modes.get(used) !== modes.get(source));
      if (other === undefined) continue;
      const message = `unsupported: '${source.name}' is for ${modes.get(source)} and uses '${other.name}', which is for ${modes.get(other)}`;
      fail(message, this.module.source.at(source.sourceOffset));
    }
  }
}

/** The layout of data is the target's, whatever the text says. */
export function irOptions(options: TargetOptions): ParseOptions {
  return { dataLayout: (named) => backendFor(options.triple ?? named, options).dataLayout };
}
