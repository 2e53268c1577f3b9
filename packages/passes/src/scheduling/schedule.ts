// machine-scheduler: reorders the instructions between two boundaries so that an in-order machine stalls less.
//
// A list scheduler works from the top. Of the next few unscheduled instructions whose inputs are scheduled, it takes
// the one that can start soonest, and of those the one with the longest path to the end. An instruction may overtake
// others only if pressure then stays within the budget at each of them, so the order that the code came in is always a
// way to finish, and the budget is never exceeded.
import {
  GenericOpcode,
  InstructionFlag,
  isPhysical,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
} from '@wavesmith/machine';
import { LiveIntervals } from '../allocation/live-intervals';
import { Dependences, NONE } from './dependences';
import { PressureTracker } from './pressure';
import type { SchedulingTarget } from './target';

/** How far ahead the scheduler looks, which keeps it linear. */
const WINDOW = 96;
const RESOURCE_COUNT = 16;
const BOUNDARIES = InstructionFlag.isTerminator | InstructionFlag.isCall | InstructionFlag.hasSideEffects;

export function scheduleInstructions(fn: MachineFunction, target: SchedulingTarget): void {
  const scheduler = new Scheduler(fn, target);
  for (const block of fn.blocks) scheduler.scheduleBlock(block);
}

function isBoundary(instruction: MachineInstruction, target: SchedulingTarget): boolean {
  const { opcode, operands } = instruction;
  if (instruction.is(BOUNDARIES) || opcode === GenericOpcode.INLINEASM) return true;
  for (const operand of operands) {
    if (!operand.isRegister || !isPhysical(operand.value)) continue;
    if (operand.isDef && target.isMode(operand.value)) return true;
    if ((operand.isDef || opcode === GenericOpcode.COPY) && target.isPinned(operand.value)) return true;
  }
  return false;
}

class Scheduler {
  private readonly intervals: LiveIntervals;
  private readonly graph: Dependences;
  private readonly pressure: PressureTracker;
  private readonly stallBudget: number;
  private readonly loadBudget: number;

  /** These are by position. */
  private readonly latency: Int32Array;
  private readonly issueCycles: Int32Array;
  private readonly resource: Int32Array;
  private readonly height: Int32Array;
  private readonly readyAt: Int32Array;
  /** Whether it is a load, or something that a load waits for. */
  private readonly leadsToLoad: Uint8Array;
  /** The unscheduled instructions form a list in their old order. */
  private readonly following: Int32Array;

  private readonly freeAt = new Int32Array(RESOURCE_COUNT);
  private now = 0;

  constructor(
    fn: MachineFunction,
    private readonly target: SchedulingTarget,
  ) {
    this.intervals = new LiveIntervals(fn, target.wordBits);
    this.graph = new Dependences(this.intervals, fn.target.registers, target);
    this.pressure = new PressureTracker(this.intervals, this.graph, target.banks);
    const [first, second] = target.banks.map((bank, index) => target.budget(bank, this.pressure.peaks[index]));
    this.stallBudget = PressureTracker.pack(first.forStalls, second.forStalls);
    this.loadBudget = PressureTracker.pack(first.forLoads, second.forLoads);
    const { length } = this.intervals.instructions;
    this.latency = new Int32Array(length);
    this.issueCycles = new Int32Array(length);
    this.resource = new Int32Array(length);
    this.height = new Int32Array(length);
    this.readyAt = new Int32Array(length);
    this.leadsToLoad = new Uint8Array(length);
    this.following = new Int32Array(length);
  }

  scheduleBlock({ id, instructions }: MachineBlock): void {
    const first = this.intervals.labelOf[id] + 1;
    for (let start = 0, end = 0; end <= instructions.length; end++) {
      if (end < instructions.length && !isBoundary(instructions[end], this.target)) continue;
      if (end - start > 1) {
        this.enter(first + start, first + end);
        const head = first + start - 1;
        for (let index = start; index < end; index++) instructions[index] = this.issue(this.takeBest(head));
      }
      start = end + 1;
    }
  }

  private enter(start: number, end: number): void {
    const { firstEdge, nextEdge, successor, carriesValue } = this.graph;
    const { height, leadsToLoad } = this;
    this.graph.build(start, end);
    this.pressure.enter(start, end);
    this.now = 0;
    this.freeAt.fill(0);
    for (let position = end - 1; position >= start; position--) {
      const instruction = this.intervals.instructions[position]!;
      const cost = this.target.costOf(instruction);
      const isLoad = instruction.is(InstructionFlag.mayLoad) && instruction.descriptor.outputCount > 0;
      const latency = isLoad || !instruction.is(InstructionFlag.mayStore) ? (cost?.latency ?? 0) : 0;
      this.latency[position] = height[position] = latency;
      this.issueCycles[position] = cost?.issueCycles ?? 0;
      this.resource[position] = cost?.resource ?? RESOURCE_COUNT - 1;
      this.following[position] = position + 1 < end ? position + 1 : NONE;
      leadsToLoad[position] = isLoad ? 1 : 0;
      for (let edge = firstEdge[position]; edge !== NONE; edge = nextEdge[edge]) {
        height[position] = Math.max(height[position], height[successor[edge]] + (carriesValue[edge] ? latency : 0));
        if (carriesValue[edge]) leadsToLoad[position] |= leadsToLoad[successor[edge]];
      }
    }
    this.following[start - 1] = start;
  }

  /** Takes an instruction out of the list that hangs from `head`. */
  private takeBest(head: number): number {
    const { following, height } = this;
    const { predecessorCount } = this.graph;
    const { changeInOrder, changeIfNext, current } = this.pressure;
    let beforeBest = head;
    let best = following[head];
    let bestStart = this.startOf(best);
    let pressure = current;
    let peakLow = current & 0xffff;
    let peakHigh = current >> 16;
    for (let count = 0, before = best; count < WINDOW && following[before] !== NONE; count++) {
      pressure += changeInOrder[before];
      peakLow = Math.max(peakLow, pressure & 0xffff);
      peakHigh = Math.max(peakHigh, pressure >> 16);
      const candidate = following[before];
      if (predecessorCount[candidate] === 0) {
        const start = this.startOf(candidate);
        const isBetter = start < bestStart || (start === bestStart && height[candidate] > height[best]);
        if (isBetter && this.canAfford(candidate, changeIfNext[candidate], peakLow, peakHigh)) {
          beforeBest = before;
          best = candidate;
          bestStart = start;
        }
      }
      before = candidate;
    }
    following[beforeBest] = following[best];
    return best;
  }

  private canAfford(candidate: number, change: number, peakLow: number, peakHigh: number): boolean {
    const budget = this.leadsToLoad[candidate] ? this.loadBudget : this.stallBudget;
    const low = (change << 16) >> 16;
    const high = (change - low) >> 16;
    return (low <= 0 || peakLow + low <= (budget & 0xffff)) && (high <= 0 || peakHigh + high <= budget >> 16);
  }

  private startOf(position: number): number {
    return Math.max(this.now, this.readyAt[position], this.freeAt[this.resource[position]]);
  }

  private issue(position: number): MachineInstruction {
    const { firstEdge, nextEdge, successor, carriesValue, predecessorCount } = this.graph;
    const start = this.startOf(position);
    if (this.issueCycles[position] > 0) {
      this.now = start + this.target.issueInterval;
      this.freeAt[this.resource[position]] = start + this.issueCycles[position];
    }
    for (let edge = firstEdge[position]; edge !== NONE; edge = nextEdge[edge]) {
      const next = successor[edge];
      predecessorCount[next]--;
      if (carriesValue[edge]) this.readyAt[next] = Math.max(this.readyAt[next], start + this.latency[position]);
    }
    this.pressure.schedule(position);
    return this.intervals.instructions[position]!;
  }
}
