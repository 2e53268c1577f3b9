// Fits the virtual registers of one bank into its file, without changing the code.
//
// Registers take the lowest placement that is free throughout their segments, in the order in which they start, which
// is optimal for single words without holes. Tuples and holes can push that above the peak of live words. Then those
// that ended too high go to the front of the order, and the best of a few such attempts is kept.
import { isVirtual, type MachineFunction, virtualIndex } from '@wavesmith/machine';
import { FixedRegisters } from './fixed-registers';
import type { Hint, Hints } from './hints';
import { highest, type LiveIntervals, NO_SEGMENT } from './live-intervals';
import { NO_ROW, type Placement, type RegisterFile } from './register-file';
import { Timetable } from './timetable';

/** Attempts go on until they have placed about this many registers, within these bounds. */
const EFFORT = 4000;
const [FEWEST_ATTEMPTS, MOST_ATTEMPTS] = [2, 12];

export interface Attempt {
  /** By virtual index. */
  readonly placements: readonly (Placement | undefined)[];
  readonly failures: readonly number[];
  readonly height: number;
}

export class Assigner {
  private readonly fixed: FixedRegisters;
  private readonly timetable: Timetable;
  private readonly peak: number;
  /** An assignment that is no higher than this is as good as any. */
  private readonly goal: number;

  constructor(
    private readonly fn: MachineFunction,
    private readonly intervals: LiveIntervals,
    private readonly hints: Hints,
    private readonly file: RegisterFile,
    bank: number,
  ) {
    this.fixed = new FixedRegisters(fn, intervals, file);
    this.timetable = new Timetable(file.order.length, intervals.slotCount);
    this.peak = highest(intervals.pressure(bank));
    this.goal = Math.min(file.order.length, Math.max(file.freeRows, this.peak, this.fixed.height));
  }

  /** The lowest assignment found in which every register fits. `registers` are in the order of their starts. */
  pack(registers: readonly number[]): Attempt | undefined {
    if (this.peak > this.file.order.length) return undefined;
    const [bound, unbound] = partition(registers, (index) => this.hints.isBound(index));
    const attempts = Math.max(FEWEST_ATTEMPTS, Math.min(MOST_ATTEMPTS, EFFORT / registers.length));
    let order = unbound;
    let best: Attempt | undefined;
    for (let count = 0; count < attempts; count++) {
      const attempt = this.attempt(bound.concat(order));
      if (attempt.failures.length === 0 && attempt.height < (best?.height ?? Infinity)) best = attempt;
      if (best && best.height <= this.goal) break;
      // Calls can keep the goal out of reach.
      if (count > 0 && this.fixed.hasCalls && (best?.height ?? Infinity) > 2 * this.goal) break;
      const [high, low] = partition(order, (index) => (attempt.placements[index]?.height ?? Infinity) > this.goal);
      order = high.concat(low);
    }
    return best;
  }

  attempt(order: readonly number[]): Attempt {
    const placements = new Array<Placement | undefined>(this.fn.virtualClasses.length);
    const failures: number[] = [];
    let height = 0;
    this.timetable.copyFrom(this.fixed.timetable);
    for (const index of order) {
      const placement = this.hinted(index, placements, Math.max(height, this.goal)) ?? this.lowest(index);
      if (!placement) {
        failures.push(index);
        continue;
      }
      placements[index] = placement;
      height = Math.max(height, placement.height);
      this.occupy(index, placement);
    }
    return { placements, failures, height };
  }

  private hinted(index: number, placed: Attempt['placements'], ceiling: number): Placement | undefined {
    for (let hint = this.hints.best[index]; hint; hint = hint.next) {
      const row = this.rowOf(hint, placed);
      const placement =
        row === NO_ROW ? undefined : this.file.placementWith(this.fn.virtualClasses[index], hint.word, row);
      if (placement && placement.height <= ceiling && this.fits(index, placement)) return placement;
    }
    return undefined;
  }

  private lowest(index: number): Placement | undefined {
    const { lastSegment, start, end, words } = this.intervals;
    const { timetable } = this;
    const candidates = this.file.placementsFor(this.fn.virtualClasses[index]);
    // One segment of the first word rules most candidates out.
    const segment = lastSegment[words.first[index]];
    const from = segment === NO_SEGMENT ? 0 : start[segment];
    const to = segment === NO_SEGMENT ? 0 : end[segment];
    for (const candidate of candidates) {
      if (timetable.isFree(candidate.firstRow, from, to) && this.fits(index, candidate)) return candidate;
    }
    return undefined;
  }

  private rowOf({ other, otherWord }: Hint, placed: Attempt['placements']): number {
    if (isVirtual(other)) return placed[virtualIndex(other)]?.rows[otherWord] ?? NO_ROW;
    const units = this.fn.target.registers.units(other);
    return otherWord < units.length ? this.file.rowOf(units[otherWord]) : NO_ROW;
  }

  private fits(index: number, { rows }: Placement): boolean {
    const { lastSegment, previous, start, end, words } = this.intervals;
    for (let offset = 0, word = words.first[index]; offset < rows.length; offset++, word++) {
      for (let segment = lastSegment[word]; segment !== NO_SEGMENT; segment = previous[segment]) {
        if (!this.timetable.isFree(rows[offset], start[segment], end[segment])) return false;
      }
    }
    return true;
  }

  private occupy(index: number, { rows }: Placement): void {
    const { lastSegment, previous, start, end, words } = this.intervals;
    for (let offset = 0, word = words.first[index]; offset < rows.length; offset++, word++) {
      for (let segment = lastSegment[word]; segment !== NO_SEGMENT; segment = previous[segment]) {
        this.timetable.occupy(rows[offset], start[segment], end[segment]);
      }
    }
  }
}

function partition(items: readonly number[], isFirst: (item: number) => boolean): [number[], number[]] {
  const parts: [number[], number[]] = [[], []];
  for (const item of items) parts[isFirst(item) ? 0 : 1].push(item);
  return parts;
}
