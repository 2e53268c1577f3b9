import type { MachineFunction, MachinePass } from '@wavesmith/machine';
import { printFunction, verify } from '@wavesmith/mir';
import { didYouMean, fail } from '@wavesmith/support';
import type { Backend } from './backend';

/** Which passes run, and what is checked and shown after each. The names are llc's flags. */
export interface StageOptions {
  /** Just these, in this order, in place of the pipeline. `none` is no pass. */
  readonly runPass?: readonly string[];
  readonly startBefore?: string;
  readonly startAfter?: string;
  readonly stopBefore?: string;
  readonly stopAfter?: string;
  readonly verifyMachineinstrs?: boolean;
  /** Receives a function's MIR after each stage. */
  readonly onStage?: (stage: string, mir: string) => void;
  /** Receives the milliseconds that each stage took for each function. */
  readonly onTime?: (stage: string, milliseconds: number) => void;
}

/** The part of a pipeline that the options ask for. */
export class Stages {
  /** Whether it runs to the end, so that the result is code rather than MIR. */
  readonly isComplete: boolean;
  private readonly passes: readonly MachinePass[];

  constructor(
    private readonly backend: Backend,
    private readonly options: StageOptions,
  ) {
    const { runPass, startBefore, startAfter, stopBefore, stopAfter } = options;
    const { pipeline } = backend;
    this.isComplete = (runPass ?? stopBefore ?? stopAfter) === undefined;
    if (runPass && (startBefore ?? startAfter ?? stopBefore ?? stopAfter))
      fail('-run-pass cannot go with -start or -stop flags');
    const start = this.boundary('start', startBefore, startAfter) ?? 0;
    const stop = this.boundary('stop', stopBefore, stopAfter) ?? pipeline.length;
    if (stop < start) fail('the pass to stop at comes before the pass to start at');
    const named = (name: string): MachinePass =>
      pipeline[this.positionOf(name)] ?? fail(`'${name}' works on IR, and cannot run alone`);
    this.passes = runPass?.filter((name) => name !== 'none').map(named) ?? pipeline.slice(start, stop);
  }

  /** Whether it skips the start of the pipeline, and so needs MIR. */
  get startsLate(): boolean {
    const { runPass, startBefore, startAfter } = this.options;
    return (runPass ?? startBefore ?? startAfter) !== undefined;
  }

  select(selection: () => MachineFunction): MachineFunction {
    const fn = this.timed(this.backend.selectionName, selection);
    this.inspect(fn, this.backend.selectionName);
    return fn;
  }

  run(fn: MachineFunction): void {
    for (const pass of this.passes) {
      const missing = pass.requires?.find((property) => !fn.properties.has(property));
      if (missing)
        fail(
          `${pass.name} needs the property '${missing}', which '${fn.name}' lacks`,
          fn.source?.at(Math.max(0, fn.blocks[0].sourceOffset)),
        );
      this.timed(pass.name, () => pass.run(fn));
      pass.clears?.forEach((property) => fn.properties.delete(property));
      pass.establishes?.forEach((property) => fn.properties.add(property));
      this.inspect(fn, pass.name);
    }
  }

  timed<Result>(stage: string, action: () => Result): Result {
    const { onTime } = this.options;
    if (onTime === undefined) return action();
    const start = performance.now();
    const result = action();
    onTime(stage, performance.now() - start);
    return result;
  }

  private inspect(fn: MachineFunction, stage: string): void {
    const { dialect } = this.backend;
    this.options.onStage?.(stage, printFunction(fn, dialect));
    if (this.options.verifyMachineinstrs) verify(fn, dialect.rules, `after ${stage}`);
  }

  private boundary(flag: string, before: string | undefined, after: string | undefined): number | undefined {
    if (before !== undefined && after !== undefined) fail(`-${flag}-before and -${flag}-after cannot go together`);
    if (after !== undefined) return this.positionOf(after) + 1;
    if (before === undefined) return undefined;
    const position = this.positionOf(before);
    return position < 0 && flag === 'stop' ? fail(`there is no MIR before ${before}`) : Math.max(0, position);
  }

  /** Selection is at -1. LLVM's last step of selection goes by `finalize-isel`. */
  private positionOf(name: string): number {
    const names = [this.backend.selectionName, ...this.backend.pipeline.map((pass) => pass.name)];
    if (name === 'finalize-isel') return -1;
    return names.includes(name) ? names.indexOf(name) - 1 : fail(`unknown pass '${name}'${didYouMean(name, names)}`);
  }
}
