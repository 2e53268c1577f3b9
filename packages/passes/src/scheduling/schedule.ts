// machine-scheduler: reorders instructions so that the machine stalls less, and spends registers only where that pays.
//
// First the regions with the most live words get a leaner order if there is one, which gives the fewest registers that
// the function can do with. All regions are then scheduled for time within that budget. Larger budgets are tried, up to
// the target's ceiling, for as long as the estimated time could fall by enough to be worth the registers.
import type { MachineFunction } from '@wavesmith/machine';
import { arena } from '../allocation/arena';
import { highest, LiveIntervals } from '../allocation/live-intervals';
import { Dependences } from './dependences';
import { LeanOrder, STRATEGIES } from './lean-order';
import { ListScheduler, type Outcome } from './list-scheduler';
import { Pressure } from './pressure';
import { findRegions, type Region } from './regions';
import type { SchedulingTarget } from './target';

/** A tenth more registers has to save this many tenths of the time. */
const REGISTER_PRICE = 0.2;
/** Each budget is this much larger than the last, or two words. */
const BUDGET_STEP = 1.25;

export function scheduleInstructions(fn: MachineFunction, target: SchedulingTarget): void {
  const intervals = new LiveIntervals(fn, target.registers);
  const regions = findRegions(fn, intervals, target);
  if (regions.length === 0) return;
  const order = new Search(fn, intervals, regions, target).bestOrder();
  for (const { id, instructions } of fn.blocks) {
    const first = intervals.labelOf[id] + 1;
    for (let index = 0; index < instructions.length; index++)
      instructions[index] = intervals.instructions[order[first + index]]!;
  }
}

class Search {
  private readonly graph: Dependences;
  private readonly pressure: Pressure;
  private readonly scheduler: ListScheduler;
  /** Orders are by position: which instruction stands there. */
  private readonly base: Int32Array;

  constructor(
    fn: MachineFunction,
    private readonly intervals: LiveIntervals,
    private readonly regions: readonly Region[],
    private readonly target: SchedulingTarget,
  ) {
    this.graph = new Dependences(intervals, regions, fn.target.registers, target);
    this.pressure = new Pressure(intervals, target);
    const ampleBudget = target.ceiling(target.ampleBank, this.pressure.amplePeak);
    this.scheduler = new ListScheduler(intervals, this.graph, this.pressure, target, ampleBudget, regions);
    this.base = arena.uninitialized(intervals.positionCount);
    for (let position = 0; position < this.base.length; position++) this.base[position] = position;
  }

  bestOrder(): Int32Array {
    const { regions, target, scheduler, base } = this;
    const fewest = Math.max(this.lowerPeak(), target.freeWords);
    const ceiling = target.ceiling(target.scarceBank, fewest);
    const [order, best] = [arena.uninitialized(base.length), arena.uninitialized(base.length)];
    const outcomes: Outcome[] = [];
    let bestScore = Infinity;
    order.set(base);
    for (let budget = Math.min(fewest, ceiling); ;) {
      let [cycles, leastCycles, peak] = [0, 0, fewest];
      regions.forEach((region, index) => {
        if (outcomes[index]?.wasLimited ?? true) outcomes[index] = scheduler.schedule(region, base, budget, order);
        const outcome = outcomes[index];
        cycles += region.frequency * outcome.cycles;
        leastCycles += region.frequency * (outcome.wasLimited ? outcome.leastCycles : outcome.cycles);
        peak = Math.max(peak, outcome.peak);
      });
      if (score(cycles, peak) < bestScore) best.set(order);
      bestScore = Math.min(bestScore, score(cycles, peak));
      if (budget >= ceiling) return best;
      budget = Math.min(ceiling, Math.max(budget + 2, Math.round(budget * BUDGET_STEP)));
      if (score(leastCycles, budget) >= bestScore) return best;
    }
  }

  /** Improves the base order of the fullest regions, for as long as that lowers the function's peak, and gives it. */
  private lowerPeak(): number {
    const { scarceBySlot } = this.pressure;
    const peaks = this.regions.map(({ start, end }) => highest(scarceBySlot, 2 * start, 2 * end));
    let floor = 0;
    let outside = 0;
    for (const { start, end } of this.regions) {
      floor = Math.max(floor, highest(scarceBySlot, outside, 2 * start + 1));
      outside = 2 * end - 1;
    }
    floor = Math.max(floor, highest(scarceBySlot, outside));
    const enough = Math.max(floor, this.target.freeWords);
    const fullest = [...peaks.keys()]
      .filter((index) => peaks[index] > enough)
      .sort((one, other) => peaks[other] - peaks[one]);
    let lean: LeanOrder | undefined;
    for (const index of fullest) {
      if (peaks[index] <= floor) break;
      const region = this.regions[index];
      lean ??= new LeanOrder(this.intervals, this.graph, this.pressure);
      for (const strategy of STRATEGIES) {
        const peak = peaks[index] > Math.max(floor, enough) ? lean.find(region, strategy) : Infinity;
        if (peak >= peaks[index]) continue;
        this.base.set(lean.order.subarray(region.start, region.end), region.start);
        peaks[index] = peak;
      }
      floor = Math.max(floor, peaks[index]);
    }
    return floor;
  }
}

function score(cycles: number, words: number): number {
  return (cycles + 1) * (words + 1) ** REGISTER_PRICE;
}
