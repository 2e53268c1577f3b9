import { byteStringAt, byteStringOf } from './byte-strings';

it.each([0, 1, 4095, 4096, 4097, 200_000])('makes a string of %d bytes from the middle of a buffer', (length) => {
  const bytes = Uint8Array.from({ length: length + 5 }, (_, index) => index % 251);
  const expected = Buffer.from(bytes).toString('latin1', 3, 3 + length);
  expect(byteStringOf(bytes.subarray(3, 3 + length))).toBe(expected);
  expect(byteStringAt(new DataView(bytes.buffer), 3, length)).toBe(expected);
});
