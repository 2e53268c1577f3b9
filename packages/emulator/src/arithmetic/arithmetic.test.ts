import fc from 'fast-check';
import { twoOverPiSegment } from './elementary';
import {
  DOUBLE,
  doubleFromBits,
  HALF,
  halfFromBits,
  halfToBits,
  Rounding,
  roundTo,
  scaleByPowerOfTwo,
  SINGLE,
  singleFromBits,
} from './floats';
import { fuseDoubles, fuseNarrow, roundExactly } from './fused';
import { extra, multiplyHigh, shiftPairLeft, shiftPairRight, shiftPairRightSigned, toBigInt } from './words';

const RUNS = { seed: 1, numRuns: 3000 };
const word = fc.integer();
const single = word.map(singleFromBits);
/** Of like sizes, so that sums cancel and carry. */
const nearOne = fc.tuple(word, word).map(([low, high]) => doubleFromBits(low, (high & 0x80ffffff) | 0x3f000000));
const anyDouble = fc.tuple(word, word).map(([low, high]) => doubleFromBits(low, high));

describe('halves', () => {
  it('keeps the bits of every half that is a number', () => {
    const changed = [...Array(0x10000).keys()].filter(
      (bits) => (bits & 0x7fff) <= 0x7c00 && halfToBits(halfFromBits(bits)) !== bits,
    );
    expect(changed).toEqual([]);
  });

  it.each([
    [1, 0x3c00],
    [1 + 2 ** -11, 0x3c00],
    [1 + 3 * 2 ** -11, 0x3c02],
    [1 + 2 ** -11 + 2 ** -40, 0x3c01],
    [65519, 0x7bff],
    [65520, 0x7c00],
    [2 ** -24, 0x0001],
    [-(2 ** -25), 0x8000],
  ])('rounds %d to %d', (value, bits) => expect(halfToBits(value)).toBe(bits));
});

describe('rounding', () => {
  it('agrees with Math.fround', () =>
    fc.assert(
      fc.property(nearOne, fc.integer({ min: -160, max: 140 }), (value, exponent) => {
        const scaled = scaleByPowerOfTwo(value, exponent);
        return Object.is(roundTo(scaled, SINGLE), Math.fround(scaled));
      }),
      RUNS,
    ));

  it("agrees, the slow way, with the machine's sums and products", () =>
    fc.assert(
      fc.property(
        fc.oneof(nearOne, anyDouble),
        fc.oneof(nearOne, anyDouble),
        (a, b) => Object.is(roundExactly([a, b], DOUBLE), a * b) && Object.is(roundExactly([a, 1, b], DOUBLE), a + b),
      ),
      RUNS,
    ));

  it.each([
    [Rounding.NearestEven, 1, Infinity, 0],
    [Rounding.Up, 1 + 2 ** -10, Infinity, 0],
    [Rounding.Down, 1, HALF.largest, -0],
    [Rounding.TowardZero, 1, HALF.largest, 0],
  ])('follows direction %d', (rounding, justAboveOne, tooLarge, cancelled) => {
    expect(roundExactly([1, 1, 2 ** -80], HALF, rounding)).toBe(justAboveOne);
    expect(roundExactly([300, 300], HALF, rounding)).toBe(tooLarge);
    expect(roundExactly([2, 3, -6], HALF, rounding)).toBe(cancelled);
  });
});

describe('fused multiply-add', () => {
  it('rounds a single once', () => {
    // The product lies halfway between two singles, and the addend is too small for a double to keep.
    expect(Math.fround(fuseNarrow(1 + 2 ** -12, 1 + 2 ** -12, 2 ** -80))).toBe(1 + 2 ** -11 + 2 ** -23);
    fc.assert(
      fc.property(single, single, single, (a, b, c) =>
        Object.is(Math.fround(fuseNarrow(a, b, c)), roundExactly([a, b, c], SINGLE)),
      ),
      RUNS,
    );
  });

  it('rounds a double once', () =>
    fc.assert(
      fc.property(nearOne, nearOne, nearOne, (a, b, c) =>
        [c, -a * b, c * 2 ** -60].every((addend) =>
          Object.is(fuseDoubles(a, b, addend), roundExactly([a, b, addend], DOUBLE)),
        ),
      ),
      RUNS,
    ));
});

describe('words', () => {
  it('multiplies as BigInt does', () =>
    fc.assert(
      fc.property(word, word, (a, b) =>
        [
          [a, b],
          [a >>> 0, b >>> 0],
        ].every(([x, y]) => BigInt(multiplyHigh(x, y)) === (BigInt(x) * BigInt(y)) >> 32n),
      ),
      RUNS,
    ));

  it('shifts pairs as BigInt does', () =>
    fc.assert(
      fc.property(word, word, fc.nat(63), (low, high, count) => {
        const value = toBigInt(low, high);
        const shifted = (shift) => toBigInt(shift(low, high, count), extra.high);
        expect([shiftPairLeft, shiftPairRight, shiftPairRightSigned].map(shifted)).toEqual(
          [value << BigInt(count), value >> BigInt(count), BigInt.asIntN(64, value) >> BigInt(count)].map((each) =>
            BigInt.asUintN(64, each),
          ),
        );
      }),
      { ...RUNS, numRuns: 500 },
    ));
});

it('cuts 2/π into segments', () => {
  // 2/π is 0x0.a2f9836e4e441529fc2757d1f534dd…
  expect(twoOverPiSegment(1, 0)).toBe(Number(0xa2f9836e4e441529n >> 11n) * 2 ** -53);
  expect(twoOverPiSegment(1, 1)).toBe(Number(BigInt.asUintN(53, 0xa2f9836e4e441529fc2757d1f53n >> 2n)) * 2 ** -106);
});
