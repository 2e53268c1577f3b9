import { decodeFloat, encodeFloat } from './float-bits';
import type { Node } from './node';
import { Op } from './operations';

/** The value of an operation on constants, not yet cut to its width. Of floats, only exact conversions fold. */
export function foldConstants({ op, width, inputs }: Node): bigint | undefined {
  if (op === Op.concat) return inputs.reduceRight((high, low) => (high << BigInt(low.width)) | low.bits, 0n);
  const [first, second = first] = inputs;
  const [left, right] = [first.bits, second.bits];
  const [signedLeft, signedRight] = [BigInt.asIntN(first.width, left), BigInt.asIntN(second.width, right)];
  const distance = right % BigInt(first.width);
  // prettier-ignore
  switch (op) {
    case Op.trunc: case Op.anyext: return left;
    case Op.slice: return left >> (right * 32n);
    case Op.add: return left + right;
    case Op.sub: return left - right;
    case Op.mul: case Op.mul_wide: return left * right;
    case Op.mulhu: return (left * right) >> BigInt(width);
    case Op.mulhs: return (signedLeft * signedRight) >> BigInt(width);
    case Op.udiv: return right === 0n ? 0n : left / right;
    case Op.urem: return right === 0n ? 0n : left % right;
    case Op.sdiv: return right === 0n ? 0n : signedLeft / signedRight;
    case Op.srem: return right === 0n ? 0n : signedLeft % signedRight;
    case Op.and: return left & right;
    case Op.or: return left | right;
    case Op.xor: return left ^ right;
    case Op.shl: return left << distance;
    case Op.srl: return left >> distance;
    case Op.sra: return signedLeft >> distance;
    case Op.fshr: return ((left << 32n) | right) >> (inputs[2].bits % 32n);
    case Op.smin: return signedLeft < signedRight ? left : right;
    case Op.smax: return signedLeft > signedRight ? left : right;
    case Op.umin: return left < right ? left : right;
    case Op.umax: return left > right ? left : right;
    case Op.sext_inreg: return BigInt.asIntN(Number(right), left);
    case Op.seteq: return BigInt(left === right);
    case Op.setne: return BigInt(left !== right);
    case Op.setlt: return BigInt(signedLeft < signedRight);
    case Op.setle: return BigInt(signedLeft <= signedRight);
    case Op.setult: return BigInt(left < right);
    case Op.setule: return BigInt(left <= right);
    case Op.fneg: return left ^ (1n << BigInt(width - 1));
    case Op.fabs: return BigInt.asUintN(width - 1, left);
    case Op.sint_to_fp: return integerToFloat(signedLeft, width);
    case Op.uint_to_fp: return integerToFloat(left, width);
    case Op.fpextend: case Op.fpround: return convertFloat(first, width);
    default: return undefined;
  }
}

function integerToFloat(value: bigint, width: number): bigint | undefined {
  return BigInt(Number(value)) === value ? encodeFloat(Number(value), width) : undefined;
}

function convertFloat(input: Node, width: number): bigint | undefined {
  const value = decodeFloat(input.bits, input.width);
  return value === undefined ? undefined : encodeFloat(value, width);
}
