// The ordered sets in which classes and tuples list their registers: `(add (sequence "R%u", 0, 7), SP)`.
import { didYouMean } from '@wavesmith/support';
import { type Dag, type Def, formatValue, isDag, isDef, isList, type Records, type Value } from '@wavesmith/tablegen';
import { blame } from './blame';

export class RegisterSetEvaluator<Register> {
  /** `expand` gives the registers that a record stands for, if it is a register, a class or a set of tuples. */
  constructor(
    private readonly records: Records,
    private readonly owner: Def,
    private readonly field: string,
    private readonly expand: (def: Def) => readonly Register[] | undefined,
  ) {}

  evaluate(set: Value): readonly Register[] {
    if (isList(set)) return this.union(set);
    if (isDag(set)) return this.apply(set);
    return (isDef(set) ? this.expand(set) : undefined) ?? this.fail(`${formatValue(set)} is not a set of registers`);
  }

  private union(sets: readonly Value[]): readonly Register[] {
    return sets.length === 1 ? this.evaluate(sets[0]) : [...new Set(sets.flatMap((set) => this.evaluate(set)))];
  }

  private apply(dag: Dag): readonly Register[] {
    const operator = formatValue(dag.operator);
    const args = dag.args.map(({ value }) => value);
    switch (operator) {
      case 'add':
        return this.union(args);
      case 'sub':
      case 'and': {
        const others = new Set(this.union(args.slice(1)));
        return this.evaluate(args[0]).filter((register) => others.has(register) === (operator === 'and'));
      }
      case 'interleave':
        return interleave(args.map((set) => this.evaluate(set)));
      case 'sequence':
        return this.sequence(args);
      default:
        return this.rearrange(operator, args);
    }
  }

  private rearrange(operator: string, [set, count, ...excess]: readonly Value[]): readonly Register[] {
    if (!Object.hasOwn(REARRANGEMENTS, operator)) this.fail(`'${operator}' is not an operation on sets`);
    const least = operator === 'decimate' ? 1 : 0;
    if (typeof count !== 'number' || count < least || excess.length > 0) {
      this.fail(`'${operator}' takes a set and a number from ${least} up`);
    }
    return REARRANGEMENTS[operator](this.evaluate(set), count);
  }

  private sequence([format, from, to, stride = 1]: readonly Value[]): readonly Register[] {
    if (
      typeof format !== 'string' ||
      typeof from !== 'number' ||
      typeof to !== 'number' ||
      typeof stride !== 'number'
    ) {
      this.fail(`'sequence' takes a name with %u in it, the first number and the last`);
    }
    if (stride === 0 || !/%[ud]/.test(format)) this.fail(`this 'sequence' names one register again and again`);
    const step = from <= to ? Math.abs(stride) : -Math.abs(stride);
    const defs: Def[] = [];
    for (let number = from; step > 0 ? number <= to : number >= to; number += step) {
      defs.push(this.named(format.replace(/%[ud]/, String(number))));
    }
    return this.union(defs);
  }

  private named(name: string): Def {
    const def = this.records.def(name);
    if (def) return def;
    const known = this.records.derivedFrom('Register').map((register) => register.name);
    return this.fail(`there is no register '${name}'${didYouMean(name, known)}`);
  }

  private fail(message: string): never {
    blame(this.owner, message, { field: this.field });
  }
}

const REARRANGEMENTS: Readonly<Record<string, <Item>(items: readonly Item[], count: number) => Item[]>> = {
  shl: (items, count) => items.slice(count),
  trunc: (items, count) => items.slice(0, count),
  decimate: (items, count) => items.filter((_, index) => index % count === 0),
  rotl: (items, count) => rotate(items, count % items.length),
  rotr: (items, count) => rotate(items, -(count % items.length)),
};

function rotate<Item>(items: readonly Item[], start: number): Item[] {
  return [...items.slice(start), ...items.slice(0, start)];
}

function interleave<Item>(sets: readonly (readonly Item[])[]): Item[] {
  const result = new Set<Item>();
  const longest = Math.max(0, ...sets.map((set) => set.length));
  for (let index = 0; index < longest; index++) {
    for (const set of sets) if (index < set.length) result.add(set[index]);
  }
  return [...result];
}
