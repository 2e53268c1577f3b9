import { ROW_LENGTH } from '../state/cells';
import { NOWHERE } from '../state/memory';
import type { Wave } from '../state/wave';

/** What one execution moves: for each lane, `size` bytes at each of `offsets` from the lane's address. */
export interface Pieces {
  readonly lanes: readonly number[];
  readonly offsets: readonly number[];
  readonly size: number;
  /** Addresses that are no longer needed, whose list may be filled again. */
  readonly spare?: number[];
}

/** Gives the addresses of a `Footprint`. */
export type Addressing = (wave: Wave, pieces: Pieces) => number[];

/** A slice of this holds doubles from the start, and never has to grow. */
const BLANK = Array.from({ length: 4 * ROW_LENGTH }, () => NOWHERE);

export function locateEach(pieces: Pieces, locate: (lane: number, offset: number) => number): number[] {
  const { lanes, offsets } = pieces;
  const addresses = blankAddresses(pieces);
  for (let piece = 0, next = 0; piece < offsets.length; piece++) {
    for (let index = 0; index < lanes.length; index++) addresses[next++] = locate(lanes[index], offsets[piece]);
  }
  return addresses;
}

/** For `withOffsets`, which is quicker than `locateEach`: a callback would box each address that it returns. */
export function blankAddresses({ lanes, offsets, spare }: Pieces): number[] {
  const length = offsets.length * lanes.length;
  return spare?.length === length ? spare : BLANK.slice(0, length);
}

/** Takes the lanes' own addresses, at the start of the list, and makes them those of all the pieces. */
export function withOffsets(addresses: number[], { lanes, offsets }: Pieces): number[] {
  const count = lanes.length;
  for (let piece = offsets.length; piece-- > 0;) {
    for (let index = 0; index < count; index++) addresses[piece * count + index] = addresses[index] + offsets[piece];
  }
  return addresses;
}
