// Division by a constant, as a multiplication by its scaled reciprocal.
// See Granlund and Montgomery, "Division by Invariant Integers using Multiplication".
import type { Builder } from '../dataflow/builder';
import type { Node } from '../dataflow/node';
import { Op } from '../dataflow/operations';
import { unsignedBound } from '../dataflow/ranges';

export function divideUnsigned(builder: Builder, dividend: Node, divisor: bigint): Node {
  const { graph } = builder;
  const { width } = dividend;
  if (divisor === 0n) return graph.undef(width);
  const limit = 1n << BigInt(width);
  const largest = width === 32 ? BigInt(unsignedBound(dividend)) : limit - 1n;
  const highProduct = (factor: bigint): Node => builder.binary(Op.mulhu, dividend, graph.constant(width, factor));

  for (let shift = 0; ; shift++) {
    const scale = limit << BigInt(shift);
    const factor = (scale + divisor - 1n) / divisor;
    // Rounding the factor up must never carry the largest dividend into the next quotient.
    if ((factor * divisor - scale) * largest >= scale) continue;
    if (factor < limit) return builder.shift(Op.srl, highProduct(factor), shift);
    // A smaller dividend needs a less exact factor.
    if (divisor % 2n === 0n && width === 32) return divideEven(builder, dividend, divisor);
    // Where rounding up is too coarse, rounding down serves for the next dividend. The sum may saturate, since the
    // largest word then has its neighbour's quotient.
    const increment = width === 32 ? graph.operations.fromIr('uadd.sat') : undefined;
    if (increment !== undefined) {
      const next = builder.binary(increment, dividend, 1);
      return builder.shift(Op.srl, builder.binary(Op.mulhu, next, Number(scale / 2n / divisor)), shift - 1);
    }
    // The factor has one bit too many, which adds the dividend once more; halving first avoids the overflow.
    const product = highProduct(factor - limit);
    const half = builder.shift(Op.srl, builder.binary(Op.sub, dividend, product), 1);
    return builder.shift(Op.srl, builder.binary(Op.add, half, product), shift - 1);
  }
}

function divideEven(builder: Builder, dividend: Node, divisor: bigint): Node {
  const zeros = (divisor & -divisor).toString(2).length - 1;
  return divideUnsigned(builder, builder.shift(Op.srl, dividend, zeros), divisor >> BigInt(zeros));
}

/**
 * Whether a number divides a word. Multiplying by the inverse of its odd part maps just the multiples of that to the
 * smallest values, and a rotation makes those large that lack its factors of two.
 */
export function isMultiple(builder: Builder, word: Node, divisor: number): Node {
  const twos = 31 - Math.clz32(divisor & -divisor);
  const odd = divisor >>> twos;
  // Each of Newton's steps doubles the number of bits that are right, from 3.
  const inverse = [6, 12, 24, 48].reduce((estimate) => Math.imul(estimate, 2 - Math.imul(odd, estimate)), odd);
  const product = builder.binary(Op.mul, word, inverse);
  const rotated = twos === 0 ? product : builder.build(Op.fshr, 32, [product, product, builder.graph.word(twos)]);
  return builder.compare(Op.setule, rotated, Math.floor(0xffffffff / divisor));
}

export function divideSigned(builder: Builder, dividend: Node, divisor: bigint): Node {
  const { graph } = builder;
  const { width } = dividend;
  if (divisor === 0n) return graph.undef(width);
  if (divisor < 0n) return builder.binary(Op.sub, graph.constant(width, 0n), divideSigned(builder, dividend, -divisor));
  if (divisor === 1n) return dividend;
  const sign = builder.shift(Op.sra, dividend, width - 1);
  if ((divisor & (divisor - 1n)) === 0n) {
    const bias = builder.binary(Op.and, sign, graph.constant(width, divisor - 1n));
    return builder.shift(Op.sra, builder.binary(Op.add, dividend, bias), divisor.toString(2).length - 1);
  }

  const half = 1n << BigInt(width - 1);
  for (let shift = 0; ; shift++) {
    const scale = half << BigInt(shift + 1);
    const factor = scale / divisor + 1n;
    if ((factor * divisor - scale) * half > scale) continue;
    const product = builder.binary(Op.mulhs, dividend, graph.constant(width, factor));
    // A factor with its top bit set was taken for negative, which left the product one dividend short.
    const floor = builder.shift(Op.sra, factor < half ? product : builder.binary(Op.add, product, dividend), shift);
    return builder.binary(Op.sub, floor, sign);
  }
}
