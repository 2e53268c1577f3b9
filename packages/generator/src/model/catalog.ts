import type { Def } from '@wavesmith/tablegen';
import { blame } from './blame';

export interface Entry {
  /** Its number in the generated enum. */
  readonly id: number;
  /** Its name in the generated enum. */
  readonly name: string;
  readonly def: Def;
}

/** Makes a number that depends only on the value of one field. */
export interface FieldReader {
  readonly field: string;
  read(def: Def): number;
}

/** The records of one kind, in the order of their numbers. */
export class Catalog<Item extends Entry> {
  private readonly byDef = new Map<Def, Item>();
  private knownSamples: readonly Def[] | undefined;
  private definitionOrder: readonly Item[] | undefined;

  /** `kind` is for messages, such as `an instruction`. */
  constructor(
    private readonly kind: string,
    readonly all: readonly Item[],
  ) {
    for (const item of all) this.byDef.set(item.def, item);
  }

  find(def: Def): Item | undefined {
    return this.byDef.get(def);
  }

  /** A record of another kind is blamed on `user`, the record that names it. */
  of(def: Def, user: Def = def): Item {
    return this.byDef.get(def) ?? blame(user, `'${def.name}' is not ${this.kind}`);
  }

  /** As `all.map`, but several times faster at reading fields: it visits the records as they lie in memory. */
  map<Result>(read: (item: Item) => Result): Result[] {
    const results = new Array<Result>(this.all.length);
    for (const item of this.inDefinitionOrder) results[item.id] = read(item);
    return results;
  }

  /** For each reader, its number for each item. One is asked only where its field differs from the record's before. */
  columns(readers: readonly FieldReader[]): Float64Array[] {
    const columns = readers.map(() => new Float64Array(this.all.length));
    const byField = new Map<string, number[]>();
    readers.forEach(({ field }, index) => byField.set(field, [...(byField.get(field) ?? []), index]));
    const numbers = new Float64Array(readers.length);
    let previous: Def | undefined;
    for (const { id, def } of this.inDefinitionOrder) {
      for (const field of previous === undefined ? byField.keys() : def.fieldsUnlike(previous)) {
        for (const index of byField.get(field) ?? []) numbers[index] = readers[index].read(def);
      }
      for (let index = 0; index < columns.length; index++) columns[index][id] = numbers[index];
      previous = def;
    }
    return columns;
  }

  /** Of the records that have the same fields, one. */
  get samples(): readonly Def[] {
    return (this.knownSamples ??= [
      ...new Map(this.inDefinitionOrder.map(({ def }) => [def.fieldNames, def])).values(),
    ]);
  }

  private get inDefinitionOrder(): readonly Item[] {
    return (this.definitionOrder ??= this.all.toSorted((first, second) => first.def.id - second.def.id));
  }

  get defs(): Def[] {
    return this.all.map((item) => item.def);
  }

  get names(): string[] {
    return this.all.map((item) => item.name);
  }
}

export function entryOf(def: Def, id: number): Entry {
  return { id, name: def.name, def };
}

/** Blames the second of two records that claim one spelling, as in "two features are named 'x'". */
export function checkDistinct(claims: Iterable<readonly [string, Def]>, plural: string): void {
  const owners = new Map<string, Def>();
  for (const [name, def] of claims) {
    const owner = owners.get(name);
    if (owner) blame(def, `two ${plural} are named '${name}'`, { others: [[owner, 'the other is here']] });
    owners.set(name, def);
  }
}
