import { GenericOpcode } from '@wavesmith/machine';
import { isPlainCopy } from './copies';
import { type LiveIntervals, NO_SEGMENT } from './live-intervals';

/**
 * Answers whether two words can share a register, as words are merged. They cannot if one is written while the other
 * is live, unless the write copies the value that the other already holds, or one of the two values is
 * undefined. Merging changes the intervals' segments.
 */
export class Interference {
  /** A union-find forest over segments: those of one tree hold the same value. */
  private readonly sameValue: Int32Array;
  /** By word, its segments in rising order; made on first use. */
  private readonly sorted: (number[] | undefined)[];

  constructor(
    private readonly intervals: LiveIntervals,
    entryBlock: number,
  ) {
    this.sameValue = new Int32Array(intervals.start.length);
    for (let segment = 0; segment < this.sameValue.length; segment++) this.sameValue[segment] = segment;
    this.sorted = new Array<number[] | undefined>(intervals.words.count).fill(undefined);
    const sometimesUndefined = new Set(intervals.liveIn[entryBlock]);
    for (let word = 0; word < intervals.words.count; word++) {
      if (!sometimesUndefined.has(word)) this.equateAcrossBlocks(word);
    }
    intervals.instructions.forEach((instruction, position) => {
      if (instruction?.opcode === GenericOpcode.COPY && isPlainCopy(instruction)) this.equateAcrossCopy(position);
    });
  }

  interfere(first: number, second: number): boolean {
    const { start, end } = this.intervals;
    const [few, many] = this.bySize(first, second);
    for (const segment of few) {
      for (let index = this.firstEndingAfter(many, start[segment]); index < many.length; index++) {
        const other = many[index];
        if (start[other] >= end[segment]) break;
        const later = start[other] > start[segment] ? other : segment;
        if (this.intervals.writerOf(later) && this.valueOf(segment) !== this.valueOf(other)) return true;
      }
    }
    return false;
  }

  merge(kept: number, absorbed: number): void {
    const { start, end } = this.intervals;
    const [few, many] = this.bySize(kept, absorbed);
    for (const segment of few) {
      const first = this.firstEndingAfter(many, start[segment]);
      let last = first;
      while (last < many.length && start[many[last]] < end[segment]) last++;
      if (last > first) {
        start[segment] = Math.min(start[segment], start[many[first]]);
        end[segment] = Math.max(end[segment], end[many[last - 1]]);
      }
      if (first === many.length) many.push(segment);
      else many.splice(first, last - first, segment);
    }
    this.sorted[kept] = many;
  }

  /** Whether a word, with all that have been merged into it, holds a defined value at a slot. */
  isLiveAt(word: number, slot: number): boolean {
    const segments = this.segmentsOf(word);
    const segment = segments.at(this.firstEndingAfter(segments, slot));
    return segment !== undefined && this.intervals.start[segment] <= slot;
  }

  /** When one block has all the writes of a word, every other block sees the last of them. */
  private equateAcrossBlocks(word: number): void {
    const { intervals } = this;
    const { lastSegment, previous } = intervals;
    let lastWrite = NO_SEGMENT;
    for (let segment = lastSegment[word]; segment !== NO_SEGMENT; segment = previous[segment]) {
      if (!intervals.writerOf(segment)) continue;
      if (lastWrite === NO_SEGMENT) lastWrite = segment;
      else if (intervals.blockOf(segment) !== intervals.blockOf(lastWrite)) return;
    }
    if (lastWrite === NO_SEGMENT) return;
    for (let segment = lastSegment[word]; segment !== NO_SEGMENT; segment = previous[segment]) {
      if (!intervals.writerOf(segment)) this.sameValue[segment] = lastWrite;
    }
  }

  /** A copy between banks makes a new value: a vector register keeps, lane by lane, what a scalar one once held. */
  private equateAcrossCopy(position: number): void {
    const { accesses, firstAccess, word, words } = this.intervals;
    const reads = firstAccess[position];
    const width = (firstAccess[position + 1] - reads) >> 1;
    const [destination, source] = this.intervals.instructions[position]!.operands;
    if (width === 0 || words.isFraction(destination.subRegister) || words.isFraction(source.subRegister)) return;
    const isWrite = (access: number): boolean => this.intervals.isWrittenAt(accesses[access], position);
    if (isWrite(reads + width - 1) || !isWrite(reads + width)) return;
    const bankAt = (access: number): number => words.bank[words.owner[word[accesses[access]]]];
    if (bankAt(reads) !== bankAt(reads + width)) return;
    for (let access = reads; access < reads + width; access++) {
      this.sameValue[this.valueOf(accesses[access + width])] = this.valueOf(accesses[access]);
    }
  }

  private valueOf(segment: number): number {
    const { sameValue } = this;
    while (sameValue[segment] !== segment) segment = sameValue[segment] = sameValue[sameValue[segment]];
    return segment;
  }

  private bySize(first: number, second: number): [number[], number[]] {
    const [one, other] = [this.segmentsOf(first), this.segmentsOf(second)];
    return one.length < other.length ? [one, other] : [other, one];
  }

  private segmentsOf(word: number): number[] {
    const known = this.sorted[word];
    if (known) return known;
    const { lastSegment, previous, start } = this.intervals;
    const segments: number[] = [];
    for (let segment = lastSegment[word]; segment !== NO_SEGMENT; segment = previous[segment]) {
      if (this.intervals.writerOf(segment)?.opcode !== GenericOpcode.IMPLICIT_DEF) segments.push(segment);
    }
    if (segments.length > 1) segments.sort((one, other) => start[one] - start[other]);
    return (this.sorted[word] = segments);
  }

  private firstEndingAfter(segments: readonly number[], slot: number): number {
    let [low, high] = [0, segments.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.intervals.end[segments[middle]] > slot) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}
