import { DOUBLE, FLOAT, type Type } from '@wavesmith/ir';
import type { Node } from '../dataflow/node';
import { Op } from '../dataflow/operations';
import type { Lowering, Parts } from './context';
import { convertFloat } from './floats';
import { repeat } from './loops';

/**
 * `frem`, exactly. Each round takes from the dividend the largest power-of-two multiple of the divisor that fits. That
 * is at least half of it, so the difference needs no rounding.
 */
export function remainder(lowering: Lowering, left: Parts, right: Parts, type: Type): Parts {
  const { builder, graph } = lowering;
  if (type !== FLOAT && type !== DOUBLE) {
    const [wideLeft, wideRight] = [left, right].map((value) => convertFloat(lowering, value, type, FLOAT));
    return convertFloat(lowering, remainder(lowering, wideLeft, wideRight, FLOAT), FLOAT, type);
  }
  const declared = (name: string, width: number, ...inputs: Node[]): Node =>
    builder.build(graph.operations.fromIr(name)!, width, inputs);
  const [dividend, divisor] = [left, right].map(([value]) => builder.unary(Op.fabs, value));
  const { width } = dividend;
  const isFinite = builder.compare(Op.fcmp_oeq, builder.binary(Op.fsub, dividend, dividend), 0);
  const isDefined = builder.binary(Op.and, isFinite, builder.compare(Op.fcmp_one, divisor, 0));
  const fits = (rest: Node): Node => builder.binary(Op.and, isDefined, builder.compare(Op.fcmp_ole, divisor, rest));

  const [last] = repeat(builder, [dividend], ([rest]) => {
    const gap = builder.binary(Op.sub, declared('frexp.exponent', 32, rest), declared('frexp.exponent', 32, divisor));
    const aligned = declared('llvm.ldexp', width, divisor, gap);
    const halved = declared('llvm.ldexp', width, divisor, builder.binary(Op.sub, gap, 1));
    const multiple = builder.select(builder.compare(Op.fcmp_ole, aligned, rest), aligned, halved);
    const next = builder.select(fits(rest), builder.binary(Op.fsub, rest, multiple), rest);
    return { next: [next], isDone: builder.not(fits(next)) };
  });
  const sign = builder.binary(Op.and, left[0], graph.constant(width, 1n << BigInt(width - 1)));
  // All bits set is a NaN.
  return [builder.select(isDefined, builder.binary(Op.or, last, sign), graph.constant(width, -1n))];
}
