import type { Wave } from '../state/wave';
import { fuse, isFusible } from '../translate/fuse';
import { Step } from '../translate/step';
import type { Block } from './program';

/** After this many runs, a passage is worth code of its own. */
const HOT = 400;
/** Optimizing the code of a longer one would take more time than it saves. */
const LONGEST_UNROLLED = 64;
/** Fusing makes code for each instruction rather than for each kind, so it has to wait longer to pay. */
const HOT_ENOUGH_TO_FUSE = 1000;
/** The engine inlines only so much into one function. */
const [FEWEST_FUSED, MOST_FUSED] = [3, 64];

/** A block as it runs after certain hazards were left open. */
export class Passage {
  /** Those that followed it last, which saves looking them up. */
  fallThrough: Passage | undefined = undefined;
  jump: Passage | undefined = undefined;
  private runs = 0;
  /** They do what `steps` do. */
  private quickSteps: readonly Step[];
  private unrolled: ((wave: Wave) => void) | undefined = undefined;

  constructor(
    readonly block: Block,
    /** The block's steps, with a fault in the place of one that meets a hazard. */
    readonly steps: readonly Step[],
    /** The number of the set of hazards that it leaves open. */
    readonly openAfter: number,
  ) {
    this.quickSteps = steps;
  }

  run(wave: Wave): void {
    const { quickSteps, unrolled } = this;
    if (unrolled) unrolled(wave);
    else for (let index = 0; index < quickSteps.length; index++) runStep(wave, quickSteps[index]);
    if (this.runs <= HOT_ENOUGH_TO_FUSE) this.warmUp();
  }

  private warmUp(): void {
    const { length } = this.quickSteps;
    if (++this.runs === HOT_ENOUGH_TO_FUSE) this.quickSteps = fuseRuns(this.steps);
    const isDue = this.runs === HOT || this.quickSteps.length < length;
    if (isDue && this.quickSteps.length <= LONGEST_UNROLLED) this.unrolled = unroll(this.quickSteps);
  }
}

function fuseRuns(steps: readonly Step[]): Step[] {
  const fused: Step[] = [];
  for (let start = 0, end = 0; start < steps.length; start = end) {
    while (end < steps.length && end - start < MOST_FUSED && isFusible(steps[end].run)) end++;
    if (end - start >= FEWEST_FUSED) fused.push(fusedStep(steps.slice(start, end)));
    else fused.push(...steps.slice(start, (end = Math.max(end, start + 1))));
  }
  return fused;
}

/** While one of their registers may be pending, they run one by one, each with its check. */
function fusedStep(steps: readonly Step[]): Step {
  const runAll = fuse(steps.map(({ run }) => run));
  const cellBits = steps.reduce((bits, step) => bits | step.cellBits, 0);
  const run = (wave: Wave): void => {
    if (wave.inFlight.lockedBits & cellBits) for (const step of steps) runStep(wave, step);
    else runAll(wave);
  };
  return new Step(steps.at(-1)!.address, run, { reads: [], writes: [] });
}

export function runStep(wave: Wave, step: Step): void {
  wave.address = step.address;
  if (wave.inFlight.lockedBits & step.cellBits) wave.inFlight.check(step);
  step.run(wave, step);
}

let unrolledCount = 0;

/** `runStep` for each in turn, with a call of its own, whose one target the engine calls directly or inlines. */
function unroll(steps: readonly Step[]): (wave: Wave) => void {
  const text = [
    ...steps.map((_, n) => `const step${n} = steps[${n}], run${n} = step${n}.run;`),
    // Equal texts would share what the engine learns of their calls.
    `return function passage${unrolledCount++}(wave) { const { inFlight } = wave;`,
    ...steps.map(
      ({ address, cellBits }, n) =>
        `wave.address = ${address}; if (inFlight.lockedBits & ${cellBits}) inFlight.check(step${n}); run${n}(wave, step${n});`,
    ),
    '};',
  ];
  return new Function('steps', text.join('\n'))(steps) as (wave: Wave) => void;
}
