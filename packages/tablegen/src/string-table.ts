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

  /** Gives -1 for a string that is not here. */
  find(text: string): number {
    const length = lengthOf(text);
    const hash = this.stage(text, length);
    return this.buckets[this.bucketOf(this.bytes, this.starts[this.size], length, hash) + 1] - 1;
  }

  /** Gives the string's number, which is the old size if it is new. */
  intern(text: string): number {
    const length = lengthOf(text);
    const hash = this.stage(text, length);
    const bucket = this.bucketOf(this.bytes, this.starts[this.size], length, hash);
    return this.buckets[bucket + 1] === 0 ? this.addStaged(bucket, length, hash) : this.buckets[bucket + 1] - 1;
  }

  /** As `intern`. The hash is that of `mix` over the bytes, from 0. */
  internBytes(source: Uint8Array, start: number, length: number, hash: number): number {
    const bucket = this.bucketOf(source, start, length, hash);
    if (this.buckets[bucket + 1] !== 0) return this.buckets[bucket + 1] - 1;
    const at = this.makeRoom(length);
    for (let offset = 0; offset < length; offset++) this.bytes[at + offset] = source[start + offset];
    return this.addStaged(bucket, length, hash);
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

  /** A string is looked up from where it would be added: just past the last. Gives its hash. */
  private stage(text: string, length: number): number {
    let at = this.makeRoom(length);
    const { bytes } = this;
    let hash = 0;
    for (let index = 0; index < length; index++) hash = mix(hash, (bytes[at++] = codeAt(text, index)));
    return hash;
  }

  private makeRoom(length: number): number {
    const start = this.starts[this.size];
    if (start + length + WORD > this.bytes.length) this.growBytes(start + length + WORD);
    return start;
  }

  private addStaged(bucket: number, length: number, hash: number): number {
    this.buckets[bucket] = hash;
    this.buckets[bucket + 1] = ++this.size;
    this.buckets = withRoom(this.buckets, this.size);
    this.starts[this.size] = this.starts[this.size - 1] + length;
    if (this.size + 1 === this.starts.length) this.starts = enlarged(this.starts, new Int32Array(this.size * 4));
    return this.size - 1;
  }

  /** The bucket of some bytes, or the free one where they belong. */
  private bucketOf(source: Uint8Array, start: number, length: number, hash: number): number {
    const { buckets, starts, bytes } = this;
    for (let probe = hash; ; probe++) {
      const bucket = bucketFor(buckets, probe);
      const entry = buckets[bucket + 1];
      if (entry === 0) return bucket;
      if (buckets[bucket] !== hash || starts[entry] - starts[entry - 1] !== length) continue;
      const known = starts[entry - 1];
      let offset = 0;
      while (offset < length && bytes[known + offset] === source[start + offset]) offset++;
      if (offset === length) return bucket;
    }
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

/** The last byte is only added, so that numbered names, which come one after another, share a cache line of buckets. */
export function mix(hash: number, byte: number): number {
  return (Math.imul(hash, 0x9e3779b1) >>> 2) + byte;
}
