// Arithmetic on integers of several 64-bit limbs, the lowest first, with all bits of the last limb meaningful.
import { flatMap } from '@wavesmith/support';
import type { Builder } from '../dataflow/builder';
import type { Node } from '../dataflow/node';
import { Op } from '../dataflow/operations';
import { repeat } from './loops';

type Limbs = Node[];

export function addLimbs(builder: Builder, op: Op.add | Op.sub, left: Limbs, right: Limbs): Limbs {
  const wrapped = (before: Node, after: Node): Node =>
    op === Op.add ? builder.compare(Op.setult, after, before) : builder.compare(Op.setult, before, after);
  let carry = builder.graph.truth(false);
  return left.map((limb, index) => {
    const partial = builder.binary(op, limb, right[index]);
    const total = builder.binary(op, partial, asLimb(builder, carry));
    const carried = index === 0 ? carry : wrapped(partial, total);
    carry = builder.binary(Op.or, wrapped(limb, partial), carried);
    return total;
  });
}

export function multiplyLimbs(builder: Builder, left: Limbs, right: Limbs): Limbs {
  const zero = builder.graph.constant(64, 0n);
  const row = (op: Op, factor: Node, shift: number): Limbs =>
    left.map((_, index) => (index < shift ? zero : builder.binary(op, left[index - shift], factor)));
  return flatMap(right, (factor, index) => [row(Op.mul, factor, index), row(Op.mulhu, factor, index + 1)]).reduce(
    (sum, term) => addLimbs(builder, Op.add, sum, term),
  );
}

/** Also right for one limb of any width. */
export function compareLimbs(builder: Builder, op: Op, left: Limbs, right: Limbs): Node {
  if (left.length === 1) return builder.compare(op, left[0], right[0]);
  const lowOp = op === Op.setlt ? Op.setult : op === Op.setle ? Op.setule : op;
  const low = compareLimbs(builder, lowOp, left.slice(0, -1), right.slice(0, -1));
  const [topLeft, topRight] = [left[left.length - 1], right[right.length - 1]];
  const top = builder.compare(op, topLeft, topRight);
  if (op === Op.seteq || op === Op.setne) return builder.binary(op === Op.seteq ? Op.and : Op.or, top, low);
  return builder.select(builder.compare(Op.seteq, topLeft, topRight), low, top);
}

/** Shifts by whole limbs in powers of two, then by the bits that are left. */
export function shiftLimbs(builder: Builder, op: Op, value: Limbs, count: Node): Limbs {
  const isLeft = op === Op.shl;
  const fill = op === Op.sra ? builder.shift(Op.sra, value[value.length - 1], 63) : builder.graph.constant(64, 0n);
  const behind = (limbs: Limbs, index: number, distance: number): Node =>
    limbs[isLeft ? index - distance : index + distance] ?? fill;
  let limbs = value;
  for (let distance = 1; distance < value.length; distance *= 2) {
    const moves = builder.compare(Op.setne, builder.binary(Op.and, count, 64 * distance), 0);
    limbs = limbs.map((limb, index, before) => builder.select(moves, behind(before, index, distance), limb));
  }
  const [forward, backward] = isLeft ? [Op.shl, Op.srl] : [Op.srl, Op.shl];
  return limbs.map((limb, index) => {
    // In two steps, since a shift by 64 would be one by 0.
    const incoming = builder.shift(backward, builder.shift(backward, behind(limbs, index, 1), 1), builder.not(count));
    return builder.binary(Op.or, builder.shift(forward, limb, count), incoming);
  });
}

/** Long division, one bit an iteration. */
export function divideLimbs(builder: Builder, op: Op, left: Limbs, right: Limbs): Limbs {
  const { graph } = builder;
  const { length } = left;
  const isSigned = op === Op.sdiv || op === Op.srem;
  const zeros = left.map(() => graph.constant(64, 0n));
  const choose = (condition: Node, first: Limbs, second: Limbs): Limbs =>
    first.map((limb, index) => builder.select(condition, limb, second[index]));
  const negateIf = (condition: Node, value: Limbs): Limbs =>
    choose(condition, addLimbs(builder, Op.sub, zeros, value), value);
  const isNegative = (value: Limbs): Node =>
    isSigned ? builder.compare(Op.setlt, value[length - 1], 0) : graph.truth(false);
  const [leftIsNegative, rightIsNegative] = [isNegative(left), isNegative(right)];
  const divisor = negateIf(rightIsNegative, right);

  // The dividend moves up into the remainder as the quotient comes in behind it.
  const initial = [graph.word(64 * length), ...negateIf(leftIsNegative, left), ...zeros];
  const [, ...result] = repeat(builder, initial, ([count, ...pair]) => {
    const overflows = builder.compare(Op.setlt, pair[pair.length - 1], 0);
    const shifted = shiftLimbs(builder, Op.shl, pair, graph.word(1));
    const remainder = shifted.slice(length);
    const fits = builder.binary(Op.or, overflows, compareLimbs(builder, Op.setule, divisor, remainder));
    const quotient = shifted.slice(0, length).with(0, builder.binary(Op.or, shifted[0], asLimb(builder, fits)));
    const left = builder.binary(Op.sub, count, 1);
    const next = [left, ...quotient, ...choose(fits, addLimbs(builder, Op.sub, remainder, divisor), remainder)];
    return { next, isDone: builder.compare(Op.seteq, left, 0) };
  });
  if (op === Op.urem || op === Op.srem) return negateIf(leftIsNegative, result.slice(length));
  return negateIf(builder.binary(Op.xor, leftIsNegative, rightIsNegative), result.slice(0, length));
}

function asLimb(builder: Builder, truth: Node): Node {
  const { graph } = builder;
  return builder.concat([builder.select(truth, graph.word(1), graph.word(0)), graph.word(0)]);
}
