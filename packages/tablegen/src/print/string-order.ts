import { LIMITS } from '../limits';
import type { StringTable } from '../string-table';

/** A range this short is sorted by insertion. */
const SHORT_RANGE = 10;
/** Each byte counts one more than its value, so that the end of a string sorts first. */
const KEY_LIMIT = 257;
const LONGEST = LIMITS.stringBytes;

/** The numbers of all the strings, in order of their bytes. */
export function sortedStrings(table: StringTable): Int32Array {
  const sorter = new RadixSorter(table);
  const { pending } = sorter;
  while (pending.length > 0) sorter.sort(pending.pop()!, pending.pop()!, pending.pop()!);
  return sorter.order;
}

class RadixSorter {
  readonly order: Int32Array;
  /** Ranges of the order whose strings agree in their first bytes: how many those are, the end and the start. */
  readonly pending: number[];
  private readonly spare: Int32Array;
  private readonly keys: Uint16Array;
  private readonly counts = new Int32Array(KEY_LIMIT);
  /** Of the keys that have been counted. */
  private least = 0;
  private most = 0;

  constructor(private readonly table: StringTable) {
    const { size } = table;
    this.order = new Int32Array(size).map((_, index) => index);
    this.spare = new Int32Array(size);
    this.keys = new Uint16Array(size);
    this.pending = [0, size, 0];
  }

  sort(start: number, end: number, depth: number): void {
    if (end - start <= SHORT_RANGE) return this.insert(start, end, depth);
    this.least = KEY_LIMIT;
    this.most = 0;
    this.count(start, end, depth);
    const { counts, pending, least, most } = this;
    if (least === most) {
      counts[least] = 0;
      pending.push(this.firstDifference(start, end, depth + 1), end, start);
      return;
    }
    for (let key = least, place = start; key <= most; key++) {
      const count = counts[key];
      if (count > 1) pending.push(depth + 1, place + count, place);
      counts[key] = place;
      place += count;
    }
    this.distribute(start, end);
    this.order.set(this.spare.subarray(start, end), start);
    for (let key = least; key <= most; key++) counts[key] = 0;
  }

  private count(start: number, end: number, depth: number): void {
    const { order, keys, counts } = this;
    for (let index = start; index < end; index++) {
      const key = (keys[index] = this.keyAt(order[index], depth));
      counts[key]++;
      this.least = Math.min(this.least, key);
      this.most = Math.max(this.most, key);
    }
  }

  /** Each count is where the next string with its key goes. */
  private distribute(start: number, end: number): void {
    const { order, spare, keys, counts } = this;
    for (let index = start; index < end; index++) spare[counts[keys[index]]++] = order[index];
  }

  private insert(start: number, end: number, depth: number): void {
    const { order } = this;
    for (let index = start + 1; index < end; index++) {
      const string = order[index];
      let place = index;
      for (; place > start && this.precedes(string, order[place - 1], depth); place--) order[place] = order[place - 1];
      order[place] = string;
    }
  }

  private precedes(string: number, other: number, depth: number): boolean {
    depth = this.agreement(string, other, depth, LONGEST);
    return this.keyAt(string, depth) < this.keyAt(other, depth);
  }

  private firstDifference(start: number, end: number, depth: number): number {
    const { order } = this;
    let limit = LONGEST;
    for (let index = start + 1; index < end && limit > depth; index++)
      limit = this.agreement(order[start], order[index], depth, limit);
    return limit;
  }

  /** How many bytes two strings agree in, between the depth and the limit. No two are equal. */
  private agreement(string: number, other: number, depth: number, limit: number): number {
    const { starts, bytes } = this.table;
    const [start, otherStart] = [starts[string], starts[other]];
    limit = Math.min(limit, starts[string + 1] - start, starts[other + 1] - otherStart);
    while (depth < limit && bytes[start + depth] === bytes[otherStart + depth]) depth++;
    return depth;
  }

  private keyAt(string: number, depth: number): number {
    const { starts, bytes } = this.table;
    const at = starts[string] + depth;
    return at < starts[string + 1] ? bytes[at] + 1 : 0;
  }
}
