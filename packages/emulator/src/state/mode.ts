// The MODE register.
import type { Rounding } from '../arithmetic/floats';
import { bitField } from '../arithmetic/words';
import type { FloatType } from '../semantics/operation';

export enum Mode {
  RoundingOffset = 0,
  DenormalOffset = 4,
  /** `clamp` turns a NaN into zero. */
  ClampsNan = 1 << 8,
  IEEE = 1 << 9,
  /** A half that overflows stays finite. */
  SaturatesHalves = 1 << 23,
  /** M0 displaces the vector operands of the vector ALU. */
  IndexesRegisters = 1 << 27,
}

/** Of each group of four bits, singles have the lower two; halves and doubles share the upper two. */
function fieldFor(mode: number, offset: number, type: FloatType): number {
  return bitField(mode, offset + (type === 'f32' ? 0 : 2), 2);
}

export function roundingOf(mode: number, type: FloatType): Rounding {
  return fieldFor(mode, Mode.RoundingOffset, type);
}

export function flushesSources(mode: number, type: FloatType): boolean {
  return (fieldFor(mode, Mode.DenormalOffset, type) & 1) === 0;
}

export function flushesResults(mode: number, type: FloatType): boolean {
  return (fieldFor(mode, Mode.DenormalOffset, type) & 2) === 0;
}
