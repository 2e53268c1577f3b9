// WMMA: D = A × B + C, for matrices of 16 by 16. Lane i holds row i of A and column i of B, in each group of 16 lanes.
// The groups share the rows of C and D, one row to a register.
import { OperandName } from '@wavesmith/amdgpu/generated/operands';
import { SourceModifier } from '@wavesmith/amdgpu/syntax/source-modifiers';
import { halfFromBits, halfToBits, singleFromBits, singleToBits } from '../arithmetic/floats';
import { bitField, insertField, saturate, signExtend } from '../arithmetic/words';
import type { Table } from '../semantics/operation';
import { Cell } from '../state/cells';
import type { Wave } from '../state/wave';
import { type Decoded, readScalar } from './decoded';
import type { Translator } from './step';

const ORDER = 16;

interface Element {
  readonly width: number;
  /** `isMarked` is neg_lo or neg_hi: a float is negated, and an integer is signed. */
  value(bits: number, isMarked: boolean): number;
}

interface Sum extends Element {
  bits(value: number, clamps: boolean): number;
}

function float(width: number, value: (bits: number) => number, bits: (value: number) => number): Sum {
  return { width, value: (given, isNegated) => (isNegated ? -value(given) : value(given)), bits };
}

function integer(width: number): Element {
  return { width, value: (bits, isSigned) => (isSigned ? signExtend(bits, width) : bits) };
}

const SINGLE = float(32, singleFromBits, singleToBits);
const HALF = float(16, halfFromBits, halfToBits);
const BRAIN_FLOAT = float(
  16,
  (bits) => singleFromBits(bits << 16),
  (value) => (singleToBits(value) + 0x7fff + bitField(singleToBits(value), 16, 1)) >>> 16,
);
const WORD: Sum = {
  width: 32,
  value: (bits) => bits | 0,
  bits: (value, clamps) => (clamps ? saturate(value, -0x80000000, 0x7fffffff) : value | 0),
};

/** Gives the element at a position along a lane's row or column. */
function factorReader(decoded: Decoded, name: OperandName, modifiers: number, element: Element) {
  const cell = decoded.cell(name);
  const { width } = element;
  return (wave: Wave, lane: number, position: number): number => {
    const isHigh = width === 16 && position % 2 === 1;
    const bits = bitField(wave.read(cell + ((position * width) >> 5), lane), (position * width) & 31, width);
    return element.value(bits, (modifiers & (isHigh ? SourceModifier.NegateHigh : SourceModifier.Negate)) !== 0);
  };
}

function multiplyMatrices(factor: Element, sum: Sum): Translator {
  return (decoded) => {
    const a = factorReader(decoded, OperandName.src0, decoded.immediate(OperandName.src0_modifiers), factor);
    const b = factorReader(decoded, OperandName.src1, decoded.immediate(OperandName.src1_modifiers), factor);
    const addend = decoded.source(OperandName.src2);
    const modifiers = decoded.immediate(OperandName.src2_modifiers);
    const offset = sum.width === 16 && modifiers & SourceModifier.Select ? 16 : 0;
    const clamps = decoded.immediate(OperandName.clamp) !== 0;
    const targets = decoded.cells(OperandName.vdst);

    const resultAt = (wave: Wave, register: number, lane: number): number => {
      const word =
        addend.cell >= Cell.FirstVector ? wave.read(addend.cell + register, lane) : readScalar(wave.scalars, addend);
      const row = (register * wave.size) / ORDER + (lane >> 4);
      const given = sum.value(word >>> offset, false);
      let total = modifiers & SourceModifier.Absolute ? Math.abs(given) : given;
      if (modifiers & SourceModifier.Negate) total = -total;
      for (let position = 0; position < ORDER; position++)
        total += a(wave, (lane & -ORDER) + row, position) * b(wave, lane, position);
      return sum.bits(total, clamps);
    };

    return (wave) => {
      const lanes = wave.activeLanes();
      const results = targets.map((_, register) => lanes.map((lane) => resultAt(wave, register, lane)));
      targets.forEach((cell, register) =>
        lanes.forEach((lane, index) => {
          const bits = results[register][index];
          wave.write(cell, lane, sum.width === 32 ? bits : insertField(wave.read(cell, lane), offset, 16, bits));
        }),
      );
    };
  };
}

export const matrixInstructions: Table<Translator> = {
  v_wmma_f32_16x16x16_f16: multiplyMatrices(HALF, SINGLE),
  v_wmma_f32_16x16x16_bf16: multiplyMatrices(BRAIN_FLOAT, SINGLE),
  v_wmma_f16_16x16x16_f16: multiplyMatrices(HALF, HALF),
  v_wmma_bf16_16x16x16_bf16: multiplyMatrices(BRAIN_FLOAT, BRAIN_FLOAT),
  v_wmma_i32_16x16x16_iu8: multiplyMatrices(integer(8), WORD),
  v_wmma_i32_16x16x16_iu4: multiplyMatrices(integer(4), WORD),
};
