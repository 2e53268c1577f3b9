// Loads, stores and atomics, in every address space. All addresses are worked out before any data moves, since a load
// may overwrite its own address.
import { OperandName } from '@wavesmith/amdgpu/generated/operands';
import { isSMRD } from '@wavesmith/amdgpu/generated/queries';
import { extra, fromBigInt, insertField, signExtend, toBigInt } from '../arithmetic/words';
import { Fault, NO_LANE } from '../checks/fault';
import { AccessKind, Footprint } from '../checks/footprint';
import type { Atomic, Transfer } from '../semantics/memory';
import { Cell, isNull, rowOf } from '../state/cells';
import type { Memory } from '../state/memory';
import type { Wave } from '../state/wave';
import { addressingOf, lanesOf, locateInShare } from './addressing';
import type { Decoded } from './decoded';
import type { Action, Translator } from './step';

/** What a load gets from beyond a buffer's end. */
const OVERRUN_WORD = 0x5eadbeef;

function resultCells(decoded: Decoded): number[] {
  if (decoded.instruction.descriptor.outputCount === 0) return [];
  return decoded.cellsAt(0).map((cell) => (isNull(cell) ? Cell.Discard : cell));
}

/** The data that goes to memory: the operands of an atomic follow one another. */
function dataCells(decoded: Decoded): number[] {
  const names = [OperandName.vdata, OperandName.sdata, OperandName.data0, OperandName.data1];
  return names.flatMap((name) => decoded.cells(name));
}

/** Gives a function that finds the footprint of `count` pieces. They lie in one run, or in two for a ds_read2. */
function locatePieces(decoded: Decoded, kind: AccessKind, count: number, size: number): (wave: Wave) => Footprint {
  const runs = decoded.has(OperandName.offset1) ? [OperandName.offset0, OperandName.offset1] : [undefined];
  const extent = (count * size) / runs.length;
  const unit = decoded.operation.includes('st64') ? 64 * extent : extent;
  const offsets = runs.flatMap((name) => {
    const start = name === undefined ? 0 : decoded.immediate(name) * unit;
    return Array.from({ length: extent / size }, (_, piece) => start + piece * size);
  });
  const addressing = addressingOf(decoded, extent);
  const activeLanes = lanesOf(decoded);
  // Nothing overtakes a vector load, so no check looks at its addresses once it has run.
  const isFleeting = kind === AccessKind.Load && !isSMRD(decoded.opcode);
  let spare: number[] | undefined;
  return (wave) => {
    const lanes = activeLanes(wave);
    const addresses = addressing(wave, { lanes, offsets, size, spare });
    if (isFleeting) spare = addresses;
    return new Footprint(kind, lanes, addresses, size);
  };
}

/** Compilers widen a scalar load that is aligned, so one may run past the end of the buffer that it starts in. */
function loadScalarWord(memory: Memory, addresses: readonly number[], piece: number): number {
  const address = addresses[piece];
  const isWidened =
    !memory.has(address, 4) && memory.has(addresses[0], 1) && addresses[0] % Math.min(16, 4 * addresses.length) === 0;
  if (!isWidened) return memory.load(address, 4, NO_LANE);
  let word = OVERRUN_WORD;
  for (let byte = 0; memory.has(address + byte, 1); byte++)
    word = insertField(word, 8 * byte, 8, memory.load(address + byte, 1, NO_LANE));
  return word;
}

function translateScalarLoad(decoded: Decoded, cells: readonly number[]): Action {
  const locate = locatePieces(decoded, AccessKind.Load, cells.length, 4);
  return (wave) => {
    const footprint = locate(wave);
    for (let piece = 0; piece < cells.length; piece++)
      wave.scalars[cells[piece]] = loadScalarWord(wave.environment.memory, footprint.addresses, piece);
    return footprint;
  };
}

export function translateLoad(decoded: Decoded, { size, isSigned, half }: Transfer): Action {
  const cells = resultCells(decoded);
  if (isSMRD(decoded.opcode)) return translateScalarLoad(decoded, cells);
  if (cells.length === 0) return loadIntoLds(decoded, { size, isSigned });
  const locate = locatePieces(decoded, AccessKind.Load, cells.length, size);
  return (wave) => {
    const { words, environment } = wave;
    const footprint = locate(wave);
    const { lanes, addresses } = footprint;
    for (let piece = 0, next = 0; piece < cells.length; piece++) {
      const row = rowOf(cells[piece]);
      for (let index = 0; index < lanes.length; index++) {
        const lane = lanes[index];
        const loaded = environment.memory.loadFrom(addresses, next++, size, lane);
        const value = isSigned ? signExtend(loaded, 8 * size) : loaded;
        words[row + lane] = half === undefined ? value : insertField(words[row + lane], half, 16, value);
      }
    }
    return footprint;
  };
}

/** A load with no result puts a word for each lane into LDS, where M0 says. */
function loadIntoLds(decoded: Decoded, { size, isSigned }: Transfer): Action {
  const locate = locatePieces(decoded, AccessKind.Load, 1, size);
  const immediate = decoded.immediate(OperandName.offset);
  return (wave) => {
    const { memory, lds } = wave.environment;
    const { lanes, addresses } = locate(wave);
    const targets = lanes.map((lane) =>
      locateInShare(lds, (wave.scalars[Cell.M0] & 0xffff) + immediate + 4 * lane, 4, lane),
    );
    lanes.forEach((lane, index) => {
      const value = memory.load(addresses[index], size, lane);
      memory.store(targets[index], 4, isSigned ? signExtend(value, 8 * size) : value, lane);
    });
    return new Footprint(AccessKind.Store, lanes, targets, 4);
  };
}

export function translateStore(decoded: Decoded, { size, half = 0 }: Transfer): Action {
  const cells = dataCells(decoded);
  const locate = locatePieces(decoded, AccessKind.Store, cells.length, size);
  return (wave) => {
    const { memory } = wave.environment;
    const footprint = locate(wave);
    const { lanes, addresses } = footprint;
    for (let piece = 0, next = 0; piece < cells.length; piece++) {
      for (let index = 0; index < lanes.length; index++) {
        memory.store(addresses[next++], size, wave.read(cells[piece], lanes[index]) >> half, lanes[index]);
      }
    }
    return footprint;
  };
}

/** The lanes take their turns in rising order. */
export function translateAtomic(decoded: Decoded, { words, update }: Atomic): Action {
  const [data, results] = [dataCells(decoded), resultCells(decoded)];
  const runs = decoded.has(OperandName.offset1) ? 2 : 1;
  const locate = locatePieces(decoded, AccessKind.Atomic, runs * words, 4);
  const join = (wordAt: (index: number) => number, first: number): bigint =>
    toBigInt(wordAt(first), words === 2 ? wordAt(first + 1) : 0);
  return (wave) => {
    const { memory } = wave.environment;
    const footprint = locate(wave);
    const { lanes, addresses } = footprint;
    lanes.forEach((lane, position) => {
      const addressOf = (piece: number): number => addresses[piece * lanes.length + position];
      const operands = data.map((cell) => wave.read(cell, lane));
      const operandAt = (index: number): number => operands[index] ?? 0;
      for (let first = 0; first < runs * words; first += words) {
        if (addressOf(first) % (4 * words) > 0) {
          throw new Fault('bad-address', `a misaligned atomic, at ${memory.describe(addressOf(first))}`, lane);
        }
        const old = join((piece) => memory.load(addressOf(piece), 4, lane), first);
        const updated = [fromBigInt(update(old, join(operandAt, first), join(operandAt, first + words))), extra.high];
        const returned = [fromBigInt(old), extra.high];
        for (let word = 0; word < words; word++) {
          memory.store(addressOf(first + word), 4, updated[word], lane);
          if (results.length > 0) wave.write(results[first + word], lane, returned[word]);
        }
      }
    });
    return footprint;
  };
}

/** ds_append and ds_consume: one counter changes by the number of active lanes, and each of them gets its old value. */
export function countLanes(direction: 1 | -1): Translator {
  return (decoded) => {
    const isGlobal = decoded.immediate(OperandName.gds) !== 0;
    const immediate = decoded.immediate(OperandName.offset);
    const target = decoded.target(OperandName.vdst);
    return (wave) => {
      const { memory, lds, gds } = wave.environment;
      const [m0, lanes] = [wave.scalars[Cell.M0], wave.activeLanes()];
      if (lanes.length === 0) return undefined;
      const offset = (isGlobal ? m0 >>> 16 : m0 & 0xffff) + immediate;
      const address = locateInShare(isGlobal ? gds() : lds, offset, 4, lanes[0]);
      const old = memory.load(address, 4, lanes[0]);
      memory.store(address, 4, old + direction * lanes.length, lanes[0]);
      for (const lane of lanes) wave.write(target, lane, old);
      return new Footprint(AccessKind.Atomic, lanes, Array(lanes.length).fill(address), 4);
    };
  };
}
