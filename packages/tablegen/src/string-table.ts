import { BUCKET, bucketFor, withRoom } from './buckets';
import { byteStringAt, codeAt, lengthOf, WORD } from './byte-strings';

/**
 * Numbers byte strings from 0 in the order of their arrival. Their bytes lie end to end in one array, so that
 * finding, sorting and printing a quarter of a million names chases no pointers, as a Map of pasted strings would.
 */
export class StringTable {
  size = 0;
  bytes = new Uint8Array(1 << 14);
  /** The bytes, with room to read a word that starts at the last one. */
  view = new DataView(this.bytes.buffer);
  /** Where each string starts, and so where the one before it ends. */
  starts = new Int32Array(1 << 10);
  /** They hold one more than the number of a string. */
  private buckets: Int32Array = new Int32Array(BUCKET << 11);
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
    this.buckets = withRoom(this.buckets, this.size);
    this.starts[this.size] = this.starts[this.size - 1] + lengthOf(text);
    if (this.size + 1 === this.starts.length) this.starts = enlarged(this.starts, new Int32Array(this.size * 4));
    return this.size - 1;
  }

  textOf(index: number): string {
    return byteStringAt(this.view, this.starts[index], this.starts[index + 1] - this.starts[index]);
  }

  /** In the order of their numbers. */
  *[Symbol.iterator](): Iterator<string> {
    for (let index = 0; index < this.size; index++) yield this.textOf(index);
  }

  hasByte(isWanted: (byte: number) => boolean): boolean {
    const seen = new Uint8Array(256);
    for (let at = this.starts[this.size] - 1; at >= 0; at--) seen[this.bytes[at]] = 1;
    return seen.some((isSeen, byte) => isSeen === 1 && isWanted(byte));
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
      const bucket = bucketFor(buckets, probe);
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
}

function enlarged<Numbers extends Uint8Array | Int32Array>(old: Numbers, larger: Numbers): Numbers {
  larger.set(old);
  return larger;
}
