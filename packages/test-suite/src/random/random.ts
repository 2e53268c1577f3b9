/** A small seeded generator (Mulberry32), so that a seed names one program for good. */
export class Random {
  constructor(private state: number) {}

  word(): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    const stirred = mixed ^ (mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61));
    return (stirred ^ (stirred >>> 14)) >>> 0;
  }

  below(limit: number): number {
    return this.word() % limit;
  }

  chance(probability: number): boolean {
    return this.word() < probability * 2 ** 32;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  /** An integer of some width, often small or next to a power of two. */
  integer(bits: number): bigint {
    const power = 1n << BigInt(this.below(bits + 1));
    const noise = Array.from({ length: Math.ceil(bits / 32) }).reduce<bigint>(
      (high) => (high << 32n) | BigInt(this.word()),
      0n,
    );
    return BigInt.asUintN(bits, this.pick([BigInt(this.below(12)), power, power - 1n, -power, noise, noise % power]));
  }
}
