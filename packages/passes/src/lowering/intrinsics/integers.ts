// LLVM's integer intrinsics, at any width.
import { flatMap } from '@wavesmith/support';
import type { Node } from '../../dataflow/node';
import { Op } from '../../dataflow/operations';
import type { IntrinsicLowering, Parts } from '../context';
import { extend, Integers } from '../integers';
import { lowerPacked } from '../packed';
import { elementBits, elementsOf } from '../parts';
import { elementwise } from '../vectors';

type Formula = (integers: Integers, ...inputs: Parts[]) => Parts;

const eachElement =
  (formula: Formula): IntrinsicLowering =>
  (lowering, { operands }) => {
    const integers = new Integers(lowering.builder, elementBits(lowering, operands[0].type));
    return elementwise(lowering, operands, (...inputs) => formula(integers, ...inputs));
  };

const binary =
  (op: Op): IntrinsicLowering =>
  (lowering, call) =>
    lowerPacked(lowering, op, call.type, call.operands) ??
    eachElement((integers, left, right) => integers.apply(op, left, right))(lowering, call);

/** A target may declare an operation of some name for words, and a packed one for 16-bit elements. */
const declaredOr =
  (name: string, formula: Formula): IntrinsicLowering =>
  (lowering, call) => {
    const op = lowering.graph.operations.fromIr(name);
    if (op === undefined || !lowering.canSelect(op)) return eachElement(formula)(lowering, call);
    const onWords: Formula = ({ builder }, [left], [right]) => [builder.binary(op, left, right)];
    return (
      lowerPacked(lowering, op, call.type, call.operands) ??
      eachElement(call.type.scalar.bits === 32 ? onWords : formula)(lowering, call)
    );
  };

/** The 32-bit words of an integer, with zeros above its own bits. */
function cleanWords({ builder, bits }: Integers, value: Parts): Node[] {
  const whole = new Integers(builder, Math.ceil(bits / 32) * 32);
  return flatMap(whole.from(value, bits), (limb) => builder.words(limb)).slice(0, whole.bits / 32);
}

const countOnes: Formula = (integers, value) => {
  const { builder } = integers;
  const counts = cleanWords(integers, value).map((word) => builder.unary(Op.ctpop, word));
  return integers.from([counts.reduce((sum, count) => builder.binary(Op.add, sum, count))], 32);
};

/** Counts zeros from one end: a word adds to the count only when all those before it are zero. */
const countZeros =
  (op: Op.ctlz | Op.cttz): IntrinsicLowering =>
  (lowering, call) => {
    const { builder, graph } = lowering;
    const ofNonZero = graph.operations.fromIr(`${graph.operations.name(op)}.nonzero`) ?? op;
    const mayBeZero = lowering.scalarOf(call.operands[1]).value === 0;
    return eachElement((integers, value) => {
      const { bits } = integers;
      const words = cleanWords(integers, value);
      const count = (op === Op.ctlz ? words : words.toReversed()).reduce<Node | undefined>((further, word) => {
        if (further === undefined) return builder.unary(mayBeZero ? op : ofNonZero, word);
        const isEmpty = builder.compare(Op.seteq, word, 0);
        return builder.select(isEmpty, builder.binary(Op.add, further, 32), builder.unary(ofNonZero, word));
      }, undefined)!;
      const padding = words.length * 32 - bits;
      if (op === Op.ctlz) return integers.from([builder.binary(Op.sub, count, padding)], 32);
      return integers.from([padding && mayBeZero ? builder.binary(Op.umin, count, bits) : count], 32);
    })(lowering, call);
  };

const reverse =
  (op: Op.bswap | Op.bitreverse): Formula =>
  (integers, value) => {
    const { builder, bits } = integers;
    if (bits === 1) return value;
    const reversed = value.toReversed().map((limb) =>
      builder.concat(
        builder
          .words(limb)
          .reverse()
          .map((word) => builder.unary(op, word)),
      ),
    );
    const whole = new Integers(builder, value.length * value[0].width);
    return whole.apply(Op.srl, reversed, whole.bits - bits);
  };

const funnelShift =
  (direction: 'left' | 'right'): Formula =>
  (integers, high, low, distance) => {
    const { builder, bits } = integers;
    const count = integers.apply(Op.urem, distance, bits);
    if (bits === 32 && (direction === 'right' || count[0].isConstant || high[0] === low[0])) {
      if (direction === 'right') return [builder.build(Op.fshr, 32, [high[0], low[0], distance[0]])];
      if (count[0].isConstant && count[0].value === 0) return high;
      return [
        builder.build(Op.fshr, 32, [high[0], low[0], builder.binary(Op.sub, builder.graph.word(0), distance[0])]),
      ];
    }
    // The input that moves the other way does so in two steps, since a count of 0 must shift it out whole.
    const rest = integers.apply(Op.sub, integers.constant(bits - 1), count);
    const [near, far] = direction === 'left' ? [Op.shl, Op.srl] : [Op.srl, Op.shl];
    const [kept, other] = direction === 'left' ? [high, low] : [low, high];
    return integers.apply(
      Op.or,
      integers.apply(near, kept, count),
      integers.apply(far, integers.apply(far, other, 1), rest),
    );
  };

/** Gives the wrapped result, and whether it is not the true one. */
function checked(integers: Integers, op: Op, isSigned: boolean, left: Parts, right: Parts): [Parts, Node] {
  const { builder, bits } = integers;
  const result = integers.apply(op, left, right);
  if (op === Op.mul) {
    const wide = new Integers(builder, 2 * bits);
    const [first, second, wrapped] = [left, right, result].map((value) => wide.from(value, bits, isSigned));
    return [result, wide.compare('ne', wide.apply(Op.mul, first, second), wrapped)];
  }
  if (!isSigned)
    return [result, op === Op.add ? integers.compare('ult', result, left) : integers.compare('ult', left, right)];
  const wentDown = integers.compare('slt', result, left);
  return [result, builder.binary(Op.xor, wentDown, integers.compare(op === Op.add ? 'slt' : 'sgt', right, 0))];
}

const withOverflow =
  (op: Op, isSigned: boolean): IntrinsicLowering =>
  (lowering, { operands }) => {
    const integers = new Integers(lowering.builder, elementBits(lowering, operands[0].type));
    const [lefts, rights] = operands.map((value) => elementsOf(lowering.partsOf(value), value.type));
    const outcomes = lefts.map((left, index) => checked(integers, op, isSigned, left, rights[index]));
    return [...flatMap(outcomes, ([result]) => result), ...outcomes.map(([, overflows]) => overflows)];
  };

const signedLimit = (integers: Integers, isNegative: Node): Parts => {
  const least = 1n << BigInt(integers.bits - 1);
  return integers.select(isNegative, least, least - 1n);
};

const signedSaturating =
  (op: Op): Formula =>
  (integers, left, right) => {
    const { builder, bits } = integers;
    if (bits > 1 && bits < 32) {
      const [[first], [second]] = [left, right].map((value) => extend(builder, value, bits, true));
      const atLeast = builder.binary(Op.smax, builder.binary(op, first, second), -(2 ** (bits - 1)));
      return [builder.binary(Op.smin, atLeast, 2 ** (bits - 1) - 1)];
    }
    const [result, overflows] = checked(integers, op, true, left, right);
    return integers.select(overflows, signedLimit(integers, integers.compare('sge', result, 0)), result);
  };

const shiftSaturating =
  (isSigned: boolean): Formula =>
  (integers, value, count) => {
    const shifted = integers.apply(Op.shl, value, count);
    const isExact = integers.compare('eq', integers.apply(isSigned ? Op.sra : Op.srl, shifted, count), value);
    return integers.select(isExact, shifted, isSigned ? signedLimit(integers, integers.compare('slt', value, 0)) : -1);
  };

const threeWay =
  (sign: 's' | 'u'): IntrinsicLowering =>
  (lowering, call) => {
    const result = new Integers(lowering.builder, call.type.scalar.bits);
    return eachElement((integers, left, right) =>
      result.select(
        integers.compare(`${sign}lt`, left, right),
        -1,
        result.from([integers.compare('ne', left, right)], 1),
      ),
    )(lowering, call);
  };

export const INTEGER_INTRINSICS: Readonly<Record<string, IntrinsicLowering>> = {
  'llvm.smin': binary(Op.smin),
  'llvm.smax': binary(Op.smax),
  'llvm.umin': binary(Op.umin),
  'llvm.umax': binary(Op.umax),
  'llvm.ptrmask': binary(Op.and),
  'llvm.abs': eachElement((integers, value) =>
    integers.apply(Op.smax, value, integers.apply(Op.sub, integers.constant(0), value)),
  ),
  'llvm.scmp': threeWay('s'),
  'llvm.ucmp': threeWay('u'),

  'llvm.ctpop': eachElement(countOnes),
  'llvm.ctlz': countZeros(Op.ctlz),
  'llvm.cttz': countZeros(Op.cttz),
  'llvm.bswap': eachElement(reverse(Op.bswap)),
  'llvm.bitreverse': eachElement(reverse(Op.bitreverse)),
  'llvm.fshl': eachElement(funnelShift('left')),
  'llvm.fshr': eachElement(funnelShift('right')),

  'llvm.uadd.with.overflow': withOverflow(Op.add, false),
  'llvm.sadd.with.overflow': withOverflow(Op.add, true),
  'llvm.usub.with.overflow': withOverflow(Op.sub, false),
  'llvm.ssub.with.overflow': withOverflow(Op.sub, true),
  'llvm.umul.with.overflow': withOverflow(Op.mul, false),
  'llvm.smul.with.overflow': withOverflow(Op.mul, true),

  'llvm.uadd.sat': declaredOr('uadd.sat', (integers, left, right) =>
    integers.apply(Op.add, integers.apply(Op.umin, left, integers.apply(Op.xor, right, -1)), right),
  ),
  'llvm.usub.sat': declaredOr('usub.sat', (integers, left, right) =>
    integers.apply(Op.sub, integers.apply(Op.umax, left, right), right),
  ),
  'llvm.sadd.sat': declaredOr('sadd.sat', signedSaturating(Op.add)),
  'llvm.ssub.sat': declaredOr('ssub.sat', signedSaturating(Op.sub)),
  'llvm.ushl.sat': eachElement(shiftSaturating(false)),
  'llvm.sshl.sat': eachElement(shiftSaturating(true)),
};
