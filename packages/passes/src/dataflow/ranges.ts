// Bounds on words, worked out when asked for. They are finer than known bits, and cover negative values too.
import { lowBits, maximum } from './known-bits';
import { type Node, NodeFlag } from './node';
import { Op } from './operations';

/** A word is congruent, modulo 2^32, to an integer from `least` to `greatest`. */
export interface Range {
  readonly least: number;
  readonly greatest: number;
}

/** How many operations back the search goes. */
const DEPTH = 5;
const [HALF, WHOLE] = [2 ** 31, 2 ** 32];

/** The largest value that a word can have, taken as unsigned. */
export function unsignedBound(word: Node, depth = DEPTH): number {
  const { least, greatest } = rangeOf(word, depth);
  return least >= 0 && greatest < WHOLE ? Math.min(greatest, maximum(word)) : maximum(word);
}

/** Whether a word is the extension of the sign of its low bits. */
export function fitsSigned(word: Node, bits: number): boolean {
  const { least, greatest } = signedRange(word, DEPTH);
  return least >= -(2 ** (bits - 1)) && greatest < 2 ** (bits - 1);
}

/** Records that a word from outside, such as an argument, extends its low bits with their sign or with zeros. */
export function assumeExtended(word: Node, bits: number, isSigned: boolean): void {
  if (word.op !== Op.read_register) return;
  if (!isSigned) word.knownZeros |= ~lowBits(bits);
  else word.value = bits;
}

function signedRange(word: Node, depth: number): Range {
  const range = rangeOf(word, depth);
  if (word.knownZeros < 0)
    return { least: 0, greatest: Math.min(maximum(word), range.least < 0 ? HALF : range.greatest) };
  return range.least >= -HALF && range.greatest < HALF ? range : ofBits(32);
}

function ofBits(bits: number): Range {
  return { least: -(2 ** (bits - 1)), greatest: 2 ** (bits - 1) - 1 };
}

function rangeOf(word: Node, depth: number): Range {
  if (word.isConstant) return { least: word.value, greatest: word.value };
  if (word.op === Op.read_register && word.value > 0) return ofBits(word.value);
  if (word.op === Op.load && word.has(NodeFlag.ExtendsSign)) return ofBits(8 * word.access.size);
  const range = depth > 0 ? fromInputs(word, depth - 1) : undefined;
  return range && range.greatest - range.least < maximum(word) ? range : { least: 0, greatest: maximum(word) };
}

function fromInputs({ op, inputs }: Node, depth: number): Range | undefined {
  const [first, second] = inputs;
  const combine = (one: Range, other: Range, low: typeof Math.min, high = low): Range => ({
    least: low(one.least, other.least),
    greatest: high(one.greatest, other.greatest),
  });
  const upTo = (greatest: number): Range => ({ least: 0, greatest: Math.floor(greatest) });
  switch (op) {
    case Op.sext_inreg:
      return ofBits(second.value);
    case Op.add:
      return combine(rangeOf(first, depth), rangeOf(second, depth), (one, other) => one + other);
    case Op.sub: {
      const [from, taken] = [rangeOf(first, depth), rangeOf(second, depth)];
      return { least: from.least - taken.greatest, greatest: from.greatest - taken.least };
    }
    case Op.select:
      return combine(rangeOf(second, depth), rangeOf(inputs[2], depth), Math.min, Math.max);
    case Op.smin:
    case Op.smax:
      return combine(signedRange(first, depth), signedRange(second, depth), op === Op.smin ? Math.min : Math.max);
    case Op.umin:
      return upTo(Math.min(unsignedBound(first, depth), unsignedBound(second, depth)));
    case Op.mulhu:
      return upTo((unsignedBound(first, depth) * unsignedBound(second, depth)) / WHOLE + 1);
    case Op.srl:
      return second.isConstant ? upTo(unsignedBound(first, depth) / 2 ** (second.value & 31)) : undefined;
    case Op.sra: {
      const { least, greatest } = signedRange(first, depth);
      return second.isConstant ? { least: least >> second.value, greatest: greatest >> second.value } : undefined;
    }
    default:
      return undefined;
  }
}
