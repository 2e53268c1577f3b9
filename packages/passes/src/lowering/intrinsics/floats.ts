// The floating-point intrinsics that are not one declared operation on each element.
import { FLOAT, HALF, I32, type Type, ValueKind } from '@wavesmith/ir';
import type { Node } from '../../dataflow/node';
import { Op } from '../../dataflow/operations';
import type { IntrinsicLowering, Lowering, Parts } from '../context';
import { changeSign, compute, convertFloat, floatCompare, floatToInteger, integerToFloat, toOperand } from '../floats';
import { Integers, selectParts } from '../integers';
import { repeat } from '../loops';
import { changeSigns, lowerWordwise } from '../packed';
import { isOdd } from '../parts';
import { elementwise } from '../vectors';

function declared(lowering: Lowering, name: string, result: Type, value: Parts, type: Type): Parts {
  return compute(lowering, lowering.graph.operations.fromIr(name)!, result, [toOperand(lowering, value, type)]);
}

const copySign: IntrinsicLowering = (lowering, { type, operands }) => {
  const { builder } = lowering;
  const { scalar } = type;
  const blend = (magnitude: Node, sign: Node, signBits: number): Node =>
    builder.binary(Op.or, builder.binary(Op.and, magnitude, ~signBits), builder.binary(Op.and, sign, signBits));
  return (
    lowerWordwise(lowering, type, operands, (magnitude, sign) => blend(magnitude, sign, 0x80008000)) ??
    elementwise(lowering, operands, (magnitude, sign) => {
      if (scalar.bits > 64) lowering.unsupported(`arithmetic on ${scalar.name}`);
      const [words, signWord] = [builder.words(magnitude[0]), builder.words(sign[0]).at(-1)!];
      return [builder.concat(words.with(-1, blend(words.at(-1)!, signWord, 1 << ((scalar.bits - 1) % 32))))];
    })
  );
};

const splitExponent: IntrinsicLowering = (lowering, { type, operands }) => {
  const [{ scalar }, exponent] = type.fields;
  const integers = new Integers(lowering.builder, exponent.scalar.bits);
  return [
    ...elementwise(lowering, operands, (value) => declared(lowering, 'frexp.mantissa', scalar, value, scalar)),
    ...elementwise(lowering, operands, (value) =>
      integers.from(declared(lowering, 'frexp.exponent', I32, value, scalar), 32, true),
    ),
  ];
};

const roundToInteger =
  (rounding: string): IntrinsicLowering =>
  (lowering, { type, operands }) => {
    const { scalar } = operands[0].type;
    return elementwise(lowering, operands, (value) =>
      floatToInteger(lowering, declared(lowering, rounding, scalar, value, scalar), scalar, type.scalar.bits, true),
    );
  };

const saturateToInteger =
  (isSigned: boolean): IntrinsicLowering =>
  (lowering, { type, operands }) => {
    const { scalar } = operands[0].type;
    const { bits } = type.scalar;
    const integers = new Integers(lowering.builder, bits);
    const half = 1n << BigInt(bits - 1);
    const [least, most] = isSigned ? [-half, half - 1n] : [0n, 2n * half - 1n];
    // Rounding can only move a limit outwards, to a power of two or infinity, so what lies strictly between fits.
    const asFloat = (limit: bigint): Parts =>
      integerToFloat(lowering, integers.constant(limit), bits, scalar, isSigned);
    return elementwise(lowering, operands, (value) => {
      const when = (condition: string, other: Parts, result: bigint, otherwise: Parts): Parts =>
        integers.select(floatCompare(lowering, condition, value, other, scalar), result, otherwise);
      const plain = floatToInteger(lowering, value, scalar, bits, isSigned);
      return when('uno', value, 0n, when('oge', asFloat(most), most, when('ole', asFloat(least), least, plain)));
    });
  };

const testClass: IntrinsicLowering = (lowering, { operands: [value, mask] }) => {
  const { scalar } = value.type;
  const op = lowering.graph.operations.fromIr('is.fpclass')!;
  return elementwise(lowering, [value], (element) => [
    lowering.builder.build(op, 1, [toOperand(lowering, element, scalar), lowering.scalarOf(mask)]),
  ]);
};

/** By repeated squaring. With a constant exponent, the steps are unrolled. */
const integerPower: IntrinsicLowering = (lowering, { type: { scalar }, operands: [bases, exponent] }) => {
  const { builder, graph } = lowering;
  const [signed] = new Integers(builder, 32).from(lowering.partsOf(exponent), exponent.type.bits, true);
  const count = builder.binary(Op.smax, signed, builder.binary(Op.sub, graph.word(0), signed));
  const apply = (op: Op, ...values: Parts[]): Parts =>
    compute(
      lowering,
      op,
      scalar,
      values.map((value) => toOperand(lowering, value, scalar)),
    );
  const one = convertFloat(lowering, [graph.word(0x3f800000)], FLOAT, scalar);
  return elementwise(lowering, [bases], (base) => {
    const step = ([power, square, rest]: Node[]): Node[] => [
      builder.select(isOdd(builder, rest), apply(Op.fmul, [power], [square])[0], power),
      apply(Op.fmul, [square], [square])[0],
      builder.shift(Op.srl, rest, 1),
    ];
    let state = [builder.select(isOdd(builder, count), base[0], one[0]), ...step([one[0], base[0], count]).slice(1)];
    if (count.isConstant) while (state[2].value !== 0) state = step(state);
    else
      state = repeat(builder, state, (current) => {
        const next = step(current);
        return { next, isDone: builder.compare(Op.seteq, next[2], 0) };
      });
    const power = [state[0]];
    return selectParts(builder, builder.compare(Op.setlt, signed, 0), apply(Op.fdiv, one, power), power);
  });
};

/** Rounds to the nearest, and steps to the neighbour where that went the wrong way. */
const truncateDirected: IntrinsicLowering = (lowering, { type: { scalar }, operands: [values, mode] }) => {
  const direction = mode.kind === ValueKind.Metadata ? mode.metadata : undefined;
  const from = values.type.scalar;
  const integers = new Integers(lowering.builder, scalar.bits);
  return elementwise(lowering, [values], (value) => {
    const nearest = convertFloat(lowering, value, from, scalar);
    if (direction === 'round.tonearest') return nearest;
    const back = convertFloat(lowering, nearest, scalar, from);
    const [isAbove, isBelow] = ['ogt', 'olt'].map((condition) => floatCompare(lowering, condition, back, value, from));
    const isNegative = integers.compare('slt', nearest, 0);
    const stepped = (isWrong: Node, ifNegative: number, ifPositive: number): Parts =>
      integers.select(
        isWrong,
        integers.apply(Op.add, nearest, integers.select(isNegative, ifNegative, ifPositive)),
        nearest,
      );
    if (direction === 'round.upward') return stepped(isBelow, -1, 1);
    if (direction === 'round.downward') return stepped(isAbove, 1, -1);
    if (direction === 'round.towardzero') return stepped(lowering.builder.select(isNegative, isBelow, isAbove), -1, -1);
    return lowering.unsupported(`truncating a float with the rounding mode '${direction}'`);
  });
};

export const FLOAT_INTRINSICS: Readonly<Record<string, IntrinsicLowering>> = {
  'llvm.fabs': (lowering, { type, operands }) =>
    changeSigns(lowering, Op.fabs, operands[0]) ??
    elementwise(lowering, operands, (value) => changeSign(lowering, Op.fabs, value, type.scalar)),
  'llvm.copysign': copySign,
  'llvm.convert.from.fp16': (lowering, { type, operands }) =>
    convertFloat(lowering, lowering.partsOf(operands[0]), HALF, type),
  'llvm.convert.to.fp16': (lowering, { operands: [value] }) =>
    convertFloat(lowering, lowering.partsOf(value), value.type, HALF),
  'llvm.frexp': splitExponent,
  'llvm.powi': integerPower,
  'llvm.fptrunc.round': truncateDirected,
  'llvm.is.fpclass': testClass,
  'llvm.lrint': roundToInteger('llvm.rint'),
  'llvm.llrint': roundToInteger('llvm.rint'),
  'llvm.lround': roundToInteger('llvm.round'),
  'llvm.llround': roundToInteger('llvm.round'),
  'llvm.fptosi.sat': saturateToInteger(true),
  'llvm.fptoui.sat': saturateToInteger(false),
};
