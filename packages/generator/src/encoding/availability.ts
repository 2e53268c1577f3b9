// Which processors a list of predicates holds on.
import type { Def } from '@wavesmith/tablegen';
import { type Condition, type FeatureModel, holds, type PredicateModel, readProcessors } from '../model/features';
import { rowKey } from '../model/numbering';
import type { TargetModel } from '../model/target';

export interface Availability {
  /** Dense, in the order of first use. */
  readonly id: number;
  readonly predicates: readonly PredicateModel[];
  /** The name of a processor, by the index of a configuration in which the predicates hold. */
  readonly processors: readonly (string | undefined)[];
  /** What `sharedProcessor` has found so far, by the other's id. */
  readonly shared: (string | null)[];
}

/** The name of a processor on which both can hold. */
export function sharedProcessor(first: Availability, second: Availability): string | undefined {
  if (first.shared[second.id] === undefined) first.shared[second.id] = findShared(first, second);
  return first.shared[second.id] ?? undefined;
}

function findShared(first: Availability, second: Availability): string | null {
  return first.processors.find((name, index) => name && second.processors[index]) ?? null;
}

interface Configuration {
  readonly name: string;
  readonly features: ReadonlySet<FeatureModel>;
}

export class AvailabilityReader {
  private readonly known = new Map<string | number, Availability>();
  private readonly configurations: readonly Configuration[];

  /** A feature that predicates ask about and no processor has is a mode. Each processor is also tried in each mode. */
  constructor(private readonly target: TargetModel) {
    const processors = target.part(readProcessors);
    const asked = new Set(target.predicates.all.flatMap(({ condition }) => featuresIn(condition)));
    const modes = [...asked].filter((feature) => !processors.some(({ features }) => features.has(feature)));
    this.configurations = [
      ...processors,
      ...modes.flatMap((mode) =>
        processors.map(({ name, features }) => ({ name, features: new Set([...features, mode]) })),
      ),
    ];
  }

  read(user: Def): Availability {
    const defs = user.defs('Predicates');
    const key = rowKey(defs.map(({ id }) => id));
    let availability = this.known.get(key);
    if (availability === undefined) {
      const predicates = defs.map((def) => this.target.predicates.of(def, user));
      const processors = this.configurations.map(({ name, features }) =>
        predicates.every(({ condition }) => holds(condition, features)) ? name : undefined,
      );
      this.known.set(key, (availability = { id: this.known.size, predicates, processors, shared: [] }));
    }
    return availability;
  }
}

function featuresIn(condition: Condition): FeatureModel[] {
  if (condition.kind === 'feature') return [condition.feature];
  return condition.kind === 'not' ? featuresIn(condition.operand) : condition.operands.flatMap(featuresIn);
}
