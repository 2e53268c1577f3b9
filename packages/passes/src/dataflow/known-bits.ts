import type { Node } from './node';
import { Op } from './operations';

/** The bits of a 32-bit node that are 0 whatever its inputs turn out to be. */
export function findKnownZeros(node: Node): number {
  const [first, second] = node.inputs;
  switch (node.op) {
    case Op.and:
      return first.knownZeros | second.knownZeros;
    case Op.or:
    case Op.xor:
    case Op.umax:
    case Op.smax:
    case Op.smin:
      return first.knownZeros & second.knownZeros;
    case Op.select:
      return second.knownZeros & node.inputs[2].knownZeros;
    case Op.shl:
      return second.isConstant ? ~(~first.knownZeros << second.value) : lowBits(trailingZeros(first));
    case Op.srl:
      return second.isConstant ? ~(~first.knownZeros >>> second.value) : atMost(maximum(first));
    case Op.sra:
      return second.isConstant ? first.knownZeros >> second.value : atMost(maximum(first));
    case Op.add:
      return atMost(maximum(first) + maximum(second)) | lowBits(Math.min(trailingZeros(first), trailingZeros(second)));
    case Op.mul:
      return atMost(maximum(first) * maximum(second)) | lowBits(trailingZeros(first) + trailingZeros(second));
    case Op.mulhu:
      return atMost((maximum(first) * maximum(second)) / 2 ** 32 + 1);
    case Op.umin:
      return atMost(Math.min(maximum(first), maximum(second)));
    case Op.udiv:
      return atMost(maximum(first));
    case Op.urem:
      return atMost(Math.min(maximum(first), Math.max(1, maximum(second) - 1)));
    case Op.phi:
      return node.inputs.reduce((zeros, input) => zeros & input.knownZeros, -1);
    case Op.ctpop:
    case Op.ctlz:
    case Op.cttz:
      return atMost(first.width);
    case Op.load:
      return ~lowBits(node.access.size * 8);
    default:
      return 0;
  }
}

/** The largest unsigned value that a 32-bit node can have. */
export function maximum(node: Node): number {
  return ~node.knownZeros >>> 0;
}

/** The known zeros of a value that does not exceed a bound. */
export function atMost(bound: number): number {
  return bound >= 2 ** 31 ? 0 : ~lowBits(32 - Math.clz32(bound));
}

export function lowBits(count: number): number {
  return count >= 32 ? -1 : ~(-1 << count);
}

export function trailingZeros(node: Node): number {
  const possible = ~node.knownZeros;
  return possible === 0 ? 32 : 31 - Math.clz32(possible & -possible);
}
