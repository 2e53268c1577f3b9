import { codeAt, lengthOf, WORD } from './byte-strings';

/** A bucket is a hash and one more than the number of its string. */
const BUCKET = 2;
/** A range this short is sorted by insertion. */
const SHORT_RANGE = 12;

/**
 * Numbers byte strings from 0 in the order of their arrival. Their bytes lie end to end in one array, so that
 * finding, sorting and printing a quarter of a million names chases no pointers, as a Map of pasted strings would.
 */
export class StringTable {
  size = 0;
  private bytes = new Uint8Array(1 << 14);
  /** The bytes, with room to read a word that starts at the last one. */
  view = new DataView(this.bytes.buffer);
  /** Where each string starts, and so where the one before it ends. */
  starts = new Int32Array(1 << 10);
  private buckets = new Int32Array(BUCKET << 11);
  private lastHash = 0;

  /** Gives -1 for a string that is not here. */
  find(text: string): number {
    return this.buckets[this.bucketOf(text) + 1] - 1;
  }

  /** Gives the string's number, which is the old size if it is new. */
  intern(text: string): number {
    const bucket = this.bucketOf(text);
    if (this.buckets[bucket + 1] !== 0) return this.buckets[bucket + 1] - 1;
    this.buckets[bucket] = this.lastHash;
    this.buckets[bucket + 1] = ++this.size;
    this.starts[this.size] = this.starts[this.size - 1] + lengthOf(text);
    if (this.size + 1 === this.starts.length) this.grow();
    return this.size - 1;
  }

  hasByte(isWanted: (byte: number) => boolean): boolean {
    const seen = new Uint8Array(256);
    for (let at = this.starts[this.size] - 1; at >= 0; at--) seen[this.bytes[at]] = 1;
    return seen.some((isSeen, byte) => isSeen === 1 && isWanted(byte));
  }

  /** The numbers of all the strings, in order of their bytes. */
  sorted(): Int32Array {
    const order = new Int32Array(this.size);
    for (let index = 0; index < order.length; index++) order[index] = index;
    const pending = [0, this.size, 0];
    const keys = new Int32Array(this.size);
    while (pending.length > 0) {
      const depth = pending.pop()!;
      const end = pending.pop()!;
      const start = pending.pop()!;
      for (let index = start; index < end; index++) keys[index] = this.keyAt(order[index], depth);
      sortByKey(keys, order, start, end);
      for (let first = start, last = start + 1; first < end; first = last++) {
        while (last < end && keys[last] === keys[first]) last++;
        if (last - first > 1) pending.push(first, last, depth + KEY_BYTES);
      }
    }
    return order;
  }

  /** The string's next few bytes as one number. Each counts one more than its value, so that an end sorts first. */
  private keyAt(index: number, depth: number): number {
    const start = this.starts[index] + depth;
    const end = this.starts[index + 1];
    let key = 0;
    for (let at = start; at < start + KEY_BYTES; at++) key = (key << 9) | (at < end ? this.bytes[at] + 1 : 0);
    return key;
  }

  /** The string's bucket, or the free one where it belongs. It leaves the bytes just past those of the last string. */
  private bucketOf(text: string): number {
    const length = lengthOf(text);
    const start = this.starts[this.size];
    if (start + length + WORD > this.bytes.length) this.growBytes(start + length);
    const { bytes, buckets } = this;
    let hash = 0;
    let last = 0;
    for (let index = 0; index < length; index++) {
      hash = Math.imul(hash ^ last, 0x01000193);
      last = bytes[start + index] = codeAt(text, index);
    }
    // Numbered names come one after another, and so find their buckets in the same cache line.
    this.lastHash = hash = ((hash ^ (hash >>> 15)) + last) & 0x3fffffff;
    for (let probe = hash; ; probe++) {
      const bucket = (probe * BUCKET) & (buckets.length - 1);
      const entry = buckets[bucket + 1];
      if (entry === 0 || (buckets[bucket] === hash && this.equals(entry - 1, start, length))) return bucket;
    }
  }

  private equals(index: number, otherStart: number, length: number): boolean {
    const { bytes, starts } = this;
    const start = starts[index];
    if (starts[index + 1] - start !== length) return false;
    for (let offset = 0; offset < length; offset++)
      if (bytes[start + offset] !== bytes[otherStart + offset]) return false;
    return true;
  }

  private growBytes(needed: number): void {
    this.bytes = enlarged(this.bytes, new Uint8Array(needed * 4));
    this.view = new DataView(this.bytes.buffer);
  }

  private grow(): void {
    this.starts = enlarged(this.starts, new Int32Array(this.starts.length * 4));
    const old = this.buckets;
    const buckets = (this.buckets = new Int32Array(old.length * 4));
    for (let from = 0; from < old.length; from += BUCKET) {
      if (old[from + 1] === 0) continue;
      let to = (old[from] * BUCKET) & (buckets.length - 1);
      while (buckets[to + 1] !== 0) to = (to + BUCKET) & (buckets.length - 1);
      buckets[to] = old[from];
      buckets[to + 1] = old[from + 1];
    }
  }
}

const KEY_BYTES = 3;

function enlarged<Numbers extends Uint8Array | Int32Array>(old: Numbers, larger: Numbers): Numbers {
  larger.set(old);
  return larger;
}

/** A three-way quicksort of both arrays, since most keys are equal. The pivot is scattered so that no order is slow. */
function sortByKey(keys: Int32Array, order: Int32Array, start: number, end: number): void {
  while (end - start > SHORT_RANGE) {
    const pivot = keys[start + ((Math.imul(start + end, 0x9e3779b1) >>> 8) % (end - start))];
    let less = start;
    let greater = end;
    for (let index = start; index < greater;) {
      if (keys[index] < pivot) swap(keys, order, less++, index++);
      else if (keys[index] > pivot) swap(keys, order, --greater, index);
      else index++;
    }
    sortByKey(keys, order, start, less);
    start = greater;
  }
  for (let index = start + 1; index < end; index++) {
    for (let at = index; at > start && keys[at - 1] > keys[at]; at--) swap(keys, order, at - 1, at);
  }
}

function swap(keys: Int32Array, order: Int32Array, left: number, right: number): void {
  const key = keys[left];
  const item = order[left];
  keys[left] = keys[right];
  order[left] = order[right];
  keys[right] = key;
  order[right] = item;
}
