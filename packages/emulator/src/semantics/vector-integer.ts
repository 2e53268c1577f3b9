// Vector arithmetic on integers and bits. JavaScript's shifts, like the hardware's, use the low five bits of a count.
import {
  bitField,
  countOnes,
  firstChangeFromTop,
  firstOneFromBottom,
  firstOneFromTop,
  funnelShift,
  lowBits,
  multiplyHigh,
  packHalves,
  pair,
  reverseBits,
  shiftPairLeft,
  shiftPairRight,
  shiftPairRightSigned,
  signExtend,
  withFlag,
  WORD_RANGE,
} from '../arithmetic/words';
import { forEachOf, type Operation, operation, type OperationTable } from './operation';

/** For an exact sum or difference of unsigned words. */
export const withCarry = (exact: number): number => withFlag(exact, exact >>> 0 !== exact);

const add = operation('T T -> T', (a, b) => a + b);
const subtract = operation('T T -> T', (a, b) => a - b);
const multiplyHalves = operation('T T -> T', (a, b) => a * b);
const multiplyAddHalves = operation('T T T -> T', (a, b, c) => a * b + c);
const least = operation('T T -> T', (a, b) => (a < b ? a : b));
const greatest = operation('T T -> T', (a, b) => (a > b ? a : b));
const shiftHalfLeft = operation('b16 T -> T', (count, a) => a << (count & 15));
const shiftHalfRight = operation('b16 T -> T', (count, a) => a >> (count & 15));

const signedProduct24 = (a: number, b: number): number => signExtend(a, 24) * signExtend(b, 24);
const unsignedProduct24 = (a: number, b: number): number => lowBits(a, 24) * lowBits(b, 24);

/** Returns a pair, with bit 64 of the sum as the flag. `high` is signed if the factors are. */
function multiplyAddWide(a: number, b: number, low: number, high: number): number {
  const lowSum = (Math.imul(a, b) >>> 0) + (low >>> 0);
  const highSum = multiplyHigh(a, b) + high + +(lowSum >= WORD_RANGE);
  return withFlag(pair(lowSum, highSum), highSum >>> 0 !== highSum);
}

const arithmetic: OperationTable = {
  'v_add_{i16,u16,i32,u32} v_add_nc_u16': add,
  'v_sub_{i16,u16,i32,u32} v_sub_nc_u16': subtract,
  'v_subrev_{u16,u32}': operation('T T -> T', (a, b) => b - a),
  v_add_co_u32: operation('T T -> T flag', (a, b) => withCarry(a + b)),
  v_sub_co_u32: operation('T T -> T flag', (a, b) => withCarry(a - b)),
  v_subrev_co_u32: operation('T T -> T flag', (a, b) => withCarry(b - a)),
  v_addc_u32: operation('T T bit -> T flag', (a, b, carry) => withCarry(a + b + carry)),
  v_subb_u32: operation('T T bit -> T flag', (a, b, borrow) => withCarry(a - b - borrow)),
  v_subbrev_u32: operation('T T bit -> T flag', (a, b, borrow) => withCarry(b - a - borrow)),
  v_add3_u32: operation('b32 b32 b32 -> b32', (a, b, c) => a + b + c),
  v_xad_u32: operation('b32 b32 b32 -> b32', (a, b, c) => (a ^ b) + c),
  v_lshl_add_u32: operation('b32 b32 b32 -> b32', (a, count, c) => (a << count) + c),
  v_add_lshl_u32: operation('b32 b32 b32 -> b32', (a, b, count) => (a + b) << count),

  v_mul_lo_u16: multiplyHalves,
  'v_mul_lo_{i32,u32}': operation('b32 b32 -> b32', Math.imul),
  'v_mul_hi_{i32,u32}': operation('T T -> T', multiplyHigh),
  v_mul_i32_i24: operation('b32 b32 -> i32', signedProduct24),
  v_mul_u32_u24: operation('b32 b32 -> u32', unsignedProduct24),
  v_mul_hi_i32_i24: operation('b32 b32 -> i32', (a, b) => Math.floor(signedProduct24(a, b) / WORD_RANGE)),
  v_mul_hi_u32_u24: operation('b32 b32 -> u32', (a, b) => Math.floor(unsignedProduct24(a, b) / WORD_RANGE)),
  'v_mad_{i16,u16}': multiplyAddHalves,
  v_mad_i32_i16: operation('T T i32 -> i32', (a, b, c) => a * b + c),
  v_mad_u32_u16: operation('T T u32 -> u32', (a, b, c) => a * b + c),
  v_mad_i32_i24: operation('b32 b32 i32 -> i32', (a, b, c) => signedProduct24(a, b) + c),
  v_mad_u32_u24: operation('b32 b32 u32 -> u32', (a, b, c) => unsignedProduct24(a, b) + c),
  v_mad_i64_i32: operation('T T i64 -> i64 flag', multiplyAddWide),
  v_mad_u64_u32: operation('T T u64 -> u64 flag', (a, b, low, high) => multiplyAddWide(a, b, low, high >>> 0)),

  'v_min_{i16,u16,i32,u32}': least,
  'v_max_{i16,u16,i32,u32}': greatest,
  'v_min3_{i16,u16,i32,u32}': operation('T T T -> T', (a, b, c) => Math.min(a, b, c)),
  'v_max3_{i16,u16,i32,u32}': operation('T T T -> T', (a, b, c) => Math.max(a, b, c)),
  'v_minmax_{i32,u32}': operation('T T T -> T', (a, b, c) => Math.max(Math.min(a, b), c)),
  'v_maxmin_{i32,u32}': operation('T T T -> T', (a, b, c) => Math.min(Math.max(a, b), c)),
  'v_med3_{i16,u16,i32,u32}': operation('T T T -> T', (a, b, c) =>
    Math.max(Math.min(a, b), Math.min(Math.max(a, b), c)),
  ),
};

/** Selectors 0 to 7 pick a byte, 8 to 11 spread the sign of a half, 12 gives zeros and the rest ones. */
function selectByte(high: number, low: number, selector: number): number {
  if (selector < 8) return bitField(selector < 4 ? low : high, 8 * selector, 8);
  if (selector < 12) return -bitField(selector < 10 ? low : high, 16 * selector + 15, 1) & 0xff;
  return selector === 12 ? 0 : 0xff;
}

/** A word whose bytes come from a function of their offsets. */
function fromBytes(byteAt: (offset: number) => number): number {
  return byteAt(0) | (byteAt(8) << 8) | (byteAt(16) << 16) | (byteAt(24) << 24);
}

const bits: OperationTable = {
  'v_{mov,movrels,movreld,movrelsd,movrelsd_2}_b32 v_mov_b16 v_accvgpr_{read,write}_b32': operation('T -> T', (a) => a),
  'v_cndmask_{b16,b32}': operation('T T bit -> T', (a, b, takesSecond) => a ^ ((a ^ b) & (0 - takesSecond))),
  'v_not_{b16,b32}': operation('T -> T', (a) => ~a),
  'v_and_{b16,b32}': operation('T T -> T', (a, b) => a & b),
  'v_or_{b16,b32}': operation('T T -> T', (a, b) => a | b),
  'v_xor_{b16,b32}': operation('T T -> T', (a, b) => a ^ b),
  v_xnor_b32: operation('T T -> T', (a, b) => ~(a ^ b)),
  v_or3_b32: operation('T T T -> T', (a, b, c) => a | b | c),
  v_xor3_b32: operation('T T T -> T', (a, b, c) => a ^ b ^ c),
  v_and_or_b32: operation('T T T -> T', (a, b, c) => (a & b) | c),
  v_lshl_or_b32: operation('T T T -> T', (a, count, c) => (a << count) | c),

  v_lshl_b32: operation('T T -> T', (a, count) => a << count),
  v_lshr_b32: operation('T T -> T', (a, count) => a >>> count),
  v_ashr_i32: operation('T T -> T', (a, count) => a >> count),
  v_lshlrev_b32: operation('T T -> T', (count, a) => a << count),
  v_lshrrev_b32: operation('T T -> T', (count, a) => a >>> count),
  v_ashrrev_i32: operation('T T -> T', (count, a) => a >> count),
  v_lshlrev_b16: shiftHalfLeft,
  'v_lshrrev_b16 v_ashrrev_i16': shiftHalfRight,
  v_lshl_b64: operation('T b32 -> T', shiftPairLeft),
  v_lshr_b64: operation('T b32 -> T', shiftPairRight),
  v_ashr_i64: operation('T b32 -> T', shiftPairRightSigned),
  v_lshlrev_b64: operation('b32 T -> T', (count, low, high) => shiftPairLeft(low, high, count)),
  v_lshrrev_b64: operation('b32 T -> T', (count, low, high) => shiftPairRight(low, high, count)),
  v_ashrrev_i64: operation('b32 T -> T', (count, low, high) => shiftPairRightSigned(low, high, count)),
  v_alignbyte_b32: operation('T T T -> T', (high, low, count) => funnelShift(low, high, count << 3)),

  v_bfe_u32: operation('b32 b32 b32 -> b32', bitField),
  v_bfe_i32: operation('T T T -> T', (a, offset, width) => (width & 31 ? signExtend(a >> offset, width & 31) : 0)),
  v_bfi_b32: operation('T T T -> T', (mask, a, b) => (mask & a) | (~mask & b)),
  v_bfm_b32: operation('T T -> T', (width, offset) => lowBits(-1, width) << offset),
  v_bfrev_b32: operation('T -> T', reverseBits),
  v_perm_b32: operation('T T T -> T', (high, low, selectors) =>
    fromBytes((offset) => selectByte(high, low, bitField(selectors, offset, 8))),
  ),
  v_ffbh_u32: operation('b32 -> b32', firstOneFromTop),
  v_ffbh_i32: operation('b32 -> b32', firstChangeFromTop),
  v_ffbl_b32: operation('b32 -> b32', firstOneFromBottom),
  v_bcnt_u32_b32: operation('T T -> T', (a, b) => countOnes(a) + b),
  v_mbcnt_lo_u32_b32: operation('T T lane -> T', (a, b, lane) => countOnes(lane < 32 ? lowBits(a, lane) : a) + b),
  v_mbcnt_hi_u32_b32: operation('T T lane -> T', (a, b, lane) => (lane < 32 ? 0 : countOnes(lowBits(a, lane))) + b),
};

/** Adds up a function of the corresponding fields of two words. */
function sumOverFields(width: number, term: (a: number, b: number) => number): (a: number, b: number) => number {
  return (a, b) => {
    let sum = 0;
    for (let offset = 0; offset < 32; offset += width)
      sum += term(bitField(a, offset, width), bitField(b, offset, width));
    return sum;
  };
}

const distance = (a: number, b: number): number => Math.abs(a - b);
const byteDistance = sumOverFields(8, distance);
const halfDistance = sumOverFields(16, distance);
/** A zero in the reference matches anything. */
export const maskedByteDistance = sumOverFields(8, (a, reference) => (reference === 0 ? 0 : distance(a, reference)));

/** Compares a reference with the four words that start at each of a pair's first bytes, adding to four halves. */
function slidingDistances(measure: (a: number, b: number) => number): Operation {
  return operation('b64 b32 b64 -> b64', (low, high, reference, lowSums, highSums) => {
    const at = (byte: number): number => measure(funnelShift(low, high, 8 * byte), reference);
    return pair(
      packHalves(at(0) + lowSums, at(1) + (lowSums >>> 16)),
      packHalves(at(2) + highSums, at(3) + (highSums >>> 16)),
    );
  });
}

function dotProduct(width: number, type: 'i32' | 'u32'): Operation {
  const products = sumOverFields(width, (a, b) =>
    type === 'i32' ? signExtend(a, width) * signExtend(b, width) : a * b,
  );
  return operation(`b32 b32 ${type} -> ${type}`, (a, b, c) => products(a, b) + c);
}

export function mixedDotProduct(width: number, isFirstSigned: boolean, isSecondSigned: boolean): Operation {
  const products = sumOverFields(
    width,
    (a, b) => (isFirstSigned ? signExtend(a, width) : a) * (isSecondSigned ? signExtend(b, width) : b),
  );
  return operation('b32 b32 i32 -> i32', (a, b, c) => products(a, b) + c);
}

const media: OperationTable = {
  v_lerp_u8: operation('b32 b32 b32 -> b32', (a, b, roundings) =>
    fromBytes((offset) => (bitField(a, offset, 8) + bitField(b, offset, 8) + bitField(roundings, offset, 1)) >> 1),
  ),
  v_sad_u8: operation('b32 b32 u32 -> u32', (a, b, c) => byteDistance(a, b) + c),
  v_sad_hi_u8: operation('b32 b32 u32 -> u32', (a, b, c) => (byteDistance(a, b) << 16) + c),
  v_sad_u16: operation('b32 b32 u32 -> u32', (a, b, c) => halfDistance(a, b) + c),
  v_sad_u32: operation('T T T -> T', (a, b, c) => distance(a, b) + c),
  v_msad_u8: operation('b32 b32 u32 -> u32', (a, b, c) => maskedByteDistance(a, b) + c),
  v_qsad_pk_u16_u8: slidingDistances(byteDistance),
  v_mqsad_pk_u16_u8: slidingDistances(maskedByteDistance),

  'v_{dot2,dot2c}_i32_i16': operation('i16x2 i16x2 i32 -> i32', (a0, a1, b0, b1, c) => a0 * b0 + a1 * b1 + c),
  v_dot2_u32_u16: operation('u16x2 u16x2 u32 -> u32', (a0, a1, b0, b1, c) => a0 * b0 + a1 * b1 + c),
  'v_{dot4,dot4c}_i32_i8': dotProduct(8, 'i32'),
  v_dot4_u32_u8: dotProduct(8, 'u32'),
  'v_{dot8,dot8c}_i32_i4': dotProduct(4, 'i32'),
  v_dot8_u32_u4: dotProduct(4, 'u32'),
};

const packed = forEachOf(
  {
    'add_{i16,u16}': add,
    'sub_{i16,u16}': subtract,
    mul_lo_u16: multiplyHalves,
    'mad_{i16,u16}': multiplyAddHalves,
    'min_{i16,u16}': least,
    'max_{i16,u16}': greatest,
    lshlrev_b16: shiftHalfLeft,
    '{lshrrev_b16,ashrrev_i16}': shiftHalfRight,
  },
  (name, onOneHalf) => ({ [`v_pk_${name}`]: { ...onOneHalf, isPacked: true } }),
);

export const vectorIntegerOperations: OperationTable = { ...arithmetic, ...bits, ...media, ...packed };

export const alignBit = operation('T T T -> T', (high, low, count) => funnelShift(low, high, count));
