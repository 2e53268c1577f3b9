// The scalar ALU. The flag, and a `bit` source, is SCC.
import {
  bitField,
  countOnes,
  extra,
  firstChangeFromTop,
  firstOneFromBottom,
  firstOneFromTop,
  fromBigInt,
  lowBits,
  multiplyHigh,
  packHalves,
  pair,
  reverseBits,
  shiftPairLeft,
  shiftPairRight,
  shiftPairRightSigned,
  signExtend,
  toBigInt,
  withFlag,
} from '../arithmetic/words';
import { forEachOf, operation, type OperationTable, type Table } from './operation';
import { withCarry } from './vector-integer';

const nonZero = (result: number): number => withFlag(result, result !== 0);
/** For a result that was just made by `pair`. */
const nonZeroPair = (low: number): number => withFlag(low, (low | extra.high) !== 0);
const withOverflow = (exact: number): number => withFlag(exact, (exact | 0) !== exact);

const moves: OperationTable = {
  's_{mov,movrels,movreld,movrelsd_2}_b32': operation('T -> T', (a) => a),
  's_{mov,movrels,movreld}_b64': operation('T -> T', pair),
  s_movk_i32: operation('i16 -> T', (a) => a),
  s_cmov_b32: operation('T T bit -> T', (a, old, scc) => (scc ? a : old)),
  s_cmovk_i32: operation('i16 T bit -> T', (a, old, scc) => (scc ? a : old)),
  s_cselect_b32: operation('T T bit -> T', (a, b, scc) => (scc ? a : b)),
  's_{cselect,cmov}_b64': operation('T T bit -> T', (aLow, aHigh, bLow, bHigh, scc) =>
    scc ? pair(aLow, aHigh) : pair(bLow, bHigh),
  ),
  s_sext_i32_i8: operation('b32 -> i32', (a) => signExtend(a, 8)),
  s_sext_i32_i16: operation('i16 -> i32', (a) => a),
  s_pack_ll_b32_b16: operation('b32 b32 -> b32', packHalves),
  s_pack_lh_b32_b16: operation('b32 b32 -> b32', (a, b) => packHalves(a, b >> 16)),
  s_pack_hl_b32_b16: operation('b32 b32 -> b32', (a, b) => packHalves(a >> 16, b)),
  s_pack_hh_b32_b16: operation('b32 b32 -> b32', (a, b) => packHalves(a >> 16, b >> 16)),
};

const arithmetic: OperationTable = {
  s_add_u32: operation('T T -> T flag', (a, b) => withCarry(a + b)),
  s_sub_u32: operation('T T -> T flag', (a, b) => withCarry(a - b)),
  s_addc_u32: operation('T T bit -> T flag', (a, b, carry) => withCarry(a + b + carry)),
  s_subb_u32: operation('T T bit -> T flag', (a, b, borrow) => withCarry(a - b - borrow)),
  s_add_i32: operation('T T -> T flag', (a, b) => withOverflow(a + b)),
  s_sub_i32: operation('T T -> T flag', (a, b) => withOverflow(a - b)),
  s_addk_i32: operation('T i16 -> T flag', (a, b) => withOverflow(a + b)),
  ...forEachOf({ 1: 2, 2: 4, 3: 8, 4: 16 }, (count, factor) => ({
    [`s_lshl${count}_add_u32`]: operation('T T -> T flag', (a, b) => withCarry(a * factor + b)),
  })),
  s_mul_i32: operation('T T -> T', Math.imul),
  s_mulk_i32: operation('T i16 -> T', Math.imul),
  's_mul_hi_{i32,u32}': operation('T T -> T', multiplyHigh),
  s_abs_i32: operation('T -> T flag', (a) => nonZero(Math.abs(a))),
  s_absdiff_i32: operation('T T -> T flag', (a, b) => nonZero(Math.abs((a - b) | 0))),
  's_min_{i32,u32}': operation('T T -> T flag', (a, b) => withFlag(Math.min(a, b), a < b)),
  's_max_{i32,u32}': operation('T T -> T flag', (a, b) => withFlag(Math.max(a, b), a > b)),
};

/** With `_saveexec`, the second source is EXEC. */
export const BITWISE: Table<(a: number, b: number) => number> = {
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  andn1: (a, b) => ~a & b,
  andn2: (a, b) => a & ~b,
  orn1: (a, b) => ~a | b,
  orn2: (a, b) => a | ~b,
  nand: (a, b) => ~(a & b),
  nor: (a, b) => ~(a | b),
  xnor: (a, b) => ~(a ^ b),
};

/** The lowest bit of each group of four says whether any bit of the group is set. */
const anyInQuad = (mask: number): number => (mask | (mask >>> 1) | (mask >>> 2) | (mask >>> 3)) & 0x11111111;
const wholeQuads = (mask: number): number => Math.imul(anyInQuad(mask), 15);

function oneBitPerQuad(mask: number): number {
  let result = 0;
  for (let quad = 0; quad < 8; quad++) result |= bitField(anyInQuad(mask), 4 * quad, 1) << quad;
  return result;
}

/** Doubles each of the low 16 bits. */
function replicateBits(value: number): number {
  let result = 0;
  for (let bit = 0; bit < 16; bit++) result |= (3 * bitField(value, bit, 1)) << (2 * bit);
  return result;
}

/** `control` has the offset in its low bits, and the width in bits 22 to 16. */
function extractField(value: number, control: number, isSigned: boolean): number {
  const width = bitField(control, 16, 7);
  const shifted = isSigned ? value >> control : value >>> control;
  if (width >= 32) return shifted;
  return isSigned && width > 0 ? signExtend(shifted, width) : lowBits(shifted, width);
}

function extractWideField(value: bigint, control: number, truncate: (width: number, value: bigint) => bigint): number {
  return fromBigInt(truncate(bitField(control, 16, 7), truncate(64, value) >> BigInt(control & 63)));
}

const bits: OperationTable = {
  ...forEachOf(BITWISE, (name, combine) => ({
    [`s_${name}_b32`]: operation('T T -> T flag', (a, b) => nonZero(combine(a, b))),
    [`s_${name}_b64`]: operation('T T -> T flag', (aLow, aHigh, bLow, bHigh) =>
      nonZeroPair(pair(combine(aLow, bLow), combine(aHigh, bHigh))),
    ),
  })),
  s_not_b32: operation('T -> T flag', (a) => nonZero(~a)),
  s_not_b64: operation('T -> T flag', (low, high) => nonZeroPair(pair(~low, ~high))),
  s_wqm_b32: operation('T -> T flag', (a) => nonZero(wholeQuads(a))),
  s_wqm_b64: operation('T -> T flag', (low, high) => nonZeroPair(pair(wholeQuads(low), wholeQuads(high)))),
  s_quadmask_b32: operation('T -> T flag', (a) => nonZero(oneBitPerQuad(a))),
  s_quadmask_b64: operation('T -> T flag', (low, high) =>
    nonZeroPair(pair(oneBitPerQuad(low) | (oneBitPerQuad(high) << 8), 0)),
  ),
  s_brev_b32: operation('T -> T', reverseBits),
  s_brev_b64: operation('T -> T', (low, high) => pair(reverseBits(high), reverseBits(low))),
  s_bitreplicate_b64_b32: operation('b32 -> b64', (a) => pair(replicateBits(a), replicateBits(a >> 16))),

  s_lshl_b32: operation('T b32 -> T flag', (a, count) => nonZero(a << count)),
  s_lshr_b32: operation('T b32 -> T flag', (a, count) => nonZero(a >>> count)),
  s_ashr_i32: operation('T b32 -> T flag', (a, count) => nonZero(a >> count)),
  s_lshl_b64: operation('T b32 -> T flag', (low, high, count) => nonZeroPair(shiftPairLeft(low, high, count))),
  s_lshr_b64: operation('T b32 -> T flag', (low, high, count) => nonZeroPair(shiftPairRight(low, high, count))),
  s_ashr_i64: operation('T b32 -> T flag', (low, high, count) => nonZeroPair(shiftPairRightSigned(low, high, count))),

  s_bfm_b32: operation('b32 b32 -> T', (width, offset) => lowBits(-1, width) << offset),
  s_bfm_b64: operation('b32 b32 -> T', (width, offset) =>
    fromBigInt(BigInt.asUintN(width & 63, -1n) << BigInt(offset & 63)),
  ),
  s_bfe_u32: operation('b32 b32 -> b32 flag', (a, control) => nonZero(extractField(a, control, false))),
  s_bfe_i32: operation('b32 b32 -> b32 flag', (a, control) => nonZero(extractField(a, control, true))),
  ...forEachOf({ u64: BigInt.asUintN, i64: BigInt.asIntN }, (type, truncate) => ({
    [`s_bfe_${type}`]: operation('T b32 -> T flag', (low, high, control) =>
      nonZeroPair(extractWideField(toBigInt(low, high), control, truncate)),
    ),
  })),
  s_bitset0_b32: operation('b32 T -> T', (index, old) => old & ~(1 << index)),
  s_bitset1_b32: operation('b32 T -> T', (index, old) => old | (1 << index)),
  s_bitset0_b64: operation('b32 T -> T', (index, low, high) =>
    fromBigInt(toBigInt(low, high) & ~(1n << BigInt(index & 63))),
  ),
  s_bitset1_b64: operation('b32 T -> T', (index, low, high) =>
    fromBigInt(toBigInt(low, high) | (1n << BigInt(index & 63))),
  ),
};

const counts: OperationTable = {
  s_bcnt0_i32_b32: operation('T -> i32 flag', (a) => nonZero(countOnes(~a))),
  s_bcnt1_i32_b32: operation('T -> i32 flag', (a) => nonZero(countOnes(a))),
  s_bcnt0_i32_b64: operation('T -> i32 flag', (low, high) => nonZero(countOnes(~low) + countOnes(~high))),
  s_bcnt1_i32_b64: operation('T -> i32 flag', (low, high) => nonZero(countOnes(low) + countOnes(high))),
  s_ff0_i32_b32: operation('T -> i32', (a) => firstOneFromBottom(~a)),
  s_ff0_i32_b64: operation('T -> i32', (low, high) => firstOneFromBottom(~low, ~high)),
  's_ff1_i32_{b32,b64}': operation('T -> i32', firstOneFromBottom),
  s_flbit_i32_b32: operation('T -> i32', firstOneFromTop),
  s_flbit_i32_b64: operation('T -> i32', (low, high) => firstOneFromTop(high, low)),
  s_flbit_i32: operation('T -> i32', firstChangeFromTop),
  s_flbit_i32_i64: operation('T -> i32', (low, high) => firstChangeFromTop(high, low)),
};

export const scalarOperations: OperationTable = { ...moves, ...arithmetic, ...bits, ...counts };
