import { BUCKET, bucketFor, withRoom } from '../buckets';
import { Words } from '../store/words';

/** The words of a sequence. */
enum Word {
  Number,
  Length,
  Content,
}

/** Numbers sequences of integers from 1, so that equal ones get the same number. One may be built in the middle of another. */
export class SequenceTable {
  private size = 0;
  private readonly sequences = new Words(4);
  /** They hold where a sequence is. */
  private buckets: Int32Array = new Int32Array(BUCKET << 11);
  private readonly pending: number[] = [];
  private pendingCount = 0;

  constructor() {
    // A bucket of zeros is free.
    this.sequences.allocate(1);
  }

  /** Gives what `close` takes. */
  open(first: number): number {
    this.add(first);
    return this.pendingCount - 1;
  }

  add(item: number): void {
    this.pending[this.pendingCount++] = item;
  }

  /** Gives the number of all that was added since `open`. */
  close(start: number): number {
    const { pending, buckets } = this;
    const length = this.pendingCount - start;
    this.pendingCount = start;
    let hash = length;
    for (let index = 0; index < length; index++) {
      hash = Math.imul(hash ^ pending[start + index], 0x9e3779b1);
      hash = (hash ^ (hash >>> 15)) & 0x3fffffff;
    }
    const { array } = this.sequences;
    for (let probe = hash; ; probe++) {
      const bucket = bucketFor(buckets, probe);
      const at = buckets[bucket + 1];
      if (at === 0) return this.insert(bucket, hash, start, length);
      if (buckets[bucket] !== hash || array[at + Word.Length] !== length) continue;
      let index = 0;
      while (index < length && array[at + Word.Content + index] === pending[start + index]) index++;
      if (index === length) return array[at + Word.Number];
    }
  }

  private insert(bucket: number, hash: number, start: number, length: number): number {
    const at = this.sequences.allocate(Word.Content + length);
    const { array } = this.sequences;
    array[at + Word.Number] = ++this.size;
    array[at + Word.Length] = length;
    for (let index = 0; index < length; index++) array[at + Word.Content + index] = this.pending[start + index];
    this.buckets[bucket] = hash;
    this.buckets[bucket + 1] = at;
    this.buckets = withRoom(this.buckets, this.size);
    return this.size;
  }
}
