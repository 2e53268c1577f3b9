// Loads and stores that convert, by a format in the instruction or in the descriptor.
import { Feature } from '@wavesmith/amdgpu/generated/features';
import { OperandName } from '@wavesmith/amdgpu/generated/operands';
import { bitField, insertField } from '../arithmetic/words';
import { AccessKind, Footprint } from '../checks/footprint';
import { type BufferFormat, bufferFormat } from '../semantics/buffer-formats';
import { forEachOf, type Table } from '../semantics/operation';
import type { Wave } from '../state/wave';
import { bufferAddressing } from './buffer-addressing';
import type { Decoded } from './decoded';
import type { Action, Translator } from './step';

interface Layout {
  readonly count: number;
  /** For 16-bit components, which half the first one takes. */
  readonly firstHalf?: number;
}

/** Where a component is. One of 16 bits has the offset of its half, unless it takes a register to itself. */
interface Slot {
  readonly cell: number;
  readonly half?: number;
}

interface TypedAccess {
  readonly format: BufferFormat;
  /** What each component of a load takes: 0, 1, or from 4 on, x to w. */
  readonly selectors: readonly number[];
  /** Of single bytes. */
  readonly footprint: Footprint;
  /** The addresses of the element of the nth lane of the footprint. */
  bytesOf(position: number): number[];
}

function slotsOf(decoded: Decoded, { count, firstHalf }: Layout): Slot[] {
  const cells = decoded.cells(OperandName.vdata);
  return Array.from({ length: count }, (_, index) =>
    firstHalf === undefined || decoded.gpu.has(Feature.UnpackedD16VMem)
      ? { cell: cells[index] }
      : { cell: cells[index >> 1], half: 16 * ((index + firstHalf) & 1) },
  );
}

function locateElements(decoded: Decoded, kind: AccessKind): (wave: Wave) => TypedAccess {
  const { gpu } = decoded;
  const addressing = bufferAddressing(decoded);
  const flagsCell = decoded.cell(OperandName.srsrc) + 3;
  return (wave) => {
    const flags = wave.scalars[flagsCell];
    const described =
      gpu.generation >= 10 ? bitField(flags, 12, 7) : bitField(flags, 15, 4) | (bitField(flags, 12, 3) << 4);
    const format = bufferFormat(gpu, decoded.immediate(OperandName.format, described));
    const selectors = [0, 1, 2, 3].map((index) =>
      decoded.has(OperandName.format) ? 4 + index : bitField(flags, 3 * index, 3),
    );
    const lanes = wave.activeLanes();
    const starts = addressing(wave, { lanes, offsets: [0], size: format.size });
    const offsets = [...Array(format.size).keys()];
    const footprint = new Footprint(
      kind,
      lanes,
      offsets.flatMap((offset) => starts.map((start) => start + offset)),
      1,
    );
    return { format, selectors, footprint, bytesOf: (position) => offsets.map((offset) => starts[position] + offset) };
  };
}

function load(decoded: Decoded, layout: Layout): Action {
  const [slots, locate] = [slotsOf(decoded, layout), locateElements(decoded, AccessKind.Load)];
  const isHalf = layout.firstHalf !== undefined;
  return (wave) => {
    const { memory } = wave.environment;
    const { format, selectors, footprint, bytesOf } = locate(wave);
    footprint.lanes.forEach((lane, position) => {
      const element = bytesOf(position).reduceRight(
        (above, address) => (above << 8n) | BigInt(memory.load(address, 1, lane)),
        0n,
      );
      const choices = [0, format.one(isHalf), 0, 0, ...format.unpack(element, isHalf)];
      slots.forEach(({ cell, half }, index) => {
        const value = choices[selectors[index]];
        wave.write(
          cell,
          lane,
          isHalf ? insertField(half === undefined ? 0 : wave.read(cell, lane), half ?? 0, 16, value) : value,
        );
      });
    });
    return footprint;
  };
}

function store(decoded: Decoded, layout: Layout): Action {
  const [slots, locate] = [slotsOf(decoded, layout), locateElements(decoded, AccessKind.Store)];
  const isHalf = layout.firstHalf !== undefined;
  return (wave) => {
    const { format, footprint, bytesOf } = locate(wave);
    footprint.lanes.forEach((lane, position) => {
      const components = slots.map(({ cell, half = 0 }) =>
        isHalf ? bitField(wave.read(cell, lane), half, 16) : wave.read(cell, lane),
      );
      const element = format.pack(components, isHalf);
      bytesOf(position).forEach((address, index) =>
        wave.environment.memory.store(address, 1, Number((element >> BigInt(8 * index)) & 0xffn), lane),
      );
    });
    return footprint;
  };
}

const LAYOUTS: Table<Layout> = {
  ...forEachOf<number, Layout>({ x: 1, xy: 2, xyz: 3, xyzw: 4 }, (name, count) => ({
    [name]: { count },
    [`d16_${name}`]: { count, firstHalf: 0 },
  })),
  d16_hi_x: { count: 1, firstHalf: 1 },
};

export const typedBufferInstructions = forEachOf<Layout, Translator>(LAYOUTS, (name, layout) => ({
  [`{buffer,tbuffer}_load_format_${name}`]: (decoded) => load(decoded, layout),
  [`{buffer,tbuffer}_store_format_${name}`]: (decoded) => store(decoded, layout),
}));
