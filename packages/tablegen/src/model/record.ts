import type { Position } from '../syntax/source-map';
import type { Step } from './history';
import type { Lineage } from './lineage';
import type { Name } from './names';
import type { Shape } from './shape';
import type { Check } from './templates';
import { isString, Kind, type Term } from './terms';
import type { Type } from './types';

const NO_SLOTS: readonly number[] = [];
export const NO_CHECKS: readonly Check[] = [];

/** A def, or what will give defs: the body of a class, or a `def` inside a multiclass or loop. */
export class RecordTerm {
  readonly kind = Kind.Record;
  type: Type;
  readonly needs = 0;
  /** By the slots of the shape. */
  values: Term[] = [];
  /** In order, at least the slots whose values are unresolved; undefined when they have to be found again. */
  knownOpenSlots: readonly number[] | undefined = NO_SLOTS;
  checks: readonly Check[] = NO_CHECKS;
  history: Step | undefined = undefined;
  /** Its place among the defs, once it is finished. */
  index = -1;
  /** For the body of a class, whether anything derives from it. */
  isExtended = false;

  constructor(
    public name: Term,
    public position: Position,
    readonly isAnonymous: boolean,
    public shape: Shape,
    public lineage: Lineage,
  ) {
    this.type = lineage.type;
  }

  /** The name of a record that is finished, or of a class. */
  get text(): string {
    return isString(this.name) ? this.name.value : '';
  }

  get openSlots(): readonly number[] {
    return (this.knownOpenSlots ??= findOpenSlots(this.values));
  }

  get(field: Name): Term | undefined {
    const slot = this.shape.slotOf(field);
    return slot < 0 ? undefined : this.values[slot];
  }

  set(slot: number, value: Term): void {
    this.values[slot] = value;
    if (value.needs !== 0) this.knownOpenSlots = undefined;
  }

  takeFieldsOf(source: RecordTerm): void {
    this.shape = source.shape;
    this.values = source.values.slice();
    this.knownOpenSlots = source.openSlots;
  }

  copy(): RecordTerm {
    const copy = new RecordTerm(this.name, this.position, this.isAnonymous, this.shape, this.lineage);
    copy.takeFieldsOf(this);
    copy.checks = this.checks;
    copy.history = this.history;
    return copy;
  }
}

function findOpenSlots(values: readonly Term[]): number[] {
  const slots: number[] = [];
  for (let slot = 0; slot < values.length; slot++) if (values[slot].needs !== 0) slots.push(slot);
  return slots;
}
