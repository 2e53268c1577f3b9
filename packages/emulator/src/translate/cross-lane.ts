// Instructions that move values between lanes, or between a lane and a scalar register.
import { OperandName } from '@wavesmith/amdgpu/generated/operands';
import { isDPP } from '@wavesmith/amdgpu/generated/queries';
import { SourceModifier } from '@wavesmith/amdgpu/syntax/source-modifiers';
import { bitField, insertField, countOnes, reverseBits } from '../arithmetic/words';
import type { Table } from '../semantics/operation';
import type { Wave } from '../state/wave';
import { type Decoded, readScalar } from './decoded';
import { withinQuad } from './dpp';
import type { Action, Step, Translator } from './step';

/** The one lane that v_readlane or v_writelane names, or else the first active one, as for v_readfirstlane. */
function chosenLane(decoded: Decoded): (wave: Wave) => number {
  if (!decoded.has(OperandName.src1)) return (wave) => wave.activeLanes()[0] ?? 0;
  const selector = decoded.source(OperandName.src1);
  return (wave) => readScalar(wave.scalars, selector) & (wave.size - 1);
}

function moveOneLane(decoded: Decoded): Action {
  const laneOf = chosenLane(decoded);
  const { cell, low } = decoded.source(OperandName.src0);
  const target = decoded.target(OperandName.vdst);
  return (wave) => {
    const lane = laneOf(wave);
    wave.write(target, lane, wave.read(cell, lane) | low);
  };
}

/** Every active lane reads before any writes. A lane for which `valueFor` gives nothing is left as it is. */
function exchange(decoded: Decoded, valueFor: (wave: Wave, lane: number) => number | undefined): Action {
  const target = decoded.target(OperandName.vdst);
  return (wave) => {
    const lanes = wave.activeLanes();
    const values = lanes.map((lane) => valueFor(wave, lane));
    values.forEach((value, index) => value === undefined || wave.write(target, lanes[index], value));
  };
}

function readIfActive(wave: Wave, cell: number, lane: number): number {
  return wave.isActive(lane) ? wave.read(cell, lane) : 0;
}

/** Two scalars hold four bits for each lane of a row. `rowChange` is 16 to read the neighbouring row. */
function permuteRows(rowChange: number): Translator {
  return (decoded) => {
    const source = decoded.cell(OperandName.src0);
    const selectors = [decoded.source(OperandName.src1), decoded.source(OperandName.src2)];
    const readsInactive = decoded.immediate(OperandName.src0_modifiers) & SourceModifier.Select;
    const takesZero = decoded.immediate(OperandName.src1_modifiers) & SourceModifier.Select;
    return exchange(decoded, (wave, lane) => {
      const position = bitField(readScalar(wave.scalars, selectors[(lane >> 3) & 1]), 4 * (lane & 7), 4);
      const from = ((lane & ~15) ^ rowChange) | position;
      return readsInactive || wave.isActive(from) ? wave.read(source, from) : takesZero ? 0 : undefined;
    });
  };
}

/** Within each 32 lanes. The rotation and the FFT shuffle came with GFX9. */
function swizzlePattern(control: number, generation: number): (lane: number) => number {
  const mask = bitField(control, 0, 5);
  const second = bitField(control, 5, 5);
  if (control < 0x8000) return (lane) => (lane & 32) | (((lane & mask) | second) ^ bitField(control, 10, 5));
  if (control < 0xc000 || generation < 9) return withinQuad(control);
  if (control >= 0xe000) return (lane) => (lane & (32 | mask)) | ((reverseBits(lane & 31) >>> 27) >> countOnes(mask));
  const rotation = control & 0x400 ? -second : second;
  return (lane) => (lane & (32 | mask)) | ((lane + rotation) & ~mask & 31);
}

/** The lane that a byte address names. From GFX10 on, a lane reaches only its own half of a wave64. */
function addressedLane(decoded: Decoded): (wave: Wave, lane: number) => number {
  const address = decoded.cell(OperandName.addr);
  const offset = decoded.immediate(OperandName.offset);
  const reach = decoded.gpu.generation >= 10 ? 31 : 63;
  return (wave, lane) => (lane & ~reach) | (((wave.read(address, lane) + offset) >> 2) & reach);
}

const ONE_LANE_MOVES: Table<Translator> = {
  v_readlane_b32: moveOneLane,
  v_readfirstlane_b32: moveOneLane,
  v_writelane_b32: moveOneLane,
};

export const crossLaneInstructions: Table<Translator> = {
  ...ONE_LANE_MOVES,
  v_permlane16_b32: permuteRows(0),
  v_permlanex16_b32: permuteRows(16),
  v_permlane64_b32: (decoded) => {
    const source = decoded.cell(OperandName.src0);
    return exchange(decoded, (wave, lane) => (wave.size === 64 ? wave.read(source, lane ^ 32) : undefined));
  },
  v_swap_b16: (decoded) => {
    const [first, second] = [OperandName.vdst, OperandName.src0].map((name) => ({
      cell: decoded.cell(name),
      offset: decoded.namesHighHalf(name) ? 16 : 0,
    }));
    return (wave) => {
      for (const lane of wave.activeLanes()) {
        const values = [second, first].map(({ cell, offset }) => wave.read(cell, lane) >> offset);
        [first, second].forEach(({ cell, offset }, index) =>
          wave.write(cell, lane, insertField(wave.read(cell, lane), offset, 16, values[index])),
        );
      }
    };
  },
  'v_{swap,swaprel}_b32': (decoded) => {
    const [first, second] = [decoded.target(OperandName.vdst), decoded.cell(OperandName.src0)];
    return (wave) => {
      for (const lane of wave.activeLanes()) {
        const old = wave.read(first, lane);
        wave.write(first, lane, wave.read(second, lane));
        wave.write(second, lane, old);
      }
    };
  },
  ds_swizzle_b32: (decoded) => {
    const source = decoded.cell(OperandName.addr);
    const pattern = swizzlePattern(decoded.immediate(OperandName.offset) & 0xffff, decoded.gpu.generation);
    return exchange(decoded, (wave, lane) => readIfActive(wave, source, pattern(lane)));
  },
  ds_bpermute_b32: (decoded) => {
    const [source, named] = [decoded.cell(OperandName.data0), addressedLane(decoded)];
    return exchange(decoded, (wave, lane) => readIfActive(wave, source, named(wave, lane)));
  },
  ds_permute_b32: (decoded) => {
    const [source, named] = [decoded.cell(OperandName.data0), addressedLane(decoded)];
    return exchange(decoded, (wave, lane) => {
      const sender = wave.activeLanes().findLast((other) => named(wave, other) === lane);
      return sender === undefined ? 0 : wave.read(source, sender);
    });
  },
};

/** For the checks: the lanes that an instruction touches, where those are not just the active ones. */
export function touchedLanes(decoded: Decoded): Step['lanes'] {
  if (decoded.operation in ONE_LANE_MOVES) {
    const laneOf = chosenLane(decoded);
    return (wave) => [laneOf(wave)];
  }
  if (!isDPP(decoded.opcode) || decoded.immediate(OperandName.fi) === 0) return undefined;
  const source = decoded.cell(OperandName.src0);
  return (wave, cell) => (cell === source ? [...Array(wave.size).keys()] : wave.activeLanes());
}
