// Interpolation, exports and image instructions.
import { OperandName } from '@wavesmith/amdgpu/generated/operands';
import { roundTo, HALF, singleToBits } from '../arithmetic/floats';
import { fuseNarrow } from '../arithmetic/fused';
import { EXPORT_SOURCES } from '../decode';
import { Fault, unimplemented } from '../checks/fault';
import type { Graphics, ImageRequest } from '../launch/graphics';
import { type Operation, operation, type Table } from '../semantics/operation';
import { Cell } from '../state/cells';
import type { Wave } from '../state/wave';
import { cellSource, type Decoded } from './decoded';
import { type Input, inputsOf, plainInput } from './lane-plan';
import type { Action, Translator } from './step';
import { translateVector } from './vector-alu';

function needed<Name extends keyof Graphics>(wave: Wave, name: Name): NonNullable<Graphics[Name]> {
  return (
    wave.environment.graphics?.[name] ?? unimplemented(`this instruction without a shader launch that has '${name}'`)
  );
}

/** As v_interp_mov numbers them. P10 is the difference between the second vertex and the first. */
enum Parameter {
  P10,
  P20,
  P0,
}

function parameter(which: Parameter): Input {
  return plainInput(cellSource(Cell.FirstTemporary + which));
}

/** Puts each lane's three parameters into temporary rows, from which an ordinary operation takes them. */
function interpolate(compute: Operation, arrange: (own: readonly Input[], decoded: Decoded) => Input[]): Translator {
  return (decoded) => {
    const [attribute, channel] = [decoded.immediate(OperandName.attr), decoded.immediate(OperandName.attrchan)];
    const isHighHalf = decoded.immediate(OperandName.high) !== 0;
    const isOfHalves = decoded.has(OperandName.high);
    const own = decoded.has(OperandName.vsrc)
      ? [plainInput(decoded.source(OperandName.vsrc)), ...inputsOf(decoded)]
      : inputsOf(decoded);
    const action = translateVector(decoded, compute, arrange(own, decoded));
    return (wave, step) => {
      for (const lane of wave.activeLanes()) {
        const [p0, p1, p2] = needed(wave, 'attributes')(attribute, channel, { lane, isHighHalf });
        [p1 - p0, p2 - p0, p0].forEach((value, which) =>
          wave.write(Cell.FirstTemporary + which, lane, singleToBits(isOfHalves ? roundTo(value, HALF) : value)),
        );
      }
      action(wave, step);
    };
  };
}

const fused = operation('f32 f32 f32 -> f32', fuseNarrow);

export const interpolations: Table<Translator> = {
  'v_interp_p1_f32 v_interp_p1ll_f16': interpolate(fused, ([i]) => [
    i,
    parameter(Parameter.P10),
    parameter(Parameter.P0),
  ]),
  v_interp_p1lv_f16: interpolate(operation('f32 f32 f16 -> f32', fuseNarrow), ([i, p0], decoded) => [
    i,
    parameter(Parameter.P10),
    { ...p0, field: { offset: 16 * decoded.immediate(OperandName.high), width: 16 } },
  ]),
  // The sum so far is the destination's old value.
  v_interp_p2_f32: interpolate(fused, ([j]) => [j, parameter(Parameter.P20)]),
  v_interp_p2_f16: interpolate(operation('f32 f32 f32 -> f16', fuseNarrow), ([j, sum]) => [
    j,
    parameter(Parameter.P20),
    sum,
  ]),
  v_interp_mov_f32: interpolate(
    operation('b32 -> b32', (value) => value),
    ([{ source }]) => [parameter(source.low)],
  ),
};

/** Each kind with the number of its first target, highest first. Colour, depth and null end with one `done`. */
const EXPORT_TARGETS = [
  { first: 32, name: 'param', isNumbered: true },
  { first: 20, name: 'prim', isNumbered: false },
  { first: 12, name: 'pos', isNumbered: true },
  { first: 9, name: 'null', isNumbered: false },
  { first: 8, name: 'mrtz', isNumbered: false },
  { first: 0, name: 'mrt', isNumbered: true },
];

function exportKind(target: string): string {
  return /^(param|prim|pos)/.exec(target)?.[0] ?? 'pixel';
}

export function translateExport(decoded: Decoded, isDone: boolean): Action {
  const number = decoded.immediate(OperandName.tgt);
  const { first, name, isNumbered } = EXPORT_TARGETS.find((kind) => number >= kind.first)!;
  const target = isNumbered ? `${name}${number - first}` : name;
  const isCompressed = decoded.immediate(OperandName.compr) !== 0;
  const hasValidMask = decoded.immediate(OperandName.vm) !== 0;
  const cells = EXPORT_SOURCES.map((source) => decoded.cells(source).at(0));
  return (wave) => {
    const exports = needed(wave, 'exports');
    const last = exports.find((earlier) => earlier.isDone && exportKind(earlier.target) === exportKind(target));
    if (last)
      throw new Fault(
        'export-after-done',
        `an export to ${target} follows that to ${last.target}, which is marked done`,
      );
    const wordsOf = (cell: number): Uint32Array =>
      Uint32Array.from({ length: wave.size }, (_, lane) => (wave.isActive(lane) ? wave.read(cell, lane) : 0));
    const channels = cells.map((cell) => (cell === undefined ? undefined : wordsOf(cell)));
    exports.push({ target, isDone, hasValidMask, isCompressed, exec: wave.exec, channels });
  };
}

export function translateImage(decoded: Decoded): Action {
  const { descriptor, operands } = decoded.instruction;
  const named = descriptor.operands.map(({ name }, index) => ({ name, index }));
  const modifiers = Object.fromEntries(
    named.flatMap(({ name, index }) => (operands[index].isImmediate ? [[name, operands[index].value]] : [])),
  );
  const address = named.flatMap(({ name, index }) => (name.startsWith('vaddr') ? decoded.cellsAt(index) : []));
  const data = decoded.indexOf(OperandName.vdata) >= descriptor.outputCount ? decoded.cells(OperandName.vdata) : [];
  // An atomic returns its old value only under glc.
  const returns = descriptor.outputCount > 0 && (data.length === 0 || modifiers.cpol & 1);
  const results = returns ? decoded.cellsAt(0) : [];
  const [resource, sampler] = [decoded.cells(OperandName.srsrc), decoded.cells(OperandName.ssamp)];

  return (wave) => {
    const wordsOf = (cells: readonly number[], lane: number): Uint32Array =>
      Uint32Array.from(cells, (cell) => wave.read(cell, lane));
    for (const first of new Set(wave.activeLanes().map((lane) => lane & ~3))) {
      const quad = [0, 1, 2, 3]
        .map((position) => first + position)
        .map((lane) => ({
          lane,
          isActive: wave.isActive(lane),
          address: wordsOf(address, lane),
          data: wordsOf(data, lane),
        }));
      const request: ImageRequest = {
        operation: decoded.operation,
        modifiers,
        resource: wordsOf(resource, first),
        sampler: wordsOf(sampler, first),
        quad,
        resultCount: results.length,
      };
      const answers = needed(wave, 'onImage')(request) ?? [];
      for (const { lane } of quad.filter(({ isActive }) => isActive)) {
        const words = new Int32Array(answers[lane & 3]?.slice().buffer ?? []);
        results.forEach((cell, index) => wave.write(cell, lane, words[index] ?? 0));
      }
    }
  };
}
