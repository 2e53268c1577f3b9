import { arena } from '../allocation/arena';
import { highest, type LiveIntervals } from '../allocation/live-intervals';
import type { Region } from './regions';
import type { SchedulingTarget } from './target';

/** The counts of the two banks share one integer, so that one addition serves both. Either may be negative. */
export const AMPLE_WORD = 1 << 16;
const LARGEST_COUNT = 1 << 13;

export function packCounts(scarce: number, ample: number): number {
  return Math.min(scarce, LARGEST_COUNT) + Math.min(ample, LARGEST_COUNT) * AMPLE_WORD;
}

export function scarceCount(counts: number): number {
  return (counts << 16) >> 16;
}

export function ampleCount(counts: number): number {
  return (counts - scarceCount(counts)) >> 16;
}

/** How the live words change as the instructions of a region are taken, in any order that their dependences allow. */
export class Pressure {
  readonly scarceBySlot: Int32Array;
  readonly amplePeak: number;
  /** By segment: what it counts for. */
  readonly weight: Int32Array;
  /** By position: what it adds if it goes next, and so frees only the values that nothing else is left to read. */
  readonly changeIfNext: Int32Array;
  private readonly ampleBySlot: Int32Array;
  /** By segment that dies in the region: how many instructions are left to read it, and the xor of their positions. */
  private readonly readersLeft: Int32Array;
  private readonly readersXor: Int32Array;
  private readonly latestReader: Int32Array;
  /** By access, whether it is its instruction's first read of such a segment. */
  private readonly isCounted: Int32Array;

  constructor(
    private readonly intervals: LiveIntervals,
    { scarceBank, ampleBank }: SchedulingTarget,
  ) {
    const { segmentCount, words } = intervals;
    this.scarceBySlot = intervals.pressure(scarceBank);
    this.ampleBySlot = intervals.pressure(ampleBank);
    this.amplePeak = highest(this.ampleBySlot);
    this.weight = arena.uninitialized(segmentCount);
    for (let segment = 0; segment < segmentCount; segment++) {
      const bank = words.bank[intervals.ownerOf(segment)];
      this.weight[segment] = bank === scarceBank ? 1 : bank === ampleBank ? AMPLE_WORD : 0;
    }
    this.changeIfNext = arena.uninitialized(intervals.positionCount);
    this.readersLeft = arena.table(segmentCount);
    this.readersXor = arena.table(segmentCount);
    this.latestReader = arena.table(segmentCount);
    this.isCounted = arena.table(intervals.accessCount);
  }

  before({ start }: Region): number {
    return packCounts(this.scarceBySlot[2 * start], this.ampleBySlot[2 * start]);
  }

  after({ end }: Region): number {
    return packCounts(this.scarceBySlot[2 * end - 1], this.ampleBySlot[2 * end - 1]);
  }

  /** Makes all of a region's instructions untaken, and gives in `changes` what each adds if they go in this order. */
  enter({ start, end }: Region, order: Int32Array, changes: Int32Array): void {
    const { intervals, weight, changeIfNext, readersLeft, readersXor, latestReader, isCounted } = this;
    const { accesses, firstAccess } = intervals;
    for (let index = end - 1; index >= start; index--) {
      const position = order[index];
      let born = 0;
      let freed = 0;
      for (let access = firstAccess[position]; access < firstAccess[position + 1]; access++) {
        const segment = accesses[access];
        if (intervals.isWrittenAt(segment, position)) {
          if (intervals.end[segment] > 2 * position + 2 || position === end - 1) born += weight[segment];
          continue;
        }
        const isRepeat = readersLeft[segment] > 0 && latestReader[segment] === position;
        isCounted[access] = intervals.end[segment] < 2 * end && !isRepeat ? 1 : 0;
        if (!isCounted[access]) continue;
        const others = readersLeft[segment]++;
        if (others === 0) freed += weight[segment];
        if (others === 1) changeIfNext[latestReader[segment]] += weight[segment];
        readersXor[segment] ^= position;
        latestReader[segment] = position;
      }
      changeIfNext[position] = changes[position] = born - freed;
    }
  }

  /** Every instruction of an entered region has to be taken before it is entered again. */
  take(position: number): void {
    const { accesses, firstAccess } = this.intervals;
    for (let access = firstAccess[position]; access < firstAccess[position + 1]; access++) {
      if (!this.isCounted[access]) continue;
      const segment = accesses[access];
      this.readersXor[segment] ^= position;
      if (--this.readersLeft[segment] === 1) this.changeIfNext[this.readersXor[segment]] -= this.weight[segment];
    }
  }
}
