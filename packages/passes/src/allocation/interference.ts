import { GenericOpcode } from '@wavesmith/machine';
import { arena } from './arena';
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
  /** Room for the segments of any word. */
  private readonly found: Int32Array;

  constructor(private readonly intervals: LiveIntervals) {
    const { words, copies, accesses, firstAccess } = intervals;
    this.sameValue = arena.uninitialized(intervals.segmentCount);
    for (let segment = 0; segment < intervals.segmentCount; segment++) this.sameValue[segment] = segment;
    this.sorted = new Array<number[] | undefined>(words.count);
    this.found = arena.uninitialized(intervals.segmentCount);
    const isEquated = arena.table(words.count);
    for (const position of copies) {
      for (let access = firstAccess[position]; access < firstAccess[position + 1]; access++) {
        const word = intervals.word[accesses[access]];
        if (isEquated[word]++ === 0) this.equateAcrossBlocks(word);
      }
    }
    for (const position of copies) this.equateAcrossCopy(position);
  }

  interfere(first: number, second: number): boolean {
    const { start, end } = this.intervals;
    const few = this.segmentsOf(this.smallerOf(first, second));
    const many = this.segmentsOf(first + second - this.smallerOf(first, second));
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
    const few = this.segmentsOf(this.smallerOf(kept, absorbed));
    const many = this.segmentsOf(kept + absorbed - this.smallerOf(kept, absorbed));
    for (const segment of few) {
      const first = this.firstEndingAfter(many, start[segment]);
      let last = first;
      while (last < many.length && start[many[last]] < end[segment]) last++;
      if (last > first) {
        start[segment] = Math.min(start[segment], start[many[first]]);
        end[segment] = Math.max(end[segment], end[many[last - 1]]);
      }
      replaceRange(many, first, last, segment);
    }
    this.sorted[kept] = many;
  }

  /** Whether a word, with all that have been merged into it, holds a defined value at a slot. */
  isLiveAt(word: number, slot: number): boolean {
    const segments = this.segmentsOf(word);
    const index = this.firstEndingAfter(segments, slot);
    return index < segments.length && this.intervals.start[segments[index]] <= slot;
  }

  /** When one block has all the writes of a word, every other block sees the last of them. */
  private equateAcrossBlocks(word: number): void {
    const { intervals } = this;
    const { lastSegment, previous } = intervals;
    let lastWrite = NO_SEGMENT;
    for (let segment = lastSegment[word]; segment !== NO_SEGMENT; segment = previous[segment]) {
      // A word that is live on entry is undefined on some path, which makes its value there no one's.
      if (intervals.start[segment] === 0) return;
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
    const { intervals } = this;
    const { accesses, firstAccess, words } = intervals;
    const { operands } = intervals.instructions[position]!;
    const reads = firstAccess[position];
    const writes = (reads + firstAccess[position + 1]) >> 1;
    if (writes === reads || words.isFraction(operands[0].subRegister) || words.isFraction(operands[1].subRegister))
      return;
    if (intervals.isWrittenAt(accesses[writes - 1], position) || !intervals.isWrittenAt(accesses[writes], position))
      return;
    if (words.bank[intervals.ownerOf(accesses[reads])] !== words.bank[intervals.ownerOf(accesses[writes])]) return;
    for (let word = 0; word < writes - reads; word++) {
      this.sameValue[this.valueOf(accesses[writes + word])] = this.valueOf(accesses[reads + word]);
    }
  }

  private valueOf(segment: number): number {
    const { sameValue } = this;
    while (sameValue[segment] !== segment) segment = sameValue[segment] = sameValue[sameValue[segment]];
    return segment;
  }

  private smallerOf(first: number, second: number): number {
    return this.segmentsOf(first).length < this.segmentsOf(second).length ? first : second;
  }

  private segmentsOf(word: number): number[] {
    const known = this.sorted[word];
    if (known) return known;
    const { lastSegment, previous, start } = this.intervals;
    const { found } = this;
    let first = found.length;
    for (let segment = lastSegment[word]; segment !== NO_SEGMENT; segment = previous[segment]) {
      if (this.intervals.writerOf(segment)?.opcode !== GenericOpcode.IMPLICIT_DEF) found[--first] = segment;
    }
    const segments = new Array<number>(found.length - first);
    for (let at = 0; at < segments.length; at++) segments[at] = found[first + at];
    sortBy(segments, start);
    return (this.sorted[word] = segments);
  }

  private firstEndingAfter(segments: readonly number[], slot: number): number {
    let low = 0;
    let high = segments.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.intervals.end[segments[middle]] > slot) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}

/** Short lists are the rule, and for them the engine's sort is slow to start. */
function sortBy(items: number[], keys: Int32Array): void {
  if (items.length > 32) return sortMany(items, keys);
  for (let next = 1; next < items.length; next++) {
    const item = items[next];
    let place = next;
    for (; place > 0 && keys[items[place - 1]] > keys[item]; place--) items[place] = items[place - 1];
    items[place] = item;
  }
}

function sortMany(items: number[], keys: Int32Array): void {
  items.sort((one, other) => keys[one] - keys[other]);
}

/** As `splice`, which would make an array of what it takes out. */
function replaceRange(items: number[], start: number, end: number, item: number): void {
  if (end === start) for (let at = items.push(item) - 1; at > start; at--) items[at] = items[at - 1];
  if (end > start + 1) items.splice(start + 1, end - start - 1);
  items[start] = item;
}
