// The code that tablegen/core names: every target's `PatternHooks` starts from this.
import { lowBits, maximum } from '../dataflow/known-bits';
import { type Node, NodeFlag } from '../dataflow/node';
import { Op } from '../dataflow/operations';
import { divideSigned, divideUnsigned } from './constant-division';
import type { Transform } from './recipes';
import type { NodeTest } from './shapes';

const isPowerOfTwo: NodeTest = ({ bits }) => bits !== 0n && (bits & (bits - 1n)) === 0n;
const isLowMask: NodeTest = ({ bits }) => bits !== 0n && (bits & (bits + 1n)) === 0n;
const bitLength = ({ bits }: Node): number => bits.toString(2).length;

/** The bits of 1 / x, for a float that is a power of two and whose reciprocal is normal. */
function reciprocalOf({ width, bits }: Node): bigint | undefined {
  const fractionBits = BigInt(width === 16 ? 10 : width === 32 ? 23 : 52);
  const sign = bits & (1n << BigInt(width - 1));
  const exponent = (bits ^ sign) >> fractionBits;
  const twiceBias = (1n << (BigInt(width - 1) - fractionBits)) - 2n;
  const isPower = (exponent << fractionBits) + sign === bits && exponent > 0n && exponent < twiceBias;
  return isPower ? sign | ((twiceBias - exponent) << fractionBits) : undefined;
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
  isRelaxed: (node) => node.has(NodeFlag.Relaxed),
  flushesDenormals: (node) => node.has(NodeFlag.FlushesDenormals),
  isNonNegative: (node) => node.knownZeros < 0,
  fitsIn19Bits: (node) => maximum(node) < 2 ** 19,
  fitsIn24Bits: (node) => maximum(node) < 2 ** 24,
  masksNothing: ({ inputs: [value, mask] }) => (value.knownZeros | mask.value) === -1,
  extendsNothing: ({ inputs: [value, bits] }) => (value.knownZeros | lowBits(bits.value - 1)) === -1,
  multipliesWithinLowWord: ({ inputs: [left, right] }) => maximum(left) * maximum(right) < 2 ** 32,
  shiftsWithinLowWord: ({ inputs: [pair, count] }) => maximum(pair.inputs[0]) * 2 ** count.value < 2 ** 32,
} satisfies Record<string, NodeTest>;

const transforms = {
  logarithm: ([power]) => bitLength(power) - 1,
  exactReciprocal: ([divisor], _, { graph }) => graph.constant(divisor.width, reciprocalOf(divisor)!),
  decision: (_, comparison, { graph }) => graph.truth(knownComparison(comparison)!),
  maskWidth: ([mask]) => bitLength(mask),
  unsignedQuotient: ([dividend, divisor], _, builder) => divideUnsigned(builder, dividend, divisor.bits),
  signedQuotient: ([dividend, { width, bits }], _, builder) =>
    divideSigned(builder, dividend, BigInt.asIntN(width, bits)),
} satisfies Record<string, Transform>;

export const genericHooks = { ...tests, ...transforms };
