import type { InheritStep, InstantiateStep, SetStep, Step, StepKind } from '../model/history';
import type { Name } from '../model/names';
import type { Class, Multiclass } from '../model/templates';
import type { Position } from '../syntax/source-map';
import { Numbering } from './numbering';
import type { Words } from './words';

/** The words of a step. */
enum Word {
  Kind,
  Subject,
  Position,
  Previous,
  Count,
}

/** A history as the log keeps it: where its newest step is. */
export type Trail = number;
export const NO_STEPS: Trail = -1;

/** The histories of all records, which are large in all and seldom read. */
export class StepLog {
  readonly subjects = new Numbering<Step['subject']>();

  constructor(readonly words: Words) {}

  add(record: { trail: Trail }, kind: InheritStep['kind'], subject: Class, position: Position): void;
  add(record: { trail: Trail }, kind: SetStep['kind'], subject: Name, position: Position): void;
  add(record: { trail: Trail }, kind: InstantiateStep['kind'], subject: Multiclass, position: Position): void;
  add(record: { trail: Trail }, kind: StepKind, subject: Step['subject'], position: Position): void {
    const at = this.words.allocate(Word.Count);
    const { array } = this.words;
    array[at + Word.Kind] = kind;
    array[at + Word.Subject] = this.subjects.of(subject);
    array[at + Word.Position] = position;
    array[at + Word.Previous] = record.trail;
    record.trail = at;
  }

  read(trail: Trail): Step | undefined {
    return trail === NO_STEPS ? undefined : (new LoggedStep(this, trail) as Step);
  }

  newestAbout(field: Name, trail: Trail): Step | undefined {
    const { array } = this.words;
    while (trail !== NO_STEPS && array[trail + Word.Subject] !== field.storedAs) trail = array[trail + Word.Previous];
    return this.read(trail);
  }

  /** Oldest first. */
  positionsOf(kind: StepKind, trail: Trail): Position[] {
    const { array } = this.words;
    const positions: Position[] = [];
    for (let at = trail; at !== NO_STEPS; at = array[at + Word.Previous]) {
      if (array[at + Word.Kind] === (kind as number)) positions.push(array[at + Word.Position]);
    }
    return positions.reverse();
  }
}

class LoggedStep {
  readonly kind: StepKind;
  readonly subject: Step['subject'];
  readonly position: Position;

  constructor(
    private readonly log: StepLog,
    private readonly at: Trail,
  ) {
    const { array } = log.words;
    this.kind = array[at + Word.Kind];
    this.subject = log.subjects.items[array[at + Word.Subject]];
    this.position = array[at + Word.Position];
  }

  get previous(): Step | undefined {
    return this.log.read(this.log.words.array[this.at + Word.Previous]);
  }
}
