// The code that tablegen/core names: every target's `PatternHooks` starts from this.
import { lowBits, maximum } from '../dataflow/known-bits';
import { type Node, NodeFlag } from '../dataflow/node';
import { divideSigned, divideUnsigned } from './constant-division';
import type { Transform } from './recipes';
import type { NodeTest } from './shapes';

const isPowerOfTwo: NodeTest = ({ bits }) => bits !== 0n && (bits & (bits - 1n)) === 0n;
const isLowMask: NodeTest = ({ bits }) => bits !== 0n && (bits & (bits + 1n)) === 0n;
const bitLength = ({ bits }: Node): number => bits.toString(2).length;

const tests = {
  isPowerOfTwo,
  isLowMask,
  isOnePastPower: ({ bits }) => bits > 2n && ((bits - 1n) & (bits - 2n)) === 0n,
  isUnused: (node) => node.useCount === 0,
  isScalar: (node) => !node.isVector,
  isVector: (node) => node.isVector,
  mayContract: (node) => node.has(NodeFlag.AllowContract),
  mayApproximate: (node) => node.has(NodeFlag.Approximate),
  isRelaxed: (node) => node.has(NodeFlag.Relaxed),
  flushesDenormals: (node) => node.has(NodeFlag.FlushesDenormals),
  isNonNegative: (node) => node.knownZeros < 0,
  fitsIn24Bits: (node) => maximum(node) < 2 ** 24,
  masksNothing: ({ inputs: [value, mask] }) => (value.knownZeros | mask.value) === -1,
  extendsNothing: ({ inputs: [value, bits] }) => (value.knownZeros | lowBits(bits.value - 1)) === -1,
  multipliesWithinLowWord: ({ inputs: [left, right] }) => maximum(left) * maximum(right) < 2 ** 32,
  shiftsWithinLowWord: ({ inputs: [pair, count] }) => maximum(pair.inputs[0]) * 2 ** count.value < 2 ** 32,
} satisfies Record<string, NodeTest>;

const transforms = {
  logarithm: ([power]) => bitLength(power) - 1,
  maskWidth: ([mask]) => bitLength(mask),
  unsignedQuotient: ([dividend, divisor], _, builder) => divideUnsigned(builder, dividend, divisor.bits),
  signedQuotient: ([dividend, { width, bits }], _, builder) =>
    divideSigned(builder, dividend, BigInt.asIntN(width, bits)),
} satisfies Record<string, Transform>;

export const genericHooks = { ...tests, ...transforms };
