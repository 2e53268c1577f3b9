// The emulator carries out a memory access at once, and keeps here what a GPU might not have finished yet: everything
// that no wait has covered. Touching a register of such an access, in a lane that it has, is a missing wait.
import { Counter, counterNames } from '@wavesmith/amdgpu/generated/hazards';
import { flatten } from '@wavesmith/support';
import { Cell, cellName } from '../state/cells';
import type { Wave } from '../state/wave';
import type { Step } from '../translate/step';
import type { Event } from './events';
import { Fault, NO_LANE } from './fault';
import { AccessKind, type Footprint } from './footprint';

export interface Pending {
  readonly event: Event;
  readonly wave: Wave;
  /** Of the instruction, as an offset into the code object. */
  readonly address: number;
  readonly lanes: readonly number[];
  readonly footprint: Footprint | undefined;
  /** The cycle at which the model has it finish. */
  readonly finishTime: number;
}

/** Of events that finish in any order, no more than this many are remembered. */
const UNORDERED_LIMIT = 256;

export function waitText(counter: Counter, count: number): string {
  return counter === Counter.StoreCounter
    ? `s_waitcnt_vscnt null, ${count}`
    : `s_waitcnt ${counterNames[counter]}(${count})`;
}

export class InFlight {
  /** A summary of the cells that have been locked since none was. A step that shares no bit with it needs no check. */
  lockedBits = 0;
  /** How many of those whose event `canBeOvertaken` are loads, and how many are not. */
  overtakableLoads = 0;
  overtakableWrites = 0;
  /** The kinds that are pending, as bits. */
  private kinds = 0;
  /** By cell, how many pending events have it as a result or a source. */
  private readonly locks = new Uint16Array(Cell.Count);
  private lockCount = 0;
  /** By kind of event, oldest first. */
  private readonly queues: Pending[][] = [];

  constructor(private readonly wave: Wave) {}

  clear(): void {
    for (const queue of this.queues) this.finishOldest(queue, queue.length);
  }

  all(): Pending[] {
    return flatten(this.queues);
  }

  start(event: Event, step: Step, lanes: readonly number[], footprint?: Footprint): void {
    const { wave, queues } = this;
    while (queues.length <= event.kind) queues.push([]);
    const queue = queues[event.kind];
    // The hardware issues nothing that would make a counter overflow.
    if (queue.length >= (event.isOrdered ? event.limit : UNORDERED_LIMIT))
      this.stall(step, this.finishOldest(queue, 1));
    if (wave.environment.isChecked) {
      for (const cell of event.results) if (this.locks[cell] !== 0) this.checkCell(cell, lanes, true, event);
      this.lock(event, 1);
    }
    const finishTime = wave.clock + step.issueTime + step.latency;
    const pending = { event, wave, address: step.address, lanes, footprint, finishTime };
    queue.push(pending);
    this.kinds |= 1 << event.kind;
    this.countOvertakable(pending, 1);
  }

  /** With at most `count` left on a counter, all but the youngest `count` of each ordered kind have finished. */
  wait(counter: Counter, count: number, step: Step): void {
    for (const queue of this.queues) {
      if (queue.length <= count || queue[0].event.counter !== counter) continue;
      if (count === 0 || queue[0].event.isOrdered) this.stall(step, this.finishOldest(queue, queue.length - count));
    }
  }

  /** Before a step runs. */
  check(step: Step): void {
    const { cells } = step;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index];
      if (this.locks[cell] === 0) continue;
      this.checkCell(
        cell,
        step.lanes?.(this.wave, cell) ?? this.wave.activeLanes(),
        index >= step.touched.reads.length,
      );
    }
  }

  /** Before an instruction that needs every event of these kinds, given as bits, to have finished. */
  checkFinished(kinds: number): void {
    if ((this.kinds & kinds) === 0 || !this.wave.environment.isChecked) return;
    const { event, address } = this.all().findLast((pending) => kinds & (1 << pending.event.kind))!;
    const message = `missing ${waitText(event.counter, 0)}: this instruction may not run while an earlier one is pending`;
    throw new Fault('missing-wait', message, NO_LANE, { role: 'it has to wait for', address });
  }

  /** `writer` is the event that does the write, if a load does. It may follow another of its kind into a register. */
  private checkCell(cell: number, lanes: readonly number[], isWrite: boolean, writer?: Event): void {
    for (const queue of this.queues) {
      for (let index = queue.length - 1; index >= 0; index--) {
        const { event, address, lanes: pendingLanes } = queue[index];
        const isResult = event.results.includes(cell);
        const isInOrder = event.isOrdered && event.kind === writer?.kind && event.path === writer.path;
        if (isResult ? isInOrder : !isWrite || !event.sources.includes(cell)) continue;
        const lane = cell < Cell.FirstVector ? NO_LANE : lanes.find((each) => pendingLanes.includes(each));
        if (lane === undefined) continue;
        const wait = waitText(event.counter, event.isOrdered ? queue.length - 1 - index : 0);
        const problem = `${isWrite ? 'overwritten' : 'read'} before it has been ${isResult ? 'loaded' : 'sent'}`;
        throw new Fault('missing-wait', `missing ${wait}: ${cellName(cell)} is ${problem}`, lane, {
          role: 'it has to wait for',
          address,
        });
      }
    }
  }

  private countOvertakable({ event, footprint }: Pending, change: number): void {
    if (!event.canBeOvertaken || footprint === undefined) return;
    if (footprint.kind === AccessKind.Load) this.overtakableLoads += change;
    else this.overtakableWrites += change;
  }

  private lock({ results, sources, cellBits }: Event, change: number): void {
    for (const cell of results) this.locks[cell] += change;
    for (const cell of sources) this.locks[cell] += change;
    this.lockCount += change * (results.length + sources.length);
    this.lockedBits = this.lockCount === 0 ? 0 : this.lockedBits | cellBits;
  }

  /** Gives the time by which they have finished. */
  private finishOldest(queue: Pending[], count: number): number {
    let time = 0;
    for (let left = count; left > 0; left--) {
      const pending = queue.shift()!;
      const { event, finishTime } = pending;
      if (queue.length === 0) this.kinds &= ~(1 << event.kind);
      this.countOvertakable(pending, -1);
      if (this.wave.environment.isChecked) this.lock(event, -1);
      time = Math.max(time, finishTime);
    }
    return time;
  }

  private stall(step: Step, until: number): void {
    this.wave.clock = Math.max(this.wave.clock, until - step.issueTime);
  }
}
