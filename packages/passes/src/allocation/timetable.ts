import { arena } from './arena';

/** One bit for each row of a register file at each slot: whether something is there. Ranges are half-open. */
export class Timetable {
  private readonly stride: number;
  private readonly bits: Int32Array;

  constructor(rowCount: number, slotCount: number) {
    this.stride = (slotCount >> 5) + 1;
    this.bits = arena.table(rowCount * this.stride);
  }

  copyFrom(other: Timetable): void {
    this.bits.set(other.bits);
  }

  isFree(row: number, start: number, end: number): boolean {
    const { bits } = this;
    const last = row * this.stride + (end >> 5);
    let mask = -1 << start;
    for (let index = row * this.stride + (start >> 5); index < last; index++, mask = -1) {
      if ((bits[index] & mask) !== 0) return false;
    }
    return (bits[last] & mask & ~(-1 << end)) === 0;
  }

  occupy(row: number, start: number, end: number): void {
    const { bits } = this;
    const last = row * this.stride + (end >> 5);
    let mask = -1 << start;
    for (let index = row * this.stride + (start >> 5); index < last; index++, mask = -1) bits[index] |= mask;
    bits[last] |= mask & ~(-1 << end);
  }

  /** Adds all that a row of another timetable has. */
  occupyLike(row: number, other: Timetable, otherRow: number): void {
    const { bits, stride } = this;
    for (let index = 0; index < stride; index++) bits[row * stride + index] |= other.bits[otherRow * stride + index];
  }
}
