// Conversions between types, and packing.
import { toInteger } from '../arithmetic/elementary';
import { HALF, halfToBits, Rounding, roundTo, roundToEven } from '../arithmetic/floats';
import { insertField, packHalves, saturate, signExtend } from '../arithmetic/words';
import { forEachOf, operation, type OperationTable } from './operation';

const same = (value: number): number => value;
const toSignedWord = (value: number): number => toInteger(value, -0x80000000, 0x7fffffff);
const toSignedNormal = (value: number): number => toInteger(roundToEven(value * 0x7fff), -0x7fff, 0x7fff);
const toUnsignedNormal = (value: number): number => toInteger(roundToEven(value * 0xffff), 0, 0xffff);
const toHalfTowardZero = (value: number): number => halfToBits(roundTo(value, HALF, Rounding.TowardZero));

const insertByte = (value: number, index: number, word: number): number =>
  insertField(word, 8 * (index & 3), 8, toInteger(roundToEven(value), 0, 0xff));

export const vectorConversions: OperationTable = {
  'v_cvt_f16_{f32,i16,u16}': operation('T -> f16', same),
  'v_cvt_f32_{f16,f64,i32,u32}': operation('T -> f32', same),
  'v_cvt_f64_{f32,i32,u32}': operation('T -> f64', same),
  ...forEachOf({ 0: 0, 1: 8, 2: 16, 3: 24 }, (byte, shift) => ({
    [`v_cvt_f32_ubyte${byte}`]: operation('b32 -> f32', (a) => (a >>> shift) & 0xff),
  })),
  v_cvt_off_f32_i4: operation('b32 -> f32', (a) => signExtend(a, 4) / 16),

  'v_cvt_i32_{f32,f64}': operation('T -> i32', toSignedWord),
  'v_cvt_u32_{f32,f64}': operation('T -> u32', (a) => toInteger(a, 0, 0xffffffff)),
  v_cvt_i16_f16: operation('T -> i16', (a) => toInteger(a, -0x8000, 0x7fff)),
  v_cvt_u16_f16: operation('T -> u16', (a) => toInteger(a, 0, 0xffff)),
  v_cvt_i32_i16: operation('T -> i32', same),
  v_cvt_u32_u16: operation('T -> u32', same),
  v_cvt_flr_i32_f32: operation('T -> i32', (a) => toSignedWord(Math.floor(a))),
  v_cvt_rpi_i32_f32: operation('T -> i32', (a) => toSignedWord(Math.floor(a + 0.5))),
  v_cvt_norm_i16_f16: operation('T -> i16', toSignedNormal),
  v_cvt_norm_u16_f16: operation('T -> u16', toUnsignedNormal),

  v_pack_b32_f16: operation('b16 b16 -> b32', packHalves),
  v_cvt_pkrtz_f16_f32: operation('T T -> b32', (a, b) => packHalves(toHalfTowardZero(a), toHalfTowardZero(b))),
  'v_cvt_pknorm_i16_{f16,f32}': operation('T T -> b32', (a, b) => packHalves(toSignedNormal(a), toSignedNormal(b))),
  'v_cvt_pknorm_u16_{f16,f32}': operation('T T -> b32', (a, b) => packHalves(toUnsignedNormal(a), toUnsignedNormal(b))),
  v_cvt_pk_i16_f32: operation('T T -> b32', (a, b) =>
    packHalves(toInteger(a, -0x8000, 0x7fff), toInteger(b, -0x8000, 0x7fff)),
  ),
  v_cvt_pk_u16_f32: operation('T T -> b32', (a, b) => packHalves(toInteger(a, 0, 0xffff), toInteger(b, 0, 0xffff))),
  v_cvt_pk_u16_u32: operation('T T -> b32', (a, b) => packHalves(Math.min(a, 0xffff), Math.min(b, 0xffff))),
  v_cvt_pk_i16_i32: operation('T T -> b32', (a, b) =>
    packHalves(saturate(a, -0x8000, 0x7fff), saturate(b, -0x8000, 0x7fff)),
  ),
  'v_cvt_{pk,pkaccum}_u8_f32': operation('T b32 b32 -> b32', insertByte),
  v_sat_pk_u8_i16: operation('i16x2 -> b16', (low, high) => saturate(low, 0, 0xff) | (saturate(high, 0, 0xff) << 8)),
};
