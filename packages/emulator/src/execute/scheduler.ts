// Runs the waves of a work-group in turn, each until a barrier or for a while, so that one may wait for another.
import { Fault, NO_LANE } from '../checks/fault';
import { unsettledWrites } from '../checks/races';
import { type Wave, WaveStatus } from '../state/wave';
import type { Step } from '../translate/step';
import { EmulationError, type SourceFinder, type Triple } from './error';
import type { Block, Program } from './program';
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
  /** By wave, the address of the instruction that it started last. */
  private readonly addresses: number[] = [];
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
    for (const wave of waves) this.addresses[wave.index] = wave.pc;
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
    const { program } = this;
    const { inFlight } = wave;
    const isTraced = this.options.onStep !== undefined;
    let address = this.addresses[wave.index];
    let executed = 0;
    if (wave.status === WaveStatus.Yielding) wave.status = WaveStatus.Running;
    try {
      while (wave.status === WaveStatus.Running && executed < budget) {
        const block = program.blockAt(wave.pc, wave.mode);
        const steps = this.stepsOf(block, wave);
        wave.pc = block.end;
        for (let index = 0; index < steps.length; index++) {
          const step = steps[index];
          address = step.address;
          if (inFlight.lockCount !== 0) inFlight.check(step);
          if (isTraced) this.trace(wave, step);
          else step.run(wave, step);
        }
        wave.clock += block.cycles;
        executed += steps.length;
      }
    } catch (error) {
      this.addresses[wave.index] = address;
      if (error instanceof Fault) this.raise(wave, error);
      throw error;
    }
    this.addresses[wave.index] = address;
    this.statistics.instructions += executed;
  }

  private stepsOf(block: Block, wave: Wave): readonly Step[] {
    if (!wave.environment.isChecked) return block.steps;
    const { steps, openAfter } = this.program.passageThrough(block, wave.openHazards);
    wave.openHazards = openAfter;
    return steps;
  }

  private trace(wave: Wave, step: Step): void {
    const { program, workgroup } = this;
    const { address } = step;
    const { exec, index, size } = wave;
    const changes = recordChanges(wave, program.options.counts.vector, () => step.run(wave, step));
    const [place, text] = [program.placeOf(address), program.textAt(address)];
    this.options.onStep!({ workgroup, wave: index, address, place, text, waveSize: size, exec, changes });
  }

  /** For when no wave can go on. Says whether there was a barrier to pass. */
  private passBarrier(waves: readonly Wave[]): boolean {
    const waiting = waves.find(({ status }) => status === WaveStatus.AtBarrier);
    const ended = waves.find(({ status }) => status === WaveStatus.Ended);
    if (!waiting) return false;
    if (ended) {
      const end = { role: `wave ${ended.index} ended at`, address: this.addresses[ended.index] };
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
    const position = { workgroup: this.workgroup, wave: wave.index, address: this.addresses[wave.index] };
    throw new EmulationError(fault, position, this.program, this.options.findSource);
  }
}
