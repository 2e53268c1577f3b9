// Fixed-point products and quotients, worked out at twice the width. Both round down.
import { Op } from '../../dataflow/operations';
import type { IntrinsicLowering, Parts } from '../context';
import { Integers } from '../integers';
import { elementwise } from '../vectors';

type Formula = (wide: Integers, left: Parts, right: Parts, scale: number, isSigned: boolean) => Parts;

const product: Formula = (wide, left, right, scale, isSigned) =>
  wide.apply(isSigned ? Op.sra : Op.srl, wide.apply(Op.mul, left, right), scale);

const quotient: Formula = (wide, left, right, scale, isSigned) => {
  const dividend = wide.apply(Op.shl, left, scale);
  if (!isSigned) return wide.apply(Op.udiv, dividend, right);
  const truncated = wide.apply(Op.sdiv, dividend, right);
  const isInexact = wide.compare('ne', wide.apply(Op.mul, truncated, right), dividend);
  const isNegative = wide.compare('slt', wide.apply(Op.xor, left, right), 0);
  return wide.select(wide.builder.binary(Op.and, isInexact, isNegative), wide.apply(Op.sub, truncated, 1), truncated);
};

const fixedPoint =
  (formula: Formula, isSigned: boolean, saturates: boolean): IntrinsicLowering =>
  (lowering, { type, operands }) => {
    const { bits } = type.scalar;
    const [narrow, wide] = [bits, 2 * bits].map((width) => new Integers(lowering.builder, width));
    const limit = 1n << BigInt(isSigned ? bits - 1 : bits);
    const clamp = (value: Parts): Parts =>
      isSigned
        ? wide.apply(Op.smax, wide.apply(Op.smin, value, limit - 1n), -limit)
        : wide.apply(Op.umin, value, limit - 1n);
    return elementwise(lowering, operands.slice(0, 2), (...values) => {
      const [left, right] = values.map((value) => wide.from(value, bits, isSigned));
      const exact = formula(wide, left, right, lowering.scalarOf(operands[2]).value, isSigned);
      return narrow.from(saturates ? clamp(exact) : exact, 2 * bits);
    });
  };

export const FIXED_POINT_INTRINSICS: Readonly<Record<string, IntrinsicLowering>> = Object.fromEntries(
  Object.entries({ mul: product, div: quotient }).flatMap(([name, formula]) =>
    ['s', 'u'].flatMap((sign) =>
      ['', '.sat'].map((suffix) => [
        `llvm.${sign}${name}.fix${suffix}`,
        fixedPoint(formula, sign === 's', suffix !== ''),
      ]),
    ),
  ),
);
