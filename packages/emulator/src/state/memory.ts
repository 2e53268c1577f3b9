// The address space. An address is a number, which is exact far beyond the 48 bits that a GPU has.
import { WORD_RANGE } from '../arithmetic/words';
import { Fault } from '../checks/fault';
import { fillWithGarbage } from './garbage';

/** The upper words of the flat addresses that mean LDS and the lane's scratch memory. */
export enum Aperture {
  Shared = 0x10000,
  Private = 0x20000,
}

/** Stands for the address of an access that a buffer's range check turned off: it reads zero and writes nothing. */
export const NOWHERE = NaN;

/** The upper word is signed, so that a negative offset can be added. */
export function joinAddress(low: number, high: number): number {
  return high * WORD_RANGE + (low >>> 0);
}

export function highWord(address: number): number {
  return Math.floor(address / WORD_RANGE);
}

export function formatAddress(address: number): string {
  return `0x${BigInt.asUintN(64, BigInt(address)).toString(16)}`;
}

export class Region {
  readonly view: DataView;
  readonly size: number;

  constructor(
    /** Completes "past the end of …". */
    readonly name: string,
    readonly base: number,
    contents: ArrayBufferView,
    readonly isWritable: boolean,
  ) {
    this.view = new DataView(contents.buffer, contents.byteOffset, contents.byteLength);
    this.size = contents.byteLength;
  }

  holds(address: number, size: number): boolean {
    return address >= this.base && address + size <= this.base + this.size;
  }

  /** For a region that `Memory.reserve` made. */
  forget(): void {
    fillWithGarbage(new Int32Array(this.view.buffer));
  }
}

/** Far enough apart that no 32-bit offset leads from one region into another. */
const REGION_SPACING = 2 ** 36;

/** A buffer starts this far below a multiple of 2^32, so that address arithmetic that drops a carry goes wrong. */
const CARRY_DISTANCE = 256;

export interface Placement {
  readonly name?: string;
  /** Chosen by the emulator when absent. */
  readonly address?: number;
  readonly isWritable?: boolean;
}

/** The GPU's view of memory. Arrays are used in place: what a kernel stores appears in them. */
export class Memory {
  private readonly regions: Region[] = [];
  private recent = new Region('', 0, new Uint8Array(), false);
  private next = REGION_SPACING;

  /** Makes an array visible to the GPU, and gives its address. */
  map(contents: ArrayBufferView, placement: Placement = {}): number {
    const { name = 'a buffer', address = this.freshAddress() - CARRY_DISTANCE, isWritable = true } = placement;
    this.regions.push(new Region(name, address, contents, isWritable));
    return address;
  }

  /** A multiple of 2^32, with nothing near it. */
  freshAddress(): number {
    return (this.next += REGION_SPACING);
  }

  /** Memory of the GPU's own, whose contents are undefined. */
  reserve(name: string, size: number): Region {
    const region = new Region(
      name,
      this.freshAddress(),
      new Uint8Array(new ArrayBuffer((size + 3) & ~3), 0, size),
      true,
    );
    region.forget();
    this.regions.push(region);
    return region;
  }

  /** A memory with the same regions, to which a launch can add its own. */
  extend(): Memory {
    const copy = new Memory();
    copy.regions.push(...this.regions);
    copy.next = this.next;
    return copy;
  }

  /** Whether one region holds all these bytes. */
  has(address: number, size: number): boolean {
    return this.recent.holds(address, size) || this.turnTo(address, size);
  }

  /** Reads 1, 2 or 4 bytes. `lane` is who to blame. */
  load(address: number, size: number, lane: number): number {
    if (address !== address) return 0;
    const { view, base } = this.regionOf(address, size, lane);
    const offset = address - base;
    return size === 4 ? view.getInt32(offset, true) : size === 2 ? view.getUint16(offset, true) : view.getUint8(offset);
  }

  /** As `load`. An address that is passed on its own has to be boxed, which this spares most words. */
  loadFrom(addresses: readonly number[], index: number, size: number, lane: number): number {
    const { view, base, size: length } = this.recent;
    const offset = addresses[index] - base;
    const isAtHand = size === 4 && offset >= 0 && offset + 4 <= length;
    return isAtHand ? view.getInt32(offset, true) : this.load(addresses[index], size, lane);
  }

  store(address: number, size: number, value: number, lane: number): void {
    if (address !== address) return;
    const { view, base, isWritable } = this.regionOf(address, size, lane);
    if (!isWritable) this.reject('a store to read-only memory', address, lane);
    if (size === 4) view.setInt32(address - base, value, true);
    else if (size === 2) view.setInt16(address - base, value, true);
    else view.setInt8(address - base, value);
  }

  /** Names an address by the region that it is in, or near. */
  describe(address: number): string {
    const distance = ({ base }: Region): number => Math.abs(address - base);
    const [nearest] = this.regions.toSorted((first, second) => distance(first) - distance(second));
    if (nearest === undefined || distance(nearest) > REGION_SPACING / 2) return formatAddress(address);
    return `offset ${address - nearest.base} of ${nearest.name} (${nearest.size} bytes)`;
  }

  private turnTo(address: number, size: number): boolean {
    const region = this.regions.find((each) => each.holds(address, size));
    if (region) this.recent = region;
    return region !== undefined;
  }

  private regionOf(address: number, size: number, lane: number): Region {
    return this.has(address, size)
      ? this.recent
      : this.reject(`a ${size}-byte access outside any buffer`, address, lane);
  }

  private reject(what: string, address: number, lane: number): never {
    throw new Fault('bad-address', `${what}, at ${this.describe(address)}`, lane);
  }
}
