import type { Wave } from '../state/wave';
import type { Step } from '../translate/step';
import type { Block } from './program';

/** After this many runs, a passage is worth code of its own. */
const HOT = 400;
/** Optimizing the code of a longer one would take more time than it saves. */
const LONGEST_UNROLLED = 64;

/** A block as it runs after certain hazards were left open. */
export class Passage {
  /** Those that followed it last, which saves looking them up. */
  fallThrough: Passage | undefined = undefined;
  jump: Passage | undefined = undefined;
  private runs = 0;
  private unrolled: ((wave: Wave) => void) | undefined = undefined;

  constructor(
    readonly block: Block,
    /** The block's steps, with a fault in the place of one that meets a hazard. */
    readonly steps: readonly Step[],
    /** The number of the set of hazards that it leaves open. */
    readonly openAfter: number,
  ) {}

  run(wave: Wave): void {
    const { steps, unrolled } = this;
    if (unrolled) return unrolled(wave);
    for (let index = 0; index < steps.length; index++) runStep(wave, steps[index]);
    if (++this.runs === HOT && steps.length <= LONGEST_UNROLLED) this.unrolled = unroll(steps);
  }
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
