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

  /** The part that lies inside a region, or else the part outside. */
  part(region: Region, isInside: boolean): Footprint {
    const { lanes, addresses } = this;
    const isKept = (_: number, index: number): boolean => region.holds(addresses[index % lanes.length], 1) === isInside;
    if (lanes.every(isKept)) return this;
    return new Footprint(this.kind, lanes.filter(isKept), addresses.filter(isKept), this.pieceSize);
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
