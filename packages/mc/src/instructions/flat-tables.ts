// The disassembler's inner loop reads these and no objects, which would lie all over the heap.

/** Records of integers, which refer to each other by where they start. None starts at 0. */
export class Records {
  values = new Int32Array(1024);
  length = 1;

  /** Gives where the record starts. */
  add(record: readonly number[]): number {
    const start = this.length;
    this.extendTo(start + record.length);
    for (let index = 0; index < record.length; index++) this.values[start + index] = record[index];
    return start;
  }

  /** Adds zeros, if it is shorter. */
  extendTo(length: number): void {
    this.length = Math.max(this.length, length);
    if (length <= this.values.length) return;
    const grown = new Int32Array(4 * length);
    grown.set(this.values);
    this.values = grown;
  }
}

const ENTRY_LENGTH = 4;
const FIRST_CAPACITY_BITS = 10;

/** A map from an owner, which is not 0, and two words, to an integer that is not 0. */
export class WordMap {
  count = 0;
  private shift = 32 - FIRST_CAPACITY_BITS;
  private entries = new Int32Array(ENTRY_LENGTH << FIRST_CAPACITY_BITS);

  /** 0 if there is none. */
  get(owner: number, low: number, high: number): number {
    return this.entries[this.find(owner, low, high) + 3];
  }

  set(owner: number, low: number, high: number, value: number): void {
    const { entries } = this;
    const at = this.find(owner, low, high);
    entries[at] = owner;
    entries[at + 1] = low;
    entries[at + 2] = high;
    entries[at + 3] = value;
    if (++this.count * 2 * ENTRY_LENGTH > entries.length) this.grow();
  }

  /** Where the entry is, or would be. */
  private find(owner: number, low: number, high: number): number {
    const { entries } = this;
    const mixed = Math.imul(low, 0x2c1b3c6d) ^ Math.imul(high, 0x297a2d39) ^ owner;
    let at = (Math.imul(mixed ^ (mixed >> 15), 0x61c88647) >>> this.shift) * ENTRY_LENGTH;
    for (;;) {
      const next = (at + ENTRY_LENGTH) & (entries.length - 1);
      if (((entries[at] ^ owner) | (entries[at + 1] ^ low) | (entries[at + 2] ^ high)) === 0 || entries[at] === 0)
        return at;
      at = next;
    }
  }

  private grow(): void {
    const old = this.entries;
    this.entries = new Int32Array(4 * old.length);
    this.shift -= 2;
    this.count = 0;
    for (let at = 0; at < old.length; at += ENTRY_LENGTH)
      if (old[at] !== 0) this.set(old[at], old[at + 1], old[at + 2], old[at + 3]);
  }
}
