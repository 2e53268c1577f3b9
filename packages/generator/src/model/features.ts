import { type Def, formatValue, isDag, isDef, type Value } from '@wavesmith/tablegen';
import { blame, checkEach } from './blame';
import { Catalog, checkDistinct, type Entry, entryOf } from './catalog';
import type { TargetModel } from './target';

export interface FeatureModel extends Entry {
  /** As -mattr spells it. */
  readonly attribute: string;
}

export type Condition =
  | { readonly kind: 'feature'; readonly feature: FeatureModel }
  | { readonly kind: 'not'; readonly operand: Condition }
  | { readonly kind: 'all_of' | 'any_of'; readonly operands: readonly Condition[] };

export interface PredicateModel extends Entry {
  /** With the predicates that it names written out. */
  readonly condition: Condition;
}

export interface ProcessorModel {
  readonly def: Def;
  /** As -mcpu spells it. */
  readonly name: string;
  readonly aliases: readonly string[];
  /** With all that they imply. */
  readonly features: ReadonlySet<FeatureModel>;
}

export function readFeatures({ records }: TargetModel): Catalog<FeatureModel> {
  const features = records.derivedFrom('SubtargetFeature').map((def, id) => ({
    id,
    name: def.name.replace(/^Feature(?=[A-Z])/, ''),
    def,
    attribute: def.string('Name'),
  }));
  checkDistinct(
    features.map(({ name, def }) => [name, def]),
    'members of Feature',
  );
  checkDistinct(
    features.map(({ attribute, def }) => [attribute, def]),
    'features',
  );
  return new Catalog('a feature', features);
}

export function readPredicates({ records, features }: TargetModel): Catalog<PredicateModel> {
  const read = (value: Value, predicate: Def): Condition => {
    const fail = (message: string): never => blame(predicate, message, { field: 'Condition' });
    if (value === predicate) return fail(`'${predicate.name}' is its own condition`);
    if (isDef(value) && value.isA('Predicate')) return read(value.dag('Condition'), value);
    if (isDef(value) && features.find(value)) return { kind: 'feature', feature: features.of(value) };
    if (!isDag(value)) return fail(`${formatValue(value)} is neither a feature nor a predicate`);
    const kind = formatValue(value.operator);
    const operands = value.args.map((argument) => read(argument.value, predicate));
    if (kind === 'all_of' || kind === 'any_of') return { kind, operands };
    if (kind !== 'not') return fail(`a condition is made with all_of, any_of and not, and this has '${kind}'`);
    return operands.length === 1 ? { kind, operand: operands[0] } : fail(`'not' takes one condition`);
  };
  const predicates = checkEach(records.derivedFrom('Predicate'), (def, id) => ({
    ...entryOf(def, id),
    condition: read(def.dag('Condition'), def),
  }));
  return new Catalog('a predicate', predicates);
}

/** Use it as `target.part(readProcessors)`. */
export function readProcessors({ records, features }: TargetModel): ProcessorModel[] {
  const processors = records.derivedFrom('Processor').map((def): ProcessorModel => {
    const all = new Set(def.defs('Features'));
    for (const feature of all) for (const implied of feature.defs('Implies')) all.add(implied);
    return {
      def,
      name: def.string('Name'),
      aliases: def.has('Aliases') ? def.strings('Aliases') : [],
      features: new Set([...all].map((feature) => features.of(feature))),
    };
  });
  checkDistinct(
    processors.flatMap(({ name, aliases, def }) => [name, ...aliases].map((spelling) => [spelling, def] as const)),
    'processors',
  );
  return processors;
}

/** Whether a condition is true of a processor with just these features. */
export function holds(condition: Condition, features: ReadonlySet<FeatureModel>): boolean {
  switch (condition.kind) {
    case 'feature':
      return features.has(condition.feature);
    case 'not':
      return !holds(condition.operand, features);
    case 'all_of':
      return condition.operands.every((operand) => holds(operand, features));
    case 'any_of':
      return condition.operands.some((operand) => holds(operand, features));
  }
}
