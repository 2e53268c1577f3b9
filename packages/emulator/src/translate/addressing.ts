// Where each kind of memory instruction goes.
import { Feature } from '@wavesmith/amdgpu/generated/features';
import { OperandName } from '@wavesmith/amdgpu/generated/operands';
import { isDS, isFLAT, isFlatGlobal, isFlatScratch, isSMRD } from '@wavesmith/amdgpu/generated/queries';
import { Fault, NO_LANE } from '../checks/fault';
import { Cell } from '../state/cells';
import { Aperture, joinAddress, NOWHERE, type Region } from '../state/memory';
import { SCRATCH_BASE } from '../state/scratch';
import type { Wave } from '../state/wave';
import { bufferAddressing, readBufferDescriptor } from './buffer-addressing';
import { type Decoded, readScalar } from './decoded';
import { type Addressing, blankAddresses, locateEach, withOffsets } from './pieces';

const SCALAR_LANES = [NO_LANE];

export function lanesOf(decoded: Decoded): (wave: Wave) => readonly number[] {
  return isSMRD(decoded.opcode) ? () => SCALAR_LANES : (wave) => wave.activeLanes();
}

/** `extent` is the number of bytes that a lane reaches in one piece. */
export function addressingOf(decoded: Decoded, extent: number): Addressing {
  const { opcode } = decoded;
  if (isSMRD(opcode)) return scalarAddressing(decoded);
  if (isDS(opcode)) return dataShareAddressing(decoded, extent);
  if (isFlatGlobal(opcode)) return globalAddressing(decoded);
  if (isFlatScratch(opcode)) return scratchAddressing(decoded);
  return isFLAT(opcode) ? flatAddressing(decoded) : bufferAddressing(decoded);
}

/** The low two bits of a scalar address are ignored. */
function wordAligned(address: number): number {
  return address - (address & 3);
}

function scalarAddressing(decoded: Decoded): Addressing {
  const base = decoded.cell(OperandName.sbase);
  const isBuffer = decoded.cells(OperandName.sbase).length === 4;
  const register = decoded.source(OperandName.soffset);
  // Before GFX8 an immediate offset counts words.
  const immediate =
    decoded.gpu.generation < 8
      ? 4 * (decoded.immediate(OperandName.offset) >>> 0)
      : decoded.immediate(OperandName.offset);
  return (wave, pieces) => {
    const start = immediate + (readScalar(wave.scalars, register) >>> 0);
    if (!isBuffer) {
      const addresses = blankAddresses(pieces);
      addresses[0] = wordAligned(wave.readAddress(base, NO_LANE) + start);
      return withOffsets(addresses, pieces);
    }
    const { address, stride, records } = readBufferDescriptor(wave, base);
    const limit = records * Math.max(1, stride);
    return locateEach(pieces, (_, offset) =>
      wordAligned(start) + offset < limit ? wordAligned(address + start) + offset : NOWHERE,
    );
  };
}

function globalAddressing(decoded: Decoded): Addressing {
  const immediate = decoded.immediate(OperandName.offset);
  const vector = decoded.source(OperandName.vaddr).cell;
  if (!decoded.has(OperandName.saddr)) {
    return (wave, pieces) => {
      const { lanes } = pieces;
      const addresses = blankAddresses(pieces);
      for (let index = 0; index < lanes.length; index++)
        addresses[index] = wave.readAddress(vector, lanes[index]) + immediate;
      return withOffsets(addresses, pieces);
    };
  }
  const scalar = decoded.cell(OperandName.saddr);
  const addsLane = !decoded.has(OperandName.vaddr);
  return (wave, pieces) => {
    const base = wave.readAddress(scalar, NO_LANE) + immediate;
    const { lanes } = pieces;
    const addresses = blankAddresses(pieces);
    for (let index = 0; index < lanes.length; index++)
      addresses[index] = base + (addsLane ? 4 * lanes[index] : wave.read(vector, lanes[index]) >>> 0);
    return withOffsets(addresses, pieces);
  };
}

/** Before GFX9 the register's upper half holds an offset from the start of scratch memory, in units of 256 bytes. */
function flatScratchBase(wave: Wave): number {
  if (wave.environment.gpu.has(Feature.ArchitectedFlatScratch)) return wave.scratch.base;
  if (wave.environment.gpu.generation >= 9) return wave.readAddress(Cell.FlatScratch, NO_LANE);
  return SCRATCH_BASE + 256 * (wave.scalars[Cell.FlatScratch + 1] >>> 0);
}

function scratchAddressing(decoded: Decoded): Addressing {
  const immediate = decoded.immediate(OperandName.offset);
  const { cell } = decoded.source(OperandName.vaddr);
  const scalar = decoded.source(OperandName.saddr);
  return (wave, pieces) => {
    const base = flatScratchBase(wave);
    const start = readScalar(wave.scalars, scalar) + immediate;
    return locateEach(pieces, (lane, offset) =>
      wave.scratch.locate(base, (wave.read(cell, lane) + start + offset) | 0, pieces.size, lane),
    );
  };
}

function flatAddressing(decoded: Decoded): Addressing {
  const immediate = decoded.immediate(OperandName.offset);
  const globalImmediate = decoded.gpu.has(Feature.FlatSegmentOffsetBug) ? 0 : immediate;
  const cell = decoded.cell(OperandName.vaddr);
  return (wave, pieces) =>
    locateEach(pieces, (lane, offset) => {
      const low = wave.read(cell, lane);
      const high = wave.read(cell + 1, lane);
      if (high !== Aperture.Shared && high !== Aperture.Private)
        return joinAddress(low, high) + globalImmediate + offset;
      const within = (low + immediate + offset) | 0;
      return high === Aperture.Shared
        ? locateInShare(wave.environment.lds, within >>> 0, pieces.size, lane)
        : wave.scratch.locate(flatScratchBase(wave), within, pieces.size, lane);
    });
}

/** For LDS and GDS. */
export function locateInShare(share: Region, offset: number, size: number, lane: number): number {
  if (offset + size <= share.size) return share.base + offset;
  const message = `a ${size}-byte access at offset ${offset} of ${share.name}, which has ${share.size} bytes`;
  throw new Fault('beyond-declared', message, lane);
}

function dataShareAddressing(decoded: Decoded, extent: number): Addressing {
  const { gpu } = decoded;
  const isGlobal = decoded.immediate(OperandName.gds) !== 0;
  const immediate = decoded.immediate(OperandName.offset) & 0xffff;
  const addsLane = !decoded.has(OperandName.addr);
  const { cell } = decoded.source(OperandName.addr);
  const alignment = gpu.has(Feature.UnalignedDSAccess) ? 1 : 2 ** Math.ceil(Math.log2(extent));
  return (wave, pieces) => {
    const m0 = wave.scalars[Cell.M0];
    const region = isGlobal ? wave.environment.gds() : wave.environment.lds;
    // For GDS, M0 holds the start of the part that is meant, and its size. Before GFX9 it also limits LDS.
    const start = isGlobal ? m0 >>> 16 : 0;
    const limit = isGlobal ? m0 & 0xffff : gpu.generation < 9 ? m0 & 0x1ffff : Infinity;
    return locateEach(pieces, (lane, offset) => {
      const first = (addsLane ? (m0 & 0xffff) + 4 * lane : wave.read(cell, lane)) + immediate;
      const position = (first + offset) >>> 0;
      const address = locateInShare(region, start + position, pieces.size, lane);
      if (position < limit && (first & (alignment - 1)) === 0) return address;
      const problem =
        position < limit ? `is not aligned to ${alignment} bytes` : `is past the limit of ${limit} that m0 sets`;
      throw new Fault('bad-address', `offset ${position} of ${region.name} ${problem}`, lane);
    });
  };
}
