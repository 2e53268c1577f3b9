// Where each kind of memory instruction goes.
import { Feature } from '@wavesmith/amdgpu/generated/features';
import { OperandName } from '@wavesmith/amdgpu/generated/operands';
import { isDS, isFLAT, isFlatGlobal, isFlatScratch, isSMRD } from '@wavesmith/amdgpu/generated/queries';
import { Fault, NO_LANE } from '../checks/fault';
import { Cell } from '../state/cells';
import { Aperture, joinAddress, NOWHERE, type Region } from '../state/memory';
import type { Wave } from '../state/wave';
import { bufferAddressing, readBufferDescriptor } from './buffer-addressing';
import { type Decoded, readScalar } from './decoded';

/** For one execution: the address of the `size` bytes that lie `offset` bytes into a lane's access. */
export type Locator = (lane: number, offset: number, size: number) => number;
export type Addressing = (wave: Wave) => Locator;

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

function readAddress(wave: Wave, cell: number, lane: number): number {
  return joinAddress(wave.read(cell, lane), wave.read(cell + 1, lane));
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
  return (wave) => {
    const start = immediate + (readScalar(wave.scalars, register) >>> 0);
    if (!isBuffer) return (lane, offset) => wordAligned(readAddress(wave, base, lane) + start) + offset;
    const { address, stride, records } = readBufferDescriptor(wave, base);
    const limit = records * Math.max(1, stride);
    return (_, offset) => (wordAligned(start) + offset < limit ? wordAligned(address + start) + offset : NOWHERE);
  };
}

function globalAddressing(decoded: Decoded): Addressing {
  const immediate = decoded.immediate(OperandName.offset);
  const vector = decoded.source(OperandName.vaddr).cell;
  if (!decoded.has(OperandName.saddr))
    return (wave) => (lane, offset) => readAddress(wave, vector, lane) + immediate + offset;
  const scalar = decoded.cell(OperandName.saddr);
  const addsLane = !decoded.has(OperandName.vaddr);
  return (wave) => {
    const base = readAddress(wave, scalar, NO_LANE) + immediate;
    return (lane, offset) => base + (addsLane ? 4 * lane : wave.read(vector, lane) >>> 0) + offset;
  };
}

/** Before GFX9 the register's upper half holds an offset from the start of scratch memory, in units of 256 bytes. */
function flatScratchBase(wave: Wave): number {
  const { gpu, scratchBase } = wave.environment;
  if (gpu.generation >= 9) return readAddress(wave, Cell.FlatScratch, NO_LANE);
  return scratchBase + 256 * (wave.scalars[Cell.FlatScratch + 1] >>> 0);
}

function scratchAddressing(decoded: Decoded): Addressing {
  const immediate = decoded.immediate(OperandName.offset);
  const { cell } = decoded.source(decoded.has(OperandName.vaddr) ? OperandName.vaddr : OperandName.saddr);
  return (wave) => {
    const base = flatScratchBase(wave);
    return (lane, offset, size) =>
      wave.scratch.locate(base, (wave.read(cell, lane) + immediate + offset) | 0, size, lane);
  };
}

function flatAddressing(decoded: Decoded): Addressing {
  const immediate = decoded.immediate(OperandName.offset);
  const globalImmediate = decoded.gpu.has(Feature.FlatSegmentOffsetBug) ? 0 : immediate;
  const cell = decoded.cell(OperandName.vaddr);
  return (wave) => (lane, offset, size) => {
    const low = wave.read(cell, lane);
    const high = wave.read(cell + 1, lane);
    if (high === Aperture.Shared)
      return locateInShare(wave.environment.lds, (low + immediate + offset) >>> 0, size, lane);
    if (high === Aperture.Private)
      return wave.scratch.locate(flatScratchBase(wave), (low + immediate + offset) | 0, size, lane);
    return joinAddress(low, high) + globalImmediate + offset;
  };
}

/** For LDS and GDS. */
export function locateInShare(
  { name, base, size: declared }: Region,
  offset: number,
  size: number,
  lane: number,
): number {
  if (offset + size <= declared) return base + offset;
  throw new Fault(
    'beyond-declared',
    `a ${size}-byte access at offset ${offset} of ${name}, which has ${declared} bytes`,
    lane,
  );
}

function dataShareAddressing(decoded: Decoded, extent: number): Addressing {
  const { gpu } = decoded;
  const isGlobal = decoded.immediate(OperandName.gds) !== 0;
  const immediate = decoded.immediate(OperandName.offset) & 0xffff;
  const addsLane = !decoded.has(OperandName.addr);
  const { cell } = decoded.source(OperandName.addr);
  const alignment = gpu.has(Feature.UnalignedDSAccess) ? 1 : 2 ** Math.ceil(Math.log2(extent));
  return (wave) => {
    const m0 = wave.scalars[Cell.M0];
    const region = isGlobal ? wave.environment.gds() : wave.environment.lds;
    // For GDS, M0 holds the start of the part that is meant, and its size. Before GFX9 it also limits LDS.
    const start = isGlobal ? m0 >>> 16 : 0;
    const limit = isGlobal ? m0 & 0xffff : gpu.generation < 9 ? m0 & 0x1ffff : Infinity;
    return (lane, offset, size) => {
      const first = (addsLane ? (m0 & 0xffff) + 4 * lane : wave.read(cell, lane)) + immediate;
      const position = (first + offset) >>> 0;
      const address = locateInShare(region, start + position, size, lane);
      if (position >= limit)
        throw new Fault(
          'bad-address',
          `m0 limits ${region.name} to ${limit} bytes, and this access is at ${position}`,
          lane,
        );
      if (first & (alignment - 1))
        throw new Fault('bad-address', `offset ${first} of ${region.name} is not aligned to ${alignment} bytes`, lane);
      return address;
    };
  };
}
