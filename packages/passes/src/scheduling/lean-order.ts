// Looks for an order of a region that keeps few words of the scarce bank live, whatever it costs in time.
//
// It works from the bottom, in one of two ways. `greedy` takes the instruction that adds the fewest live words, and of
// equals the one that became ready last. That never starts on a side expression that costs a word before it frees one.
// `on-demand` takes the one that stood highest, which puts every expression just before its first use.
import { arena } from '../allocation/arena';
import type { LiveIntervals } from '../allocation/live-intervals';
import { type Dependences, NONE } from './dependences';
import { type Pressure, scarceCount } from './pressure';
import type { Region } from './regions';

/** How many of the ready instructions are compared, which keeps this linear. */
const CANDIDATES = 24;

export const STRATEGIES = ['greedy', 'on-demand'] as const;

export class LeanOrder {
  /** By index in the region; valid after `find`. */
  readonly order: Int32Array;
  private readonly successorsLeft: Int32Array;
  /** The edges into a position form a list. */
  private readonly firstIncoming: Int32Array;
  private readonly nextIncoming: Int32Array;
  private readonly sourceOf: Int32Array;
  /** By segment, the latest search in which something below reads it. */
  private readonly readIn: Int32Array;
  private search = 0;

  constructor(
    private readonly intervals: LiveIntervals,
    private readonly graph: Dependences,
    private readonly pressure: Pressure,
  ) {
    this.order = arena.uninitialized(intervals.positionCount);
    this.successorsLeft = arena.uninitialized(intervals.positionCount);
    this.firstIncoming = arena.uninitialized(intervals.positionCount);
    this.nextIncoming = arena.uninitialized(graph.edges.length);
    this.sourceOf = arena.uninitialized(graph.edges.length);
    this.readIn = arena.table(intervals.segmentCount);
  }

  /** Gives the order's peak. */
  find(region: Region, strategy: (typeof STRATEGIES)[number]): number {
    this.search++;
    const { start, end } = region;
    const ready = this.reverseEdges(region);
    let live = scarceCount(this.pressure.after(region));
    let peak = live;
    for (let index = end - 1; index >= start; index--) {
      const best = this.choose(ready, end, strategy === 'greedy');
      const [position] = ready.splice(best, 1);
      this.order[index] = position;
      live += this.growth(position, end, true);
      peak = Math.max(peak, live);
      for (let edge = this.firstIncoming[position]; edge !== NONE; edge = this.nextIncoming[edge]) {
        if (--this.successorsLeft[this.sourceOf[edge]] === 0) ready.push(this.sourceOf[edge]);
      }
    }
    return peak;
  }

  private choose(ready: readonly number[], end: number, isGreedy: boolean): number {
    let best = 0;
    let least = Infinity;
    for (let at = ready.length - 1; at >= Math.max(0, ready.length - CANDIDATES); at--) {
      const position = ready[at];
      // What nothing follows keeps its order, and waits until all that is in demand is placed.
      const isSink = this.graph.firstEdge[position] === this.graph.endEdge[position];
      const cost = isGreedy ? this.growth(position, end, false) : isSink ? 2 * end - position : position;
      if (cost >= least) continue;
      best = at;
      least = cost;
    }
    return best;
  }

  /** Gives the instructions that nothing follows. */
  private reverseEdges({ start, end }: Region): number[] {
    const { firstEdge, endEdge, edges } = this.graph;
    const sinks: number[] = [];
    this.firstIncoming.fill(NONE, start, end);
    for (let position = end - 1; position >= start; position--) {
      this.successorsLeft[position] = endEdge[position] - firstEdge[position];
      if (this.successorsLeft[position] === 0) sinks.push(position);
      for (let edge = firstEdge[position]; edge < endEdge[position]; edge++) {
        this.sourceOf[edge] = position;
        this.nextIncoming[edge] = this.firstIncoming[edges[edge] >> 1];
        this.firstIncoming[edges[edge] >> 1] = edge;
      }
    }
    return sinks.reverse();
  }

  /** How many more words are live above an instruction than below it. */
  private growth(position: number, end: number, isTaken: boolean): number {
    const { intervals, readIn } = this;
    const { accesses, firstAccess } = intervals;
    let growth = 0;
    for (let access = firstAccess[position]; access < firstAccess[position + 1]; access++) {
      const segment = accesses[access];
      if (this.pressure.weight[segment] !== 1) continue;
      const isLive = readIn[segment] === this.search || intervals.end[segment] >= 2 * end;
      if (intervals.isWrittenAt(segment, position)) growth -= isLive ? 1 : 0;
      else if (!isLive) {
        growth++;
        if (isTaken) readIn[segment] = this.search;
      }
    }
    return growth;
  }
}
