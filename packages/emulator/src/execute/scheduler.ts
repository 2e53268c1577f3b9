// Runs the waves of a work-group in turn, each until a barrier or for a while, so that one may wait for another.
import { Fault, NO_LANE } from '../checks/fault';
import { unsettledWrites } from '../checks/races';
import { type Wave, WaveStatus } from '../state/wave';
import type { Step } from '../translate/step';
import { EmulationError, type SourceFinder, type Triple } from './error';
import { type Passage, runStep } from './passage';
import type { Program } from './program';
import { recordChanges, type TraceEntry } from './trace';

/** What kernels and shaders have in common. */
export interface RunOptions {
  /** Turns off the checks for missing waits and hazards. */
  readonly unchecked?: boolean;
  /** The most instructions that the waves of one work-group may execute between them. */
  readonly maxSteps?: number;
  /** Called after each instruction. */
  readonly onStep?: (entry: TraceEntry) => void;
  /** Called now and then during a long run, with how many work-groups there are in all. */
  readonly onProgress?: (statistics: Statistics, workgroupCount: number) => void;
  /** Lets an error point at a line of assembly. */
  readonly findSource?: SourceFinder;
}

export interface Statistics {
  /** Executed, summed over waves. */
  instructions: number;
  /** Estimated, summed over waves, for each as if it had its SIMD to itself. */
  cycles: number;
  /** Those that have finished. */
  workgroups: number;
  waves: number;
}

export const DEFAULT_MAX_STEPS = 100_000_000;

/** In instructions. */
const TIME_SLICE = 1 << 14;
const PROGRESS_INTERVAL = 1 << 20;

export class Scheduler {
  readonly statistics: Statistics = { instructions: 0, cycles: 0, workgroups: 0, waves: 0 };
  private workgroup: Triple = [0, 0, 0];
  private nextProgress = PROGRESS_INTERVAL;

  constructor(
    private readonly program: Program,
    private readonly options: RunOptions,
    private readonly workgroupCount = 1,
  ) {}

  /** Until all have ended. */
  run(waves: readonly Wave[], workgroup: Triple): void {
    const { statistics, options } = this;
    const { maxSteps = DEFAULT_MAX_STEPS } = options;
    const limit = statistics.instructions + maxSteps;
    this.workgroup = workgroup;
    waves[0].environment.unsettled = [];
    do {
      for (const wave of waves) {
        this.runSlice(wave, Math.min(TIME_SLICE, limit + 1 - statistics.instructions));
        if (statistics.instructions > limit)
          this.raise(wave, new Fault('step-limit', `the work-group ran past its limit of ${maxSteps} steps`));
      }
      this.reportProgress();
    } while (waves.some(({ status }) => status < WaveStatus.AtBarrier) || this.passBarrier(waves));
    for (const { clock } of waves) statistics.cycles += clock;
    statistics.waves += waves.length;
    statistics.workgroups++;
  }

  private runSlice(wave: Wave, budget: number): void {
    const isTraced = this.options.onStep !== undefined;
    let executed = 0;
    if (wave.status === WaveStatus.Yielding) wave.status = WaveStatus.Running;
    try {
      for (let passage: Passage | undefined; wave.status === WaveStatus.Running && executed < budget;) {
        passage = this.program.passageFor(wave, passage);
        wave.pc = passage.block.end;
        wave.openHazards = passage.openAfter;
        if (isTraced) for (const step of passage.steps) this.trace(wave, step);
        else passage.run(wave);
        wave.clock += passage.block.cycles;
        executed += passage.steps.length;
      }
    } catch (error) {
      if (error instanceof Fault) this.raise(wave, error);
      throw error;
    }
    this.statistics.instructions += executed;
  }

  private trace(wave: Wave, step: Step): void {
    const { program, workgroup } = this;
    const { address } = step;
    const { exec, index, size } = wave;
    const changes = recordChanges(wave, program.options.counts.vector, () => runStep(wave, step));
    const [place, text] = [program.placeOf(address), program.textAt(address)];
    this.options.onStep!({ workgroup, wave: index, address, place, text, waveSize: size, exec, changes });
  }

  /** For when no wave can go on. Says whether there was a barrier to pass. */
  private passBarrier(waves: readonly Wave[]): boolean {
    const waiting = waves.find(({ status }) => status === WaveStatus.AtBarrier);
    const ended = waves.find(({ status }) => status === WaveStatus.Ended);
    if (!waiting) return false;
    if (ended) {
      const end = { role: `wave ${ended.index} ended at`, address: ended.address };
      this.raise(waiting, new Fault('barrier', `wave ${ended.index} never reaches this barrier`, NO_LANE, end));
    }
    const { environment } = waiting;
    if (environment.isChecked && waves.length > 1) environment.unsettled = unsettledWrites(waves, environment);
    for (const wave of waves) wave.status = WaveStatus.Running;
    return true;
  }

  private reportProgress(): void {
    if (this.statistics.instructions < this.nextProgress) return;
    this.nextProgress = this.statistics.instructions + PROGRESS_INTERVAL;
    this.options.onProgress?.(this.statistics, this.workgroupCount);
  }

  private raise(wave: Wave, fault: Fault): never {
    const position = { workgroup: this.workgroup, wave: wave.index, address: wave.address };
    throw new EmulationError(fault, position, this.program, this.options.findSource);
  }
}
