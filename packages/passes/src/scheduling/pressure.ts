import type { LiveIntervals } from '../allocation/live-intervals';
import { type Dependences, NONE } from './dependences';

/**
 * Counts the live words of two banks while a region is scheduled. The two counts share one integer, the first bank's
 * in the low half, so that one addition serves both.
 */
export class PressureTracker {
  /** Of the instructions scheduled so far. */
  current = 0;
  /** By position: what an instruction adds if the unscheduled ones keep their order. */
  readonly changeInOrder: Int32Array;
  /** By position: what it adds if it goes next, and so frees only the values that nothing else is left to read. */
  readonly changeIfNext: Int32Array;
  readonly peaks: readonly number[];
  private readonly bySlot: readonly Int32Array[];
  /** By segment that dies in the region: its unscheduled readers, last first. */
  private readonly readers: (number[] | undefined)[];

  constructor(
    private readonly intervals: LiveIntervals,
    private readonly graph: Dependences,
    private readonly banks: readonly [number, number],
  ) {
    this.bySlot = banks.map((bank) => intervals.pressure(bank));
    this.peaks = this.bySlot.map((pressure) => pressure.reduce((peak, live) => Math.max(peak, live), 0));
    this.changeInOrder = new Int32Array(intervals.instructions.length);
    this.changeIfNext = new Int32Array(intervals.instructions.length);
    this.readers = new Array<number[] | undefined>(intervals.start.length).fill(undefined);
  }

  static pack(first: number, second: number): number {
    return Math.min(first, LARGEST_COUNT) + (Math.min(second, LARGEST_COUNT) << 16);
  }

  /** For a region whose dependences are built. */
  enter(start: number, end: number): void {
    const { intervals, graph } = this;
    const { accesses, firstAccess } = intervals;
    this.current = PressureTracker.pack(this.bySlot[0][2 * start], this.bySlot[1][2 * start]);
    for (let position = start; position < end; position++) {
      for (let access = firstAccess[position]; access < firstAccess[position + 1]; access++) {
        const segment = accesses[access];
        if (intervals.isWrittenAt(segment, position)) {
          if (intervals.end[segment] > 2 * position + 2 || position === end - 1)
            this.add(position, this.weightOf(segment));
        } else if (intervals.end[segment] === 2 * position + 1 && graph.positionOfRead[access] !== NONE) {
          this.noteDeath(segment, position);
        }
      }
    }
  }

  schedule(position: number): void {
    const { accesses, firstAccess } = this.intervals;
    this.current += this.changeIfNext[position];
    for (let access = firstAccess[position]; access < firstAccess[position + 1]; access++) {
      const segment = accesses[access];
      const readers = this.readers[segment];
      const index = readers ? readers.lastIndexOf(position) : -1;
      if (!readers || index < 0) continue;
      readers.splice(index, 1);
      if (readers.length === 0) continue;
      if (index === 0) this.changeInOrder[readers[0]] -= this.weightOf(segment);
      if (readers.length === 1) this.changeIfNext[readers[0]] -= this.weightOf(segment);
    }
  }

  private noteDeath(segment: number, lastReader: number): void {
    const { firstRead, nextRead, positionOfRead } = this.graph;
    const weight = this.weightOf(segment);
    if (nextRead[firstRead[segment]] === NONE) return this.add(lastReader, -weight);
    const readers: number[] = [];
    for (let read = firstRead[segment]; read !== NONE; read = nextRead[read]) readers.push(positionOfRead[read]);
    this.readers[segment] = readers.reverse();
    this.changeInOrder[lastReader] -= weight;
  }

  private add(position: number, weight: number): void {
    this.changeInOrder[position] += weight;
    this.changeIfNext[position] += weight;
  }

  private weightOf(segment: number): number {
    const { words, word } = this.intervals;
    const bank = words.bank[words.owner[word[segment]]];
    return bank === this.banks[0] ? 1 : bank === this.banks[1] ? 1 << 16 : 0;
  }
}

const LARGEST_COUNT = 1 << 13;
