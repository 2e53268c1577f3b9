import type { MemoryAccess } from '@wavesmith/machine';
import { lowBits } from './known-bits';
import type { Node } from './node';
import { Op, type Operation } from './operations';

/** A word that has the same bits under a mask as a given one, and is no harder to compute. */
export function withoutUndemanded(word: Node, mask: number): Node {
  const [first, second] = word.inputs;
  const isZeroThere = (input: Node): boolean => (~input.knownZeros & mask) === 0;
  if (word.op === Op.and && second.isConstant && (mask & ~second.value) === 0) return withoutUndemanded(first, mask);
  if (word.op === Op.sext_inreg && mask >>> second.value === 0) return withoutUndemanded(first, mask);
  if (word.op !== Op.or) return word;
  if (isZeroThere(second)) return withoutUndemanded(first, mask);
  return isZeroThere(first) ? withoutUndemanded(second, mask) : word;
}

/** The bits of its first input, a word, that an operation looks at. */
export function demandedBits(op: Operation, second: Node | undefined, access: MemoryAccess | undefined): number {
  if (op === Op.trunc) return 0xffff;
  if (op === Op.store) return lowBits(8 * access!.size);
  if (second?.isConstant !== true) return -1;
  if (op === Op.and) return second.value;
  if (op === Op.sext_inreg) return lowBits(second.value);
  if (op === Op.shl) return -1 >>> second.value;
  return op === Op.srl || op === Op.sra ? -1 << second.value : -1;
}
