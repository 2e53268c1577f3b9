import { ROW_LENGTH } from '../state/cells';
import { NOWHERE } from '../state/memory';
import type { Wave } from '../state/wave';

/** What one execution moves: for each lane, `size` bytes at each of `offsets` from the lane's address. */
export interface Pieces {
  readonly lanes: readonly number[];
  readonly offsets: readonly number[];
  readonly size: number;
}

/** Gives the addresses of a `Footprint`. */
export type Addressing = (wave: Wave, pieces: Pieces) => number[];

/** A slice of this holds doubles from the start, and never has to grow. */
const BLANK = Array.from({ length: 4 * ROW_LENGTH }, () => NOWHERE);

export function locateEach({ lanes, offsets }: Pieces, locate: (lane: number, offset: number) => number): number[] {
  const addresses = BLANK.slice(0, offsets.length * lanes.length);
  for (let piece = 0, next = 0; piece < offsets.length; piece++) {
    for (let index = 0; index < lanes.length; index++) addresses[next++] = locate(lanes[index], offsets[piece]);
  }
  return addresses;
}
