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

/** Numbers the distinct rows of a table, so that equal ones are stored once. */
export function rowPool(): Numbering<readonly number[]> {
  return new Numbering((row) => row.join());
}
