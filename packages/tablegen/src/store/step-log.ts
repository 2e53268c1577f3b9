import type { Step, StepKind } from '../model/history';
import type { Position } from '../syntax/source-map';
import { Numbering } from './numbering';
import { NOT_PACKED } from './packed';
import type { Words } from './words';

/** The words of a step. */
enum Word {
  Kind,
  Subject,
  Position,
  Previous,
  Count,
}

const NO_STEP = -2;

/** The histories of the defs, which are large in all and seldom read. A history is where its newest step is. */
export class StepLog {
  private readonly subjects = new Numbering<Step['subject']>();

  constructor(private readonly words: Words) {}

  /** Adds the steps that are not here yet. */
  pack(history: Step | undefined): number {
    for (let step = history; step?.packed === NOT_PACKED; step = step.previous) {
      const at = (step.packed = this.words.allocate(Word.Count));
      const previous = step.previous?.packed ?? NO_STEP;
      const { array } = this.words;
      array[at + Word.Kind] = step.kind;
      array[at + Word.Subject] = this.subjects.of(step.subject);
      array[at + Word.Position] = step.position;
      array[at + Word.Previous] = previous === NOT_PACKED ? at + Word.Count : previous;
    }
    return history?.packed ?? NO_STEP;
  }

  /** Oldest first. */
  positionsOf(kind: StepKind, history: number): Position[] {
    const { array } = this.words;
    const positions: Position[] = [];
    for (let at = history; at !== NO_STEP; at = array[at + Word.Previous]) {
      if (array[at + Word.Kind] === (kind as number)) positions.push(array[at + Word.Position]);
    }
    return positions.reverse();
  }

  unpack(history: number): Step | undefined {
    const { array } = this.words;
    const places: number[] = [];
    for (let at = history; at !== NO_STEP; at = array[at + Word.Previous]) places.push(at);
    return places.reduceRight<Step | undefined>((previous, at) => {
      const subject = this.subjects.items[array[at + Word.Subject]];
      return {
        kind: array[at + Word.Kind],
        subject,
        position: array[at + Word.Position],
        previous,
        packed: at,
      } as Step;
    }, undefined);
  }
}
