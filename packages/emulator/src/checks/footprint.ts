import type { Region } from '../state/memory';

export enum AccessKind {
  Load,
  Store,
  Atomic,
}

/** The bytes that one execution of a memory instruction touches. */
export class Footprint {
  private lowest = NaN;
  private highest = NaN;

  constructor(
    readonly kind: AccessKind,
    readonly lanes: readonly number[],
    /** For each piece in turn, such as a word of a wide load, the address for each of `lanes`. */
    readonly addresses: readonly number[],
    readonly pieceSize: number,
  ) {}

  /** A lane and an address at which this touches a byte that the other does. */
  overlap(other: Footprint): { lane: number; address: number } | undefined {
    this.measure();
    other.measure();
    if (this.lowest >= other.highest || other.lowest >= this.highest) return undefined;
    const index = this.addresses.findIndex((address) =>
      other.addresses.some((theirs) => address < theirs + other.pieceSize && theirs < address + this.pieceSize),
    );
    return index < 0 ? undefined : { lane: this.lanes[index % this.lanes.length], address: this.addresses[index] };
  }

  /** The lanes that reach a region, or those that do not. */
  lanesBy(region: Region, isInside: boolean): number[] {
    return this.lanes.filter((_, index) => region.holds(this.addresses[index], 1) === isInside);
  }

  private measure(): void {
    if (!Number.isNaN(this.lowest)) return;
    this.lowest = Infinity;
    this.highest = -Infinity;
    for (const address of this.addresses) {
      if (address < this.lowest) this.lowest = address;
      if (address + this.pieceSize > this.highest) this.highest = address + this.pieceSize;
    }
  }
}
