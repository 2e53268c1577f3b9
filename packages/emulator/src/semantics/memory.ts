// Loads, stores and atomics: what is moved or computed, whatever the address space.
import { maximum, minimum } from '../arithmetic/elementary';
import {
  doubleFromBits,
  doubleToBits,
  halfFromBits,
  halfToBits,
  singleFromBits,
  singleToBits,
} from '../arithmetic/floats';
import { extra, fromBigInt, packHalves, toBigInt } from '../arithmetic/words';
import { forEachOf, type Table } from './operation';

export interface Transfer {
  /** The bytes for each register. How many registers there are, the operand says. */
  readonly size: 1 | 2 | 4;
  readonly isSigned?: boolean;
  /** Where only half of the register takes part, the offset of that half. */
  readonly half?: 0 | 16;
}

const WORDS = 'dword{,x2,x3,x4,x8,x16}';
const VECTOR_SPACES = '{buffer,flat,global,scratch}';

const narrowLoads = forEachOf<Transfer['half'], Transfer>({ '': undefined, _d16: 0, _d16_hi: 16 }, (suffix, half) => ({
  [`${VECTOR_SPACES}_load_ubyte${suffix} ds_read_u8${suffix}`]: { size: 1, half },
  [`${VECTOR_SPACES}_load_sbyte${suffix} ds_read_i8${suffix}`]: { size: 1, half, isSigned: true },
  [`${VECTOR_SPACES}_load_${suffix ? 'short' : 'ushort'}${suffix} ds_read_u16${suffix}`]: { size: 2, half },
}));

export const loads: Table<Transfer> = {
  ...narrowLoads,
  '{global,scratch}_load_lds_ubyte': { size: 1 },
  '{global,scratch}_load_lds_sbyte': { size: 1, isSigned: true },
  '{global,scratch}_load_lds_ushort': { size: 2 },
  '{global,scratch}_load_lds_sshort': { size: 2, isSigned: true },
  '{global,scratch}_load_lds_dword': { size: 4 },
  [`${VECTOR_SPACES}_load_sshort ds_read_i16`]: { size: 2, isSigned: true },
  [`${VECTOR_SPACES}_load_${WORDS} {s,s_buffer}_load_${WORDS} global_load_dword_addtid`]: { size: 4 },
  'ds_read_{b32,b64,b96,b128,addtid_b32} ds_{read2,read2st64}_{b32,b64}': { size: 4 },
};

export const stores: Table<Transfer> = {
  [`${VECTOR_SPACES}_store_byte ds_write_b8`]: { size: 1 },
  [`${VECTOR_SPACES}_store_short ds_write_b16`]: { size: 2 },
  [`${VECTOR_SPACES}_store_byte_d16_hi ds_write_b8_d16_hi`]: { size: 1, half: 16 },
  [`${VECTOR_SPACES}_store_short_d16_hi ds_write_b16_d16_hi`]: { size: 2, half: 16 },
  [`${VECTOR_SPACES}_store_${WORDS} {s,s_buffer}_store_${WORDS} global_store_dword_addtid`]: { size: 4 },
  'ds_write_{b32,b64,b96,b128,addtid_b32} ds_{write2,write2st64}_{b32,b64}': { size: 4 },
};

/** The new contents of memory. All values are unsigned; the result wraps. */
type Update = (old: bigint, first: bigint, second: bigint) => bigint;

export interface Atomic {
  readonly words: 1 | 2;
  readonly update: Update;
}

function toFloat(value: bigint, words: number): number {
  return words === 1 ? singleFromBits(Number(value)) : doubleFromBits(fromBigInt(value), extra.high);
}

/** Gives the bits of whichever operand `choose` returns. */
function chooseFloat(choose: (a: number, b: number) => number, words: number): Update {
  return (old, data) =>
    Object.is(choose(toFloat(old, words), toFloat(data, words)), toFloat(old, words)) ? old : data;
}

function addFloats(words: number): Update {
  return (old, data) => {
    const sum = toFloat(old, words) + toFloat(data, words);
    return words === 1 ? BigInt(singleToBits(sum)) : toBigInt(doubleToBits(sum), extra.high);
  };
}

const addPackedHalves: Update = (old, data) => {
  const sumAt = (shift: number): number =>
    halfToBits(halfFromBits(Number(old) >> shift) + halfFromBits(Number(data) >> shift));
  return BigInt(packHalves(sumAt(0), sumAt(16)));
};

/** The names in the other address spaces, that in LDS with `*` for its place for `_rtn`, and what they compute. */
function atomicRows(words: 1 | 2): [general: string, lds: string, update: Update][] {
  const signed = (value: bigint): bigint => BigInt.asIntN(32 * words, value);
  return [
    ['swap', 'wrxchg*_b', (_, data) => data],
    ['add', 'add*_u', (old, data) => old + data],
    ['sub', 'sub*_u', (old, data) => old - data],
    ['', 'rsub*_u', (old, data) => data - old],
    ['csub', '', (old, data) => (old > data ? old - data : 0n)],
    ['inc', 'inc*_u', (old, bound) => (old >= bound ? 0n : old + 1n)],
    ['dec', 'dec*_u', (old, bound) => (old === 0n || old > bound ? bound : old - 1n)],
    ['', 'wrap*_b', (old, amount, wrapped) => (old >= amount ? old - amount : old + wrapped)],
    ['smin', 'min*_i', (old, data) => (signed(data) < signed(old) ? data : old)],
    ['smax', 'max*_i', (old, data) => (signed(data) > signed(old) ? data : old)],
    ['umin', 'min*_u', (old, data) => (data < old ? data : old)],
    ['umax', 'max*_u', (old, data) => (data > old ? data : old)],
    ['and', 'and*_b', (old, data) => old & data],
    ['or', 'or*_b', (old, data) => old | data],
    ['xor', 'xor*_b', (old, data) => old ^ data],
    ['', 'mskor*_b', (old, mask, data) => (old & ~mask) | data],
    ['cmpswap', 'cmpstore*_b', (old, data, expected) => (old === expected ? data : old)],
    ['', 'cmpst*_b', (old, expected, data) => (old === expected ? data : old)],
    [
      'fcmpswap',
      'cmpstore*_f',
      (old, data, expected) => (toFloat(old, words) === toFloat(expected, words) ? data : old),
    ],
    ['', 'cmpst*_f', (old, expected, data) => (toFloat(old, words) === toFloat(expected, words) ? data : old)],
    [words === 1 ? 'fmin' : 'min_f64', 'min*_f', chooseFloat(minimum, words)],
    [words === 1 ? 'fmax' : 'max_f64', 'max*_f', chooseFloat(maximum, words)],
    ['add_f32', 'add*_f', addFloats(words)],
    ['pk_add_f16', '', addPackedHalves],
  ];
}

export const atomics: Table<Atomic> = Object.fromEntries(
  ([1, 2] as const).flatMap((words) =>
    atomicRows(words).map(([general, lds, update]) => {
      const names = [
        general &&
          `{buffer,flat,global,s,s_buffer}_atomic_${general}${words === 2 && !general.endsWith('f64') ? '_x2' : ''}`,
        lds && `ds_${lds.replace('*', '{,_rtn}')}${32 * words}`,
        general === 'swap' && `ds_{wrxchg2,wrxchg2st64}_rtn_b${32 * words}`,
      ];
      return [names.filter(Boolean).join(' '), { words, update }];
    }),
  ),
);
