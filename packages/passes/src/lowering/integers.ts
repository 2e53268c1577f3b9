// Integers of any width, on the 1-, 32- and 64-bit nodes of `Parts`.
import { flatMap } from '@wavesmith/support';
import type { Builder } from '../dataflow/builder';
import type { Node } from '../dataflow/node';
import { Op } from '../dataflow/operations';
import type { Parts } from './context';
import { isOdd, limbWidths } from './parts';
import { addLimbs, compareLimbs, divideLimbs, multiplyLimbs, shiftLimbs } from './wide-integers';

export function integerConstant({ graph }: Builder, bits: number, value: bigint): Parts {
  if (bits > 1 && bits <= 32) return [graph.word(Number(value & 0xffffffffn))];
  return limbWidths(bits).map((width, index) => graph.constant(width, value >> BigInt(64 * index)));
}

/** Fills the bits of the last limb that lie above the integer's own, with zeros or with its sign. */
export function extend(builder: Builder, limbs: Parts, bits: number, isSigned: boolean): Parts {
  const top = limbs[limbs.length - 1];
  const used = bits % top.width;
  if (used === 0) return limbs;
  const extended = isSigned
    ? builder.shift(Op.sext_inreg, top, used)
    : builder.binary(Op.and, top, builder.graph.constant(top.width, (1n << BigInt(used)) - 1n));
  return limbs.with(-1, extended);
}

/** Truncates, or extends with zeros or the sign. */
export function resize(builder: Builder, limbs: Parts, from: number, to: number, isSigned: boolean): Parts {
  const { graph } = builder;
  if (from === to) return limbs;
  if (to === 1) return [isOdd(builder, builder.word(limbs[0], 0))];
  const widened =
    from === 1
      ? [builder.select(limbs[0], graph.word(isSigned ? -1 : 1), graph.word(0))]
      : to > from
        ? extend(builder, limbs, from, isSigned)
        : limbs;
  if (to <= 32) return [builder.word(widened[0], 0)];
  const words = flatMap(widened, (limb) => builder.words(limb));
  const fill = isSigned ? builder.shift(Op.sra, words[words.length - 1], 31) : graph.word(0);
  return limbWidths(to).map((_, index) => builder.concat([words[2 * index] ?? fill, words[2 * index + 1] ?? fill]));
}

/** The operations that look at the high bits of their inputs, and whether they take them as signed. */
function signednessOf(op: Op): boolean | undefined {
  if (op === Op.udiv || op === Op.urem || op === Op.srl || op === Op.umin || op === Op.umax) return false;
  if (op === Op.sdiv || op === Op.srem || op === Op.sra || op === Op.smin || op === Op.smax) return true;
  return undefined;
}

export function integerBinary(builder: Builder, op: Op, left: Parts, right: Parts, bits: number): Parts {
  if (op === Op.and || op === Op.or || op === Op.xor)
    return left.map((limb, index) => builder.binary(op, limb, right[index]));
  const isSigned = signednessOf(op);
  if (bits === 1) {
    const [wideLeft, wideRight] = [left, right].map((value) => resize(builder, value, 1, 32, isSigned === true));
    return resize(builder, integerBinary(builder, op, wideLeft, wideRight, 32), 32, 1, false);
  }
  const prepare = (value: Parts): Parts => (isSigned === undefined ? value : extend(builder, value, bits, isSigned));
  const first = prepare(left);
  if (op === Op.shl || op === Op.srl || op === Op.sra) {
    // A count of the width or more is poison, so the high bits of a byte or more cannot matter to a node's shift.
    const count = builder.word((bits < 8 ? extend(builder, right, bits, false) : right)[0], 0);
    return bits <= 64 ? [builder.shift(op, first[0], count)] : shiftLimbs(builder, op, first, count);
  }
  const second = prepare(right);
  if (bits <= 64) return [builder.binary(op, first[0], second[0])];
  if (op === Op.add || op === Op.sub) return addLimbs(builder, op, first, second);
  if (op === Op.mul) return multiplyLimbs(builder, first, second);
  if (op === Op.udiv || op === Op.urem || op === Op.sdiv || op === Op.srem)
    return divideLimbs(builder, op, first, second);
  const isLess = compareLimbs(builder, isSigned ? Op.setlt : Op.setult, first, second);
  return op === Op.smin || op === Op.umin
    ? selectParts(builder, isLess, first, second)
    : selectParts(builder, isLess, second, first);
}

/** For each `icmp` condition, the operation and whether its inputs change places. */
const COMPARISONS: Readonly<Record<string, readonly [Op, boolean]>> = {
  eq: [Op.seteq, false],
  ne: [Op.setne, false],
  slt: [Op.setlt, false],
  sle: [Op.setle, false],
  sgt: [Op.setlt, true],
  sge: [Op.setle, true],
  ult: [Op.setult, false],
  ule: [Op.setule, false],
  ugt: [Op.setult, true],
  uge: [Op.setule, true],
};

export function integerCompare(builder: Builder, condition: string, left: Parts, right: Parts, bits: number): Node {
  const [op, isSwapped] = COMPARISONS[condition];
  const isSigned = condition[0] === 's';
  const [first, second] = (isSwapped ? [right, left] : [left, right]).map((value) =>
    bits === 1 ? resize(builder, value, 1, 32, isSigned) : extend(builder, value, bits, isSigned),
  );
  return compareLimbs(builder, op, first, second);
}

export function selectParts(builder: Builder, condition: Node, whenTrue: Parts, whenFalse: Parts): Parts {
  return whenTrue.map((part, index) => builder.select(condition, part, whenFalse[index]));
}

/** Arithmetic at one width, for expansions that read best as formulas. */
export class Integers {
  constructor(
    readonly builder: Builder,
    readonly bits: number,
  ) {}

  constant(value: bigint | number): Parts {
    return integerConstant(this.builder, this.bits, BigInt(value));
  }

  apply(op: Op, left: Parts, right: Parts | bigint | number): Parts {
    return integerBinary(this.builder, op, left, this.parts(right), this.bits);
  }

  compare(condition: string, left: Parts, right: Parts | bigint | number): Node {
    return integerCompare(this.builder, condition, left, this.parts(right), this.bits);
  }

  select(condition: Node, whenTrue: Parts | bigint | number, whenFalse: Parts | bigint | number): Parts {
    return selectParts(this.builder, condition, this.parts(whenTrue), this.parts(whenFalse));
  }

  /** A value of another width at this one. */
  from(value: Parts, bits: number, isSigned = false): Parts {
    return resize(this.builder, value, bits, this.bits, isSigned);
  }

  private parts(value: Parts | bigint | number): Parts {
    return Array.isArray(value) ? value : this.constant(value);
  }
}
