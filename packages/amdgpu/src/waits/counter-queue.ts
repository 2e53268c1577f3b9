import type { MachineInstruction } from '@wavesmith/machine';
import type { WaitEvent } from '@wavesmith/machine/description/hazards';

/** An outstanding operation that holds something. */
export interface Holder {
  /** Its place in the order of issue on its counter, from 1. */
  readonly serial: number;
  /** On one of the paths that lead here. */
  readonly instruction: MachineInstruction;
  /** A set of `ReturnPath`. */
  readonly paths: number;
}

/** Most queues hold nothing, and share this until they do. */
const NO_HOLDERS = new Map<number, Holder>();

/** What may be outstanding on one counter. Where paths join, the newest operations of each are laid side by side. */
export class CounterQueue {
  /** The operations after `finished`, up to `issued`, may be outstanding. */
  private issued = 0;
  private finished = 0;
  /** A bit for each `Event` since the counter was last empty. */
  events = 0;
  private hasUnorderedEvent = false;
  /** By register unit, or by any other number that stands for something. A finished holder may linger. */
  private holders = NO_HOLDERS;
  /** A bit for each key in `holders`, modulo 32, which answers most questions. */
  private keyBits = 0;

  /** `limit` is the most that the counter holds. With `stallsAtLimit`, that many later ones prove one finished. */
  constructor(
    private readonly limit: number,
    private readonly stallsAtLimit: boolean,
  ) {}

  get length(): number {
    return this.issued - this.finished;
  }

  get mayHold(): boolean {
    return this.keyBits !== 0;
  }

  /** Whether a count tells which operations have finished. */
  get isOrdered(): boolean {
    return !this.hasUnorderedEvent && (this.events & (this.events - 1)) === 0;
  }

  /** Gives its serial number. */
  issue({ id, isOrdered }: WaitEvent, count = 1): number {
    this.events |= 1 << id;
    this.hasUnorderedEvent ||= !isOrdered;
    this.issued += count;
    if (this.stallsAtLimit) this.finished = Math.max(this.finished, this.issued - this.limit);
    return this.issued;
  }

  hold(key: number, holder: Holder): void {
    if (this.holders === NO_HOLDERS) this.holders = new Map();
    this.holders.set(key, holder);
    this.keyBits |= 1 << key;
  }

  holderOf(key: number): Holder | undefined {
    const holder = this.keyBits & (1 << key) ? this.holders.get(key) : undefined;
    return holder !== undefined && holder.serial > this.finished ? holder : undefined;
  }

  /** The highest count that proves the holder finished, if operations finish in order. */
  countFor({ serial }: Holder): number {
    return Math.min(this.issued - serial, this.limit - 1);
  }

  /** All but the newest `count` have finished. */
  finishAllBut(count: number): void {
    this.finished = Math.max(this.finished, this.issued - count);
    if (count > 0) return;
    this.events = 0;
    this.hasUnorderedEvent = false;
    this.holders = NO_HOLDERS;
    this.keyBits = 0;
  }

  clone(): CounterQueue {
    const copy = new CounterQueue(this.limit, this.stallsAtLimit);
    copy.issued = this.issued;
    copy.finished = this.issued;
    copy.join(this, false);
    return copy;
  }

  /** A queue that grows around a loop is taken to be full at once, which saves going round until it is. */
  join(other: CounterQueue, isBackEdge: boolean): boolean {
    if (other.events === 0) return false;
    const isLonger = other.length > this.length;
    let hasGrown = (isLonger && this.length < this.limit) || (other.events & ~this.events) !== 0;
    // Holders that have finished must not come back as the queue reaches further into the past.
    if (isLonger && this.mayHold)
      for (const key of this.holders.keys()) if (!this.holderOf(key)) this.holders.delete(key);
    if (isLonger) this.finished = this.issued - Math.max(other.length, isBackEdge ? this.limit : 0);
    this.events |= other.events;
    this.hasUnorderedEvent ||= other.hasUnorderedEvent;
    if (!other.mayHold) return hasGrown;
    for (const [key, theirs] of other.holders) {
      if (theirs.serial > other.finished)
        hasGrown = this.joinHolder(key, theirs, this.issued - other.issued) || hasGrown;
    }
    return hasGrown;
  }

  private joinHolder(key: number, theirs: Holder, shift: number): boolean {
    const ours = this.holderOf(key);
    const serial = theirs.serial + shift;
    if (ours === undefined) {
      this.hold(key, shift === 0 ? theirs : { ...theirs, serial });
      return true;
    }
    const paths = ours.paths | theirs.paths;
    if (serial <= ours.serial && paths === ours.paths) return false;
    this.hold(key, serial > ours.serial ? { ...theirs, serial, paths } : { ...ours, paths });
    return true;
  }
}
