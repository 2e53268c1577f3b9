// Conversions between floats and integers of more than 64 bits, by way of the 64 bits that matter.
import { DOUBLE, type Type } from '@wavesmith/ir';
import { flatMap } from '@wavesmith/support';
import { Op } from '../dataflow/operations';
import type { Lowering, Parts } from './context';
import { changeSign, compute, convertFloat, toOperand } from './floats';
import { Integers, selectParts } from './integers';

const FRACTION_BITS = 52;
/** A double is its significand times two to the power of its exponent field less this. */
const SIGNIFICAND_BIAS = 1023 + FRACTION_BITS;

export function floatToWideInteger(lowering: Lowering, value: Parts, from: Type, bits: number): Parts {
  const { builder, graph } = lowering;
  const [wide, long] = [new Integers(builder, bits), new Integers(builder, 64)];
  const double = convertFloat(lowering, value, from, DOUBLE);
  const high = builder.word(double[0], 1);
  const field = builder.binary(Op.and, builder.shift(Op.srl, high, FRACTION_BITS - 32), 0x7ff);
  const exponent = builder.binary(Op.sub, field, SIGNIFICAND_BIAS);
  const leadingOne = 1n << BigInt(FRACTION_BITS);
  const [significand] = long.apply(Op.or, long.apply(Op.and, double, leadingOne - 1n), leadingOne);
  const down = builder.binary(Op.smin, builder.binary(Op.sub, graph.word(0), builder.binary(Op.smin, exponent, 0)), 63);
  const whole = wide.from([builder.shift(Op.srl, significand, down)], 64);
  const magnitude = wide.apply(Op.shl, whole, wide.from([builder.binary(Op.smax, exponent, 0)], 32));
  return wide.select(builder.compare(Op.setlt, high, 0), wide.apply(Op.sub, wide.constant(0), magnitude), magnitude);
}

/** The bits that do not fit in 64 matter only in whether any is set, which the lowest bit then says. */
export function wideIntegerToFloat(lowering: Lowering, value: Parts, bits: number, to: Type, isSigned: boolean): Parts {
  const { builder, graph } = lowering;
  const wide = new Integers(builder, 64 * value.length);
  const extended = wide.from(value, bits, isSigned);
  const isNegative = isSigned ? wide.compare('slt', extended, 0) : graph.truth(false);
  const magnitude = wide.select(isNegative, wide.apply(Op.sub, wide.constant(0), extended), extended);

  let excess = graph.word(0);
  flatMap(magnitude.slice(1), (limb) => builder.words(limb)).forEach((word, index) => {
    const length = builder.binary(Op.sub, graph.word(32 * (index + 1)), builder.unary(Op.ctlz, word));
    excess = builder.select(builder.compare(Op.seteq, word, 0), excess, length);
  });
  const count = wide.from([excess], 32);
  const kept = wide.apply(Op.srl, magnitude, count);
  const isExact = wide.compare('eq', wide.apply(Op.shl, kept, count), magnitude);
  const sticky = builder.select(isExact, kept[0], builder.binary(Op.or, kept[0], 1));
  const rounded = toOperand(lowering, compute(lowering, Op.uint_to_fp, to, [sticky]), to);
  const scaled = compute(lowering, graph.operations.fromIr('llvm.ldexp')!, to, [rounded, excess]);
  return selectParts(builder, isNegative, changeSign(lowering, Op.fneg, scaled, to), scaled);
}
