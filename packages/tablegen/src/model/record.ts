import { NO_STEPS, type StepLog } from '../store/step-log';
import type { Position } from '../syntax/source-map';
import type { DefTerm } from './def';
import type { Step } from './history';
import type { Lineage } from './lineage';
import type { Name } from './names';
import type { Shape } from './shape';
import type { Check } from './templates';
import { isString, type Term } from './terms';

const OFTEN = 3;
const NO_SLOTS: readonly number[] = [];
/** The only empty list of checks. */
export const NO_CHECKS: readonly Check[] = [];

/** What can be read of a draft and of a def alike. */
export interface AnyRecord {
  readonly text: string;
  readonly position: Position;
  readonly shape: Shape;
  readonly lineage: Lineage;
  readonly history: Step | undefined;
  /** By the slots of the shape. */
  readonly values: readonly Term[];
  get(field: Name): Term | undefined;
}

/** A def in the making, or what will give defs: the body of a class, or a `def` inside a multiclass or loop. */
export class Draft implements AnyRecord {
  values: Term[] = [];
  checks: readonly Check[] = NO_CHECKS;
  trail = NO_STEPS;
  /** The def that it will be, if it has looked itself up. */
  self: DefTerm | undefined = undefined;
  /** For the body of a class, whether anything derives from it. */
  isExtended = false;
  /** Undefined when they have to be found again. */
  private knownOpenSlots: readonly number[] | undefined = NO_SLOTS;
  private copyCount = 0;

  constructor(
    public name: Term,
    public position: Position,
    readonly isAnonymous: boolean,
    public shape: Shape,
    public lineage: Lineage,
    readonly steps: StepLog,
  ) {}

  get history(): Step | undefined {
    return this.steps.read(this.trail);
  }

  /** Its name, once that is known. */
  get text(): string {
    return isString(this.name) ? this.name.value : '';
  }

  /** In order, at least the slots whose values are unresolved. */
  get openSlots(): readonly number[] {
    return (this.knownOpenSlots ??= findOpenSlots(this.values));
  }

  get(field: Name): Term | undefined {
    const slot = this.shape.slotOf(field);
    return slot < 0 ? undefined : this.values[slot];
  }

  set(slot: number, value: Term): void {
    this.values[slot] = value;
    if (value.needs !== 0 && this.knownOpenSlots?.includes(slot) === false) this.knownOpenSlots = undefined;
  }

  /** To be called when no value is unresolved. */
  close(): void {
    this.knownOpenSlots = NO_SLOTS;
  }

  takeFieldsOf(source: Draft): void {
    // Evaluation has closed some of the slots that the source took from its own.
    if (++source.copyCount === OFTEN) source.knownOpenSlots = undefined;
    this.shape = source.shape;
    this.values = source.values.slice();
    this.knownOpenSlots = source.openSlots;
  }

  copy(): Draft {
    const copy = new Draft(this.name, this.position, this.isAnonymous, this.shape, this.lineage, this.steps);
    copy.takeFieldsOf(this);
    copy.checks = this.checks;
    copy.trail = this.trail;
    return copy;
  }
}

function findOpenSlots(values: readonly Term[]): number[] {
  const slots: number[] = [];
  for (let slot = 0; slot < values.length; slot++) if (values[slot].needs !== 0) slots.push(slot);
  return slots;
}
