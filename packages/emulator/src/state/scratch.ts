import { Fault } from '../checks/fault';
import type { Memory, Region } from './memory';

/** Where code sees the scratch memory of all waves start: far above every region. */
export const SCRATCH_BASE = 2 ** 47;

/**
 * A wave's private memory. Hardware interleaves the lanes word by word; here each lane's bytes lie together, which code
 * cannot tell apart. Code sees it at `base`, an address with nothing behind it that descriptors and FLAT_SCRATCH hold.
 */
export class Scratch {
  readonly region: Region;

  constructor(
    memory: Memory,
    readonly base: number,
    private readonly bytesPerLane: number,
    private readonly waveSize: number,
  ) {
    this.region = memory.reserve('scratch memory', bytesPerLane * waveSize);
  }

  /** `waveAddress` is the part of the address that all lanes share, in which a stack pointer counts for the whole wave. */
  locate(waveAddress: number, laneOffset: number, size: number, lane: number): number {
    const offset = (waveAddress - this.base) / this.waveSize + laneOffset;
    const isInside = offset >= 0 && offset + size <= this.bytesPerLane && (offset | 0) === offset;
    return isInside ? this.region.base + lane * this.bytesPerLane + offset : this.reject(offset, size, lane);
  }

  private reject(offset: number, size: number, lane: number): never {
    const message =
      (offset | 0) === offset
        ? `a ${size}-byte access at offset ${offset} of scratch memory, of which a lane has ${this.bytesPerLane} bytes`
        : "a scratch access whose base is not the wave's scratch memory";
    throw new Fault('beyond-declared', message, lane);
  }
}
