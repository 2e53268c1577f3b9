// Fits the virtual registers of one bank into its file, without changing the code.
//
// Registers take the lowest placement that is free throughout their segments, in the order in which they start, which
// is optimal for single words without holes. Tuples and holes can push that above the peak of live words. Then those
// that ended too high go to the front of the order, and the best of a few such attempts is kept.
import { isVirtual, type MachineFunction, virtualIndex } from '@wavesmith/machine';
import { FixedRegisters } from './fixed-registers';
import type { Hint, Hints } from './hints';
import { type LiveIntervals, NO_SEGMENT } from './live-intervals';
import { NO_ROW, type Placement, type RegisterFile } from './register-file';
import { Timetable } from './timetable';

const ATTEMPTS = 6;
/** Beyond this many, a register's hints are unlikely to be free and slow to try. */
const HINTS_TRIED = 4;

export interface Attempt {
  /** By virtual index. */
  readonly placements: readonly (Placement | undefined)[];
  readonly failures: readonly number[];
  readonly height: number;
}

export class Assigner {
  private readonly fixed: FixedRegisters;
  private readonly timetable: Timetable;
  /** No assignment can be lower. */
  private readonly goal: number;
  private readonly peak: number;

  constructor(
    private readonly fn: MachineFunction,
    private readonly intervals: LiveIntervals,
    private readonly hints: Hints,
    private readonly file: RegisterFile,
    bank: number,
  ) {
    this.fixed = new FixedRegisters(fn, intervals, file);
    this.timetable = new Timetable(file.order.length, intervals.slotCount);
    this.peak = intervals.pressure(bank).reduce((peak, live) => Math.max(peak, live), 0);
    this.goal = file.isScarce && !this.fixed.hasCalls ? Math.max(this.peak, this.fixed.height) : file.order.length;
  }

  /** The lowest assignment found in which every register fits. `registers` are in the order of their starts. */
  pack(registers: readonly number[]): Attempt | undefined {
    if (this.peak > this.file.order.length) return undefined;
    const isBound = (index: number): boolean =>
      this.hints[index]?.some((hint) => hint.gain > 0 && !isVirtual(hint.other)) ?? false;
    const [bound, unbound] = partition(registers, isBound);
    let order = unbound;
    let best: Attempt | undefined;
    for (let count = 0; count < ATTEMPTS; count++) {
      const attempt = this.attempt(bound.concat(order));
      if (attempt.failures.length === 0 && attempt.height < (best?.height ?? Infinity)) best = attempt;
      if (best && best.height <= this.goal) break;
      const [high, low] = partition(order, (index) => (attempt.placements[index]?.height ?? Infinity) > this.goal);
      order = high.concat(low);
    }
    return best;
  }

  attempt(order: readonly number[]): Attempt {
    const placements = new Array<Placement | undefined>(this.fn.virtualClasses.length).fill(undefined);
    const failures: number[] = [];
    let height = 0;
    this.timetable.copyFrom(this.fixed.timetable);
    for (const index of order) {
      const placement = this.choose(index, placements, Math.max(height, this.goal));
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

  private choose(index: number, placed: Attempt['placements'], ceiling: number): Placement | undefined {
    const candidates = this.file.placementsFor(this.fn.virtualClasses[index]);
    const hints = this.hints[index];
    for (let tried = 0; hints && tried < Math.min(hints.length, HINTS_TRIED); tried++) {
      const { word } = hints[tried];
      const row = this.rowOf(hints[tried], placed);
      const hinted = row === NO_ROW ? undefined : candidates.find(({ rows }) => rows[word] === row);
      if (hinted && hinted.height <= ceiling && this.fits(index, hinted)) return hinted;
    }
    for (const candidate of candidates) if (this.fits(index, candidate)) return candidate;
    return undefined;
  }

  private rowOf({ other, otherWord }: Hint, placed: Attempt['placements']): number {
    if (isVirtual(other)) return placed[virtualIndex(other)]?.rows[otherWord] ?? NO_ROW;
    const unit = this.fn.target.registers.units(other).at(otherWord);
    return unit === undefined ? NO_ROW : this.file.rowOf(unit);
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
