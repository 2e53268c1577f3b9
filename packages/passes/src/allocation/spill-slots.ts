import { type LiveIntervals, NO_SEGMENT } from './live-intervals';

/** By virtual index, a slot for each word. Words share a slot when one is dead for good before the other starts. */
export function assignSlots(
  registers: readonly number[],
  intervals: LiveIntervals,
  createSlot: () => number,
): Map<number, number[]> {
  const { words, lastSegment, previous, start, end } = intervals;
  const spans = registers.flatMap((index) =>
    Array.from({ length: words.widthOf(index) }, (_, offset) => {
      const span = { index, offset, start: intervals.slotCount, end: 0, slot: 0 };
      for (let at = lastSegment[words.first[index] + offset]; at !== NO_SEGMENT; at = previous[at]) {
        span.start = Math.min(span.start, start[at]);
        span.end = Math.max(span.end, end[at]);
      }
      // A word that nothing touches still has a span, so that it starts before it ends.
      span.end = Math.max(span.end, span.start + 1);
      return span;
    }),
  );
  const slots = new Map(registers.map((index) => [index, [] as number[]]));
  const byEnd = spans.toSorted((first, second) => first.end - second.end);
  let released = 0;
  for (const span of spans.sort((first, second) => first.start - second.start)) {
    // A load goes before its instruction and a store after it, so spans that meet at one instruction do not clash.
    span.slot = byEnd[released].end <= span.start ? byEnd[released++].slot : createSlot();
    slots.get(span.index)![span.offset] = span.slot;
  }
  return slots;
}
