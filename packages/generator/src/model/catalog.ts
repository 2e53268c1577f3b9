import type { Def } from '@wavesmith/tablegen';
import { blame } from './blame';

export interface Entry {
  /** Its number in the generated enum. */
  readonly id: number;
  /** Its name in the generated enum. */
  readonly name: string;
  readonly def: Def;
}

/** The records of one kind, in the order of their numbers. */
export class Catalog<Item extends Entry> {
  private readonly byDef: ReadonlyMap<Def, Item>;
  private definitionOrder: readonly number[] | undefined;

  /** `kind` is for messages, such as `an instruction`. */
  constructor(
    private readonly kind: string,
    readonly all: readonly Item[],
  ) {
    this.byDef = new Map(all.map((item) => [item.def, item]));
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
    const order = (this.definitionOrder ??= [...this.all.keys()].sort(
      (a, b) => this.all[a].def.id - this.all[b].def.id,
    ));
    for (const position of order) results[position] = read(this.all[position]);
    return results;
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
