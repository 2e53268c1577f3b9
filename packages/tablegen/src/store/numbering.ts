export interface Numbered {
  /** Its number in the table of defs, or -1 while that has no use for it. */
  storedAs: number;
}

/** Lets an array of numbers refer to objects. */
export class Numbering<Item extends Numbered> {
  readonly items: Item[] = [];

  of(item: Item): number {
    return item.storedAs >= 0 ? item.storedAs : (item.storedAs = this.items.push(item) - 1);
  }
}
