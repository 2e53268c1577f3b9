const FIRST_SIZE = 1 << 14;
/** One huge function is not to hold its memory for good. */
const LARGEST_KEPT = 1 << 24;

/**
 * Side tables that are cut from one buffer and given back all at once. A typed array of its own costs more to allocate
 * than a small function costs to analyse.
 */
class Arena {
  private buffer = new Int32Array(FIRST_SIZE);
  private used = 0;

  /** Ends the life of every table so far. */
  reset(): void {
    this.used = 0;
    if (this.buffer.length > LARGEST_KEPT) this.buffer = new Int32Array(FIRST_SIZE);
  }

  table(length: number, initial = 0): Int32Array {
    return this.uninitialized(length).fill(initial);
  }

  uninitialized(length: number): Int32Array {
    if (this.used + length > this.buffer.length) {
      this.buffer = new Int32Array(2 * Math.max(this.buffer.length, length));
      this.used = 0;
    }
    return this.buffer.subarray(this.used, (this.used += length));
  }

  /** A table of twice the length that starts with the same entries. */
  doubled(table: Int32Array): Int32Array {
    const larger = this.uninitialized(2 * table.length);
    larger.set(table);
    return larger;
  }
}

/** The one that all passes here use. Each analysis of live intervals resets it, so only the latest is valid. */
export const arena = new Arena();
