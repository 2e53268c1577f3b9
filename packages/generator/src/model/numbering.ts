/** Gives each distinct item the next number, from 0. Items are equal when their keys are. */
export class Numbering<Item> {
  readonly items: Item[] = [];
  private readonly numbers = new Map<unknown, number>();

  constructor(private readonly keyOf: (item: Item) => unknown = (item) => item) {}

  /** Adds the item if it is new. */
  numberOf(item: Item): number {
    const key = this.keyOf(item);
    let number = this.numbers.get(key);
    if (number === undefined) this.numbers.set(key, (number = this.items.push(item) - 1));
    return number;
  }
}

/** Gives what `compute` gave before for the same key. */
export function memoized<Key, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const known = new Map<Key, Result>();
  return (key) => {
    let result = known.get(key);
    if (result === undefined) known.set(key, (result = compute(key)));
    return result;
  };
}

/** Numbers the distinct rows of a table, so that equal ones are stored once. */
export function rowPool(): Numbering<readonly number[]> {
  return new Numbering(rowKey);
}

/** Equal for equal rows. Most have one number, and need no string. */
export function rowKey(row: readonly number[]): string | number {
  return row.length === 1 ? row[0] : row.join();
}
