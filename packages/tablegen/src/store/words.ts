import { WORD } from '../byte-strings';
import { LIMITS, checkLimit } from '../limits';

const FIRST_CAPACITY = 1 << 7;

/** 32-bit numbers that are only ever added to. An array that has been outgrown still holds all that it held. */
export class Words {
  array = new Int32Array(FIRST_CAPACITY);
  /** The same memory, with room to read a word that starts at the last byte. */
  view = new DataView(this.array.buffer);
  private length = 0;

  /** Memory that is never touched costs nothing and copying does, so the factor can be large. */
  constructor(private readonly growthFactor: number) {}

  /** Gives where the new words start. They are 0. */
  allocate(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length >= this.array.length) this.grow();
    return start;
  }

  /** Unlike an assignment to `array`, this is safe when making the value adds words. */
  set(at: number, value: number): void {
    this.array[at] = value;
  }

  private grow(): void {
    checkLimit(this.length * WORD, LIMITS.storedBytes, 'bytes in the values of all defs');
    const old = this.array;
    this.array = new Int32Array(Math.min(this.length * this.growthFactor, LIMITS.storedBytes / WORD + 1));
    this.array.set(old);
    this.view = new DataView(this.array.buffer);
  }
}
