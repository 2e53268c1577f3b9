/** A set of small integers below a fixed size. The two sides of an operation have the same size. */
export class BitSet {
  private readonly words: Int32Array;

  constructor(readonly size: number) {
    this.words = new Int32Array((size + 31) >> 5);
  }

  has(index: number): boolean {
    return (this.words[index >> 5] & (1 << index)) !== 0;
  }

  add(index: number): void {
    this.words[index >> 5] |= 1 << index;
  }

  delete(index: number): void {
    this.words[index >> 5] &= ~(1 << index);
  }

  clear(): void {
    this.words.fill(0);
  }

  clone(): BitSet {
    const copy = new BitSet(this.size);
    copy.words.set(this.words);
    return copy;
  }

  /** Returns whether the set grew, which is what a fixed-point loop needs to know. */
  addAll(other: BitSet): boolean {
    let added = 0;
    for (let word = 0; word < this.words.length; word++) {
      added |= other.words[word] & ~this.words[word];
      this.words[word] |= other.words[word];
    }
    return added !== 0;
  }

  /** Visits the members in rising order. */
  forEach(visit: (index: number) => void): void {
    for (let word = 0; word < this.words.length; word++) {
      for (let rest = this.words[word]; rest !== 0; rest &= rest - 1) {
        visit(word * 32 + 31 - Math.clz32(rest & -rest));
      }
    }
  }
}
