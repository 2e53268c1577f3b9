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

const NONE: readonly number[] = [];

/** The records of one kind, in the order of their numbers. */
export class Catalog<Item extends Entry> {
  /** By the id of a def, one more than its number here. */
  private readonly numbers: Int32Array;
  /** In the order of definition, the fields in which each record differs from the one before. */
  private readonly changes: (readonly string[] | undefined)[] = [undefined];
  private knownSamples: readonly Def[] | undefined;
  private definitionOrder: readonly Item[] | undefined;

  /** `kind` is for messages, such as `an instruction`. */
  constructor(
    private readonly kind: string,
    readonly all: readonly Item[],
  ) {
    this.numbers = new Int32Array(all.reduce((limit, { def }) => Math.max(limit, def.id + 1), 0));
    all.forEach(({ def }, index) => (this.numbers[def.id] = index + 1));
  }

  find(def: Def): Item | undefined {
    return this.numbers[def.id] > 0 ? this.all[this.numbers[def.id] - 1] : undefined;
  }

  /** A record of another kind is blamed on `user`, the record that names it. */
  of(def: Def, user: Def = def): Item {
    return this.find(def) ?? blame(user, `'${def.name}' is not ${this.kind}`);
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
    this.inDefinitionOrder.forEach(({ id, def }, place, all) => {
      const fields = place === 0 ? [...byField.keys()] : (this.changes[place] ??= def.fieldsUnlike(all[place - 1].def));
      for (const field of fields) {
        for (const index of byField.get(field) ?? NONE) numbers[index] = readers[index].read(def);
      }
      for (let index = 0; index < columns.length; index++)
        if (numbers[index] !== 0) columns[index][id] = numbers[index];
    });
    return columns;
  }

  /** Of the records that have the same fields, one. */
  get samples(): readonly Def[] {
    return (this.knownSamples ??= [
      ...new Map(this.inDefinitionOrder.map(({ def }) => [def.fieldNames, def])).values(),
    ]);
  }

  private get inDefinitionOrder(): readonly Item[] {
    return (this.definitionOrder ??= Array.from(this.numbers.filter(Boolean), (number) => this.all[number - 1]));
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
