// Orders a region for an in-order machine, within a budget of live words.
//
// It works from the top. Of the next few instructions of a base order whose inputs are scheduled, it takes the one that
// can start soonest, and of those the one with the longest path to the end. An instruction may overtake others only if
// pressure then stays within the budget at each of them. So the base order is always a way to finish, and a budget that
// it keeps is never exceeded.
import { InstructionFlag } from '@wavesmith/machine';
import { arena } from '../allocation/arena';
import type { LiveIntervals } from '../allocation/live-intervals';
import { type Dependences, NONE } from './dependences';
import { ampleCount, type Pressure, scarceCount } from './pressure';
import type { Region } from './regions';
import type { SchedulingTarget } from './target';

/** How far ahead it looks, which keeps it linear: further where there is a load to start early. */
const WINDOW = 32;
const WINDOW_WITH_LOADS = 160;
const RESOURCE_COUNT = 16;

export interface Outcome {
  readonly cycles: number;
  /** The cycles that it would take if nothing ever stalled. */
  readonly leastCycles: number;
  /** The most words of the scarce bank that are live. */
  readonly peak: number;
  /** Whether a larger budget would have led to another choice. */
  readonly wasLimited: boolean;
}

export class ListScheduler {
  /** These are by position. */
  private readonly latency: Int32Array;
  private readonly issueCycles: Int32Array;
  private readonly resource: Int32Array;
  private readonly height: Int32Array;
  private readonly isLoad: Int32Array;
  private readonly readyAt: Int32Array;
  private readonly waitingFor: Int32Array;
  /** The unscheduled instructions form a list in the base order. It hangs from the position before the region. */
  private readonly following: Int32Array;
  /** What each adds to the pressure if the list keeps its order. The head has the pressure that it starts from. */
  private readonly change: Int32Array;

  private readonly freeAt = new Int32Array(RESOURCE_COUNT);
  private now = 0;
  private loadsLeft = 0;
  private scarceBudget = 0;
  private wasLimited = false;

  constructor(
    intervals: LiveIntervals,
    private readonly graph: Dependences,
    private readonly pressure: Pressure,
    private readonly target: SchedulingTarget,
    private readonly ampleBudget: number,
    regions: readonly Region[],
  ) {
    const count = intervals.positionCount;
    this.latency = arena.uninitialized(count);
    this.issueCycles = arena.uninitialized(count);
    this.resource = arena.uninitialized(count);
    this.height = arena.uninitialized(count);
    this.isLoad = arena.uninitialized(count);
    this.readyAt = arena.uninitialized(count);
    this.waitingFor = arena.uninitialized(count);
    this.following = arena.uninitialized(count);
    this.change = arena.uninitialized(count);
    for (const region of regions) this.measure(region, intervals);
  }

  /** Both orders are by position: which instruction stands there. */
  schedule(region: Region, base: Int32Array, scarceBudget: number, result: Int32Array): Outcome {
    const { start, end } = region;
    this.enter(region, base);
    this.scarceBudget = scarceBudget;
    let live = this.change[start - 1];
    let peak = scarceCount(live);
    let cycles = 0;
    let leastCycles = 0;
    for (let index = start; index < end; index++) {
      const position = (result[index] = this.takeBest(start - 1));
      live += this.pressure.changeIfNext[position];
      peak = Math.max(peak, scarceCount(live));
      cycles = Math.max(cycles, this.issue(position));
      leastCycles += this.issueCycles[position];
    }
    return { cycles, leastCycles: Math.max(leastCycles, this.longestPath(region)), peak, wasLimited: this.wasLimited };
  }

  private longestPath({ start, end }: Region): number {
    let longest = 0;
    for (let position = start; position < end; position++) longest = Math.max(longest, this.height[position]);
    return longest;
  }

  private measure({ start, end }: Region, { instructions }: LiveIntervals): void {
    const { firstEdge, endEdge, edges } = this.graph;
    for (let position = end - 1; position >= start; position--) {
      const instruction = instructions[position]!;
      const cost = this.target.costOf(instruction);
      const isLoad = instruction.is(InstructionFlag.mayLoad) && instruction.descriptor.outputCount > 0;
      const latency = isLoad || !instruction.is(InstructionFlag.mayStore) ? (cost?.latency ?? 0) : 0;
      let height = latency;
      for (let edge = firstEdge[position]; edge < endEdge[position]; edge++) {
        height = Math.max(height, this.height[edges[edge] >> 1] + (edges[edge] & 1) * latency);
      }
      this.latency[position] = latency;
      this.height[position] = height;
      this.issueCycles[position] = cost?.issueCycles ?? 0;
      this.resource[position] = cost?.resource ?? RESOURCE_COUNT - 1;
      this.isLoad[position] = isLoad ? 1 : 0;
    }
  }

  private enter(region: Region, base: Int32Array): void {
    const { start, end } = region;
    this.pressure.enter(region, base, this.change);
    this.change[start - 1] = this.pressure.before(region);
    this.following[start - 1] = base[start];
    this.loadsLeft = 0;
    for (let index = start; index < end; index++) {
      this.following[base[index]] = index + 1 < end ? base[index + 1] : NONE;
      this.waitingFor[index] = this.graph.predecessorCount[index];
      this.readyAt[index] = 0;
      this.loadsLeft += this.isLoad[index];
    }
    for (let resource = 0; resource < RESOURCE_COUNT; resource++) this.freeAt[resource] = 0;
    this.now = 0;
    this.wasLimited = false;
  }

  private takeBest(head: number): number {
    const { following, height, change, waitingFor } = this;
    const { changeIfNext } = this.pressure;
    let beforeBest = head;
    let best = following[head];
    let bestStart = this.startOf(best);
    let live = change[head];
    let scarcePeak = scarceCount(live);
    let amplePeak = ampleCount(live);
    // With no stall to fill and no load to start, the base order is as good as any.
    let count = this.loadsLeft > 0 ? WINDOW_WITH_LOADS : bestStart > this.now ? WINDOW : 0;
    for (let before = best; count > 0 && following[before] !== NONE; count--, before = following[before]) {
      live += change[before];
      scarcePeak = Math.max(scarcePeak, scarceCount(live));
      amplePeak = Math.max(amplePeak, ampleCount(live));
      const candidate = following[before];
      if (waitingFor[candidate] > 0) continue;
      const start = this.startOf(candidate);
      if (start > bestStart || (start === bestStart && height[candidate] <= height[best])) continue;
      if (!this.canAfford(changeIfNext[candidate], scarcePeak, amplePeak)) continue;
      beforeBest = before;
      best = candidate;
      bestStart = start;
    }
    // What it adds now counts from the head on, and the values that it would have freed die just before its old place.
    following[beforeBest] = following[best];
    change[head] += changeIfNext[best];
    change[beforeBest] += change[best] - changeIfNext[best];
    return best;
  }

  private canAfford(added: number, scarcePeak: number, amplePeak: number): boolean {
    if (ampleCount(added) > 0 && amplePeak + ampleCount(added) > this.ampleBudget) return false;
    if (scarceCount(added) <= 0 || scarcePeak + scarceCount(added) <= this.scarceBudget) return true;
    this.wasLimited = true;
    return false;
  }

  private startOf(position: number): number {
    return Math.max(this.now, this.readyAt[position], this.freeAt[this.resource[position]]);
  }

  /** Gives the time at which its result is ready. */
  private issue(position: number): number {
    const { firstEdge, endEdge, edges } = this.graph;
    const start = this.startOf(position);
    const done = start + this.latency[position];
    if (this.issueCycles[position] > 0) {
      this.now = start + this.target.issueInterval;
      this.freeAt[this.resource[position]] = start + this.issueCycles[position];
    }
    for (let edge = firstEdge[position]; edge < endEdge[position]; edge++) {
      const successor = edges[edge] >> 1;
      this.waitingFor[successor]--;
      if (edges[edge] & 1) this.readyAt[successor] = Math.max(this.readyAt[successor], done);
    }
    this.loadsLeft -= this.isLoad[position];
    this.pressure.take(position);
    return done;
  }
}
