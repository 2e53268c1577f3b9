import type { Writer } from './writer';

/** The words of a place. */
enum Place {
  Key,
  Generation,
  Start,
  End,
  Size,
}

/** Few enough places to stay in the processor's cache. */
const PLACE_BITS = 12;

/** Knows where the text for some recent numbers stands in the buffer, so that it need not be made again. */
export class RecentText {
  private readonly places = new Int32Array(Place.Size << PLACE_BITS).fill(-1);

  constructor(private readonly out: Writer) {}

  /** Writes the key's text again, if it is at hand. */
  repeats(key: number): boolean {
    const { places, out } = this;
    const at = placeOf(key);
    if (places[at + Place.Key] !== key || places[at + Place.Generation] !== out.generation) return false;
    out.repeat(places[at + Place.Start], places[at + Place.End]);
    return true;
  }

  /** The key's text is all that has been written since the start. */
  remember(key: number, start: number): void {
    const { places, out } = this;
    const at = placeOf(key);
    places[at + Place.Key] = key;
    places[at + Place.Generation] = out.generation;
    places[at + Place.Start] = start;
    places[at + Place.End] = out.length;
  }
}

function placeOf(key: number): number {
  return (Math.imul(key, 0x9e3779b1) >>> (32 - PLACE_BITS)) * Place.Size;
}
