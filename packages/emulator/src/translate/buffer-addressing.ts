// Buffer descriptors, and the addresses and range checks that follow from them.
import { OperandName } from '@wavesmith/amdgpu/generated/operands';
import { bufferAddressMode } from '@wavesmith/amdgpu/generated/queries';
import { bitField, WORD_RANGE } from '../arithmetic/words';
import { Cell } from '../state/cells';
import { highWord, joinAddress, NOWHERE } from '../state/memory';
import { SCRATCH_BASE } from '../state/scratch';
import type { Wave } from '../state/wave';
import { type Decoded, readScalar } from './decoded';
import { type Addressing, locateEach } from './pieces';

/** What is compared with the number of records, as GFX10's descriptors choose it. */
enum RangeCheck {
  IndexAndOffset,
  Index,
  OnlyEmpty,
  Bytes,
}

export interface BufferDescriptor {
  readonly address: number;
  readonly stride: number;
  readonly records: number;
  readonly isSwizzled: boolean;
  /** The lane's number is added to the index. */
  readonly addsLane: boolean;
  /** The last word. */
  readonly flags: number;
}

/** A descriptor's base has 48 bits, so a negative one works by wrapping round. */
const ADDRESS_RANGE = 2 ** 48;
const ADDS_LANE = 1 << 23;
const SWIZZLED = 1 << 31;

export function readBufferDescriptor({ scalars }: Wave, cell: number): BufferDescriptor {
  const [second, flags] = [scalars[cell + 1], scalars[cell + 3]];
  return {
    address: joinAddress(scalars[cell], second & 0xffff),
    stride: bitField(second, 16, 14),
    records: scalars[cell + 2] >>> 0,
    isSwizzled: (second & SWIZZLED) !== 0,
    addsLane: (flags & ADDS_LANE) !== 0,
    flags,
  };
}

/** Code that builds its own scratch descriptor leaves the first two words to the loader. */
export const LOADER_SYMBOLS: ReadonlyMap<string, number> = new Map([
  ['SCRATCH_RSRC_DWORD0', SCRATCH_BASE >>> 0],
  ['SCRATCH_RSRC_DWORD1', (highWord(SCRATCH_BASE) | SWIZZLED) >>> 0],
]);

/** The descriptor that a runtime gives a kernel for its scratch memory. */
export function scratchDescriptor(waveSize: number): number[] {
  const wordElements = 1 << 19;
  const indexStride = (Math.log2(waveSize) - 3) << 21;
  return [...LOADER_SYMBOLS.values(), -1, ADDS_LANE | indexStride | wordElements];
}

/** How far into a buffer a byte of a record lies. A swizzled one interleaves the elements of a group of records. */
function positionIn(
  { stride, isSwizzled, flags }: BufferDescriptor,
  index: number,
  offset: number,
  generation: number,
): number {
  if (!isSwizzled) return index * stride + offset;
  const elementSize = generation < 9 ? 2 << bitField(flags, 19, 2) : 4;
  const group = 8 << bitField(flags, 21, 2);
  const [inGroup, inElement] = [index % group, offset % elementSize];
  return (index - inGroup) * stride + (offset - inElement) * group + inGroup * elementSize + inElement;
}

function rangeCheckOf(
  { stride, isSwizzled, flags, addsLane }: BufferDescriptor,
  hasIndex: boolean,
  generation: number,
): RangeCheck {
  if (generation >= 10) {
    const chosen: RangeCheck = bitField(flags, 28, 2);
    return chosen === RangeCheck.Bytes && isSwizzled && stride !== 0 ? RangeCheck.IndexAndOffset : chosen;
  }
  const countsBytes = stride === 0 || (generation === 8 && !isSwizzled) || (generation === 9 && !hasIndex && !addsLane);
  return countsBytes ? RangeCheck.Bytes : RangeCheck.Index;
}

export function bufferAddressing(decoded: Decoded): Addressing {
  const { generation } = decoded.gpu;
  const mode = bufferAddressMode(decoded.opcode);
  const hasIndex = mode === 'IDXEN' || mode === 'BOTHEN';
  const vector = decoded.source(OperandName.vaddr).cell;
  const offsetCell = mode === 'OFFEN' ? vector : mode === 'BOTHEN' ? vector + 1 : Cell.Zero;
  const resource = decoded.cell(OperandName.srsrc);
  const scalarOffset = decoded.source(OperandName.soffset);
  const immediate = decoded.immediate(OperandName.offset);

  return (wave, pieces) => {
    const { size } = pieces;
    const buffer = readBufferDescriptor(wave, resource);
    const skipped = readScalar(wave.scalars, scalarOffset) >>> 0;
    const base = buffer.address + skipped;
    if (mode === 'ADDR64') {
      return locateEach(
        pieces,
        (lane, offset) => (base + wave.readAddress(vector, lane) + immediate + offset) % ADDRESS_RANGE,
      );
    }
    const fromScratch = buffer.address - SCRATCH_BASE;
    if (buffer.isSwizzled && buffer.addsLane && fromScratch >= 0 && fromScratch < WORD_RANGE) {
      return locateEach(pieces, (lane, offset) =>
        wave.scratch.locate(base, (wave.read(offsetCell, lane) + immediate + offset) | 0, size, lane),
      );
    }

    const check = rangeCheckOf(buffer, hasIndex, generation);
    // GFX6 and GFX7 leave the scalar offset out of the check.
    const byteLimit = buffer.records - (generation < 8 ? 0 : skipped);
    return locateEach(pieces, (lane, offset) => {
      const index = (hasIndex ? wave.read(vector, lane) >>> 0 : 0) + (buffer.addsLane ? lane : 0);
      const inRecord = (wave.read(offsetCell, lane) + immediate + offset) >>> 0;
      const position = positionIn(buffer, index, inRecord, generation);
      const isInRange =
        check === RangeCheck.Bytes
          ? (generation === 8 ? position : inRecord) + size <= byteLimit
          : check === RangeCheck.OnlyEmpty
            ? buffer.records !== 0
            : index < buffer.records && (check === RangeCheck.Index || inRecord + size <= buffer.stride);
      return isInRange ? base + position : NOWHERE;
    });
  };
}
