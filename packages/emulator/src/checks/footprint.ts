import type { Region } from '../state/memory';

export enum AccessKind {
  Load,
  Store,
  Atomic,
}

/** The bytes that one execution of a memory instruction touches. */
export class Footprint {
  /** The lowest address and the end of the highest piece, once they are needed. */
  private bounds: readonly [start: number, end: number] | undefined = undefined;

  constructor(
    readonly kind: AccessKind,
    readonly lanes: readonly number[],
    /** For each piece in turn, such as a word of a wide load, the address for each of `lanes`. */
    readonly addresses: readonly number[],
    readonly pieceSize: number,
  ) {}

  /** A lane and an address at which this touches a byte that the other does. */
  overlap(other: Footprint): { lane: number; address: number } | undefined {
    const ours = (this.bounds ??= this.measure());
    const others = (other.bounds ??= other.measure());
    if (ours[0] >= others[1] || others[0] >= ours[1]) return undefined;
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

  private measure(): [start: number, end: number] {
    let start = Infinity;
    let end = -Infinity;
    for (const address of this.addresses) {
      if (address < start) start = address;
      if (address + this.pieceSize > end) end = address + this.pieceSize;
    }
    return [start, end];
  }
}
