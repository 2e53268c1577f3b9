import fc from 'fast-check';
import { decodeFloat, encodeFloat } from './float-bits';

const bitsOf = (value: number) => BigInt(new Uint32Array(Float32Array.of(value).buffer)[0]);

it('agrees with the engine on normal floats', () => {
  const normal = fc.float({ noNaN: true, noDefaultInfinity: true }).filter((value) => Math.abs(value) >= 2 ** -126);
  const check = (value) => {
    expect(encodeFloat(value, 32)).toBe(bitsOf(value));
    expect(decodeFloat(bitsOf(value), 32)).toBe(value);
  };
  fc.assert(fc.property(normal, check), { seed: 1 });
});

it('takes only what is exact, and neither denormals nor infinities', () => {
  expect([2048, 2049, 65504, 65536, 2 ** -15, -0].map((value) => encodeFloat(value, 16))).toEqual([
    0x6800n,
    undefined,
    0x7bffn,
    undefined,
    undefined,
    0x8000n,
  ]);
  expect([0x0001n, 0x7c00n, 0xbc00n].map((bits) => decodeFloat(bits, 16))).toEqual([undefined, undefined, -1]);
});
