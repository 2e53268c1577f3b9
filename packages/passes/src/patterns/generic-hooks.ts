// The code that tablegen/core names: every target's `PatternHooks` starts from this.
import { decodeFloat, encodeFloat, fractionBitsOf } from '../dataflow/float-bits';
import { atMost, maximum } from '../dataflow/known-bits';
import { type Node, NodeFlag } from '../dataflow/node';
import { Op } from '../dataflow/operations';
import { fitsSigned, unsignedBound } from '../dataflow/ranges';
import { divideSigned, divideUnsigned } from './constant-division';
import type { Transform } from './recipes';
import type { NodeTest } from './shapes';

const isPowerOfTwo: NodeTest = ({ bits }) => bits !== 0n && (bits & (bits - 1n)) === 0n;
const isLowMask: NodeTest = ({ bits }) => bits !== 0n && (bits & (bits + 1n)) === 0n;
const bitLength = ({ bits }: Node): number => bits.toString(2).length;

/** The bits of 1 / x, for a float that is a power of two and whose reciprocal is normal. */
function reciprocalOf({ width, bits }: Node): bigint | undefined {
  const value = decodeFloat(bits, width);
  const isPower = value !== undefined && value !== 0 && BigInt.asUintN(fractionBitsOf(width), bits) === 0n;
  return isPower ? encodeFloat(1 / value, width) : undefined;
}

/** The outcome of comparing a word with a constant, where its known bits settle that. */
function knownComparison({ op, inputs: [left, right] }: Node): boolean | undefined {
  if (op === Op.seteq || op === Op.setne) return left.knownZeros & right.value ? op === Op.setne : undefined;
  if (right.isConstant) return maximum(left) < right.bits ? true : undefined;
  return maximum(right) < left.bits ? false : undefined;
}

/** Whether the constants of a minimum of a maximum, or the reverse, leave a range between them. */
function isClamp(outer: number, innerBound: Node, outerBound: Node): boolean {
  const isSigned = outer === Op.smin || outer === Op.smax;
  const [inner, other] = [innerBound, outerBound].map(({ value }) => (isSigned ? value : value >>> 0));
  return outer === Op.smin || outer === Op.umin ? inner <= other : inner >= other;
}

const tests = {
  isPowerOfTwo,
  isLowMask,
  isOnePastPower: ({ bits }) => bits > 2n && ((bits - 1n) & (bits - 2n)) === 0n,
  isUnused: (node) => node.useCount === 0,
  isUsed: (node) => node.useCount > 0,
  isScalar: (node) => !node.isVector,
  isVector: (node) => node.isVector,
  mayContract: (node) => node.has(NodeFlag.AllowContract),
  mayApproximate: (node) => node.has(NodeFlag.Approximate),
  mayUseReciprocal: (node) => node.has(NodeFlag.AllowReciprocal),
  extendsSign: (node) => node.has(NodeFlag.ExtendsSign),
  isMasked: (node) => node.has(NodeFlag.IsMasked),
  hasExactReciprocal: (node) => reciprocalOf(node) !== undefined,
  isDecided: (node) => knownComparison(node) !== undefined,
  isInOrder: ({
    op,
    inputs: [
      {
        inputs: [, first],
      },
      second,
    ],
  }) => isClamp(op, first, second),
  boundsAreInOrder: ({
    inputs: [
      {
        inputs: [, low],
      },
      high,
    ],
  }) => decodeFloat(low.bits, low.width)! <= decodeFloat(high.bits, high.width)!,
  isPlainFloat: ({ bits, width }) => decodeFloat(bits, width) !== undefined,
  roundsToNearest: (node) => !node.has(NodeFlag.Constrained),
  isRelaxed: (node) => node.has(NodeFlag.Relaxed),
  flushesDenormals: (node) => node.has(NodeFlag.FlushesDenormals),
  isNonNegative: (node) => node.knownZeros < 0,
  fitsIn12SignedBits: (node) => fitsSigned(node, 12),
  fitsIn16Bits: (node) => unsignedBound(node) < 2 ** 16,
  fitsIn16SignedBits: (node) => fitsSigned(node, 16),
  fitsIn19Bits: (node) => unsignedBound(node) < 2 ** 19,
  fitsIn24Bits: (node) => unsignedBound(node) < 2 ** 24,
  fitsIn30Bits: (node) => unsignedBound(node) < 2 ** 30,
  masksNothing: ({ inputs: [value, mask] }) => (value.knownZeros | mask.value) === -1,
  extendsNothing: ({ inputs: [value, bits] }) => fitsSigned(value, bits.value),
  masksAreOpposite: ({ inputs: [left, right] }) => (left.inputs[1].value ^ right.inputs[1].value) === -1,
  multipliesWithinLowWord: ({ inputs: [left, right] }) => maximum(left) * maximum(right) < 2 ** 32,
  shiftsWithinWord: ({ inputs: [value, count] }) => maximum(value) * 2 ** count.value < 2 ** 32,
  shiftsWithinLowWord: ({ inputs: [pair, count] }) => maximum(pair.inputs[0]) * 2 ** count.value < 2 ** 32,
} satisfies Record<string, NodeTest>;

const transforms = {
  logarithm: ([power]) => bitLength(power) - 1,
  exactReciprocal: ([divisor], _, { graph }) => graph.constant(divisor.width, reciprocalOf(divisor)!),
  decision: (_, comparison, { graph }) => graph.truth(knownComparison(comparison)!),
  assumeBelow: ([value, limit]) => {
    if (value.block !== undefined) value.knownZeros |= atMost(limit.value - 1);
    return value;
  },
  maskWidth: ([mask]) => bitLength(mask),
  unsignedQuotient: ([dividend, divisor], _, builder) => divideUnsigned(builder, dividend, divisor.bits),
  signedQuotient: ([dividend, { width, bits }], _, builder) =>
    divideSigned(builder, dividend, BigInt.asIntN(width, bits)),
} satisfies Record<string, Transform>;

export const genericHooks = { ...tests, ...transforms };
