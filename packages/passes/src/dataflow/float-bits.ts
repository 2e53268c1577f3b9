// Finite floats of 16, 32 or 64 bits, as numbers and as bits.

export function fractionBitsOf(width: number): number {
  return width === 16 ? 10 : width === 32 ? 23 : 52;
}

function formatOf(width: number): { fractionBits: number; bias: number } {
  const fractionBits = fractionBitsOf(width);
  return { fractionBits, bias: 2 ** (width - fractionBits - 2) - 1 };
}

/** Undefined unless it is zero or normal: what becomes of other floats depends on the mode. */
export function decodeFloat(bits: bigint, width: number): number | undefined {
  const { fractionBits, bias } = formatOf(width);
  const sign = bits >> BigInt(width - 1) ? -1 : 1;
  const magnitude = BigInt.asUintN(width - 1, bits);
  const exponent = Number(magnitude >> BigInt(fractionBits));
  if (magnitude === 0n) return sign * 0;
  if (exponent === 0 || exponent > 2 * bias) return undefined;
  return sign * (1 + Number(BigInt.asUintN(fractionBits, bits)) / 2 ** fractionBits) * 2 ** (exponent - bias);
}

/** Undefined unless the value is exactly zero or a normal float of that width. */
export function encodeFloat(value: number, width: number): bigint | undefined {
  const { fractionBits, bias } = formatOf(width);
  const sign = value < 0 || Object.is(value, -0) ? 1n << BigInt(width - 1) : 0n;
  if (value === 0) return sign;
  const [whole] = new BigUint64Array(Float64Array.of(Math.abs(value)).buffer);
  const exponent = Number(whole >> 52n) - 1023 + bias;
  const dropped = 52 - fractionBits;
  if (exponent < 1 || exponent > 2 * bias || BigInt.asUintN(dropped, whole) !== 0n) return undefined;
  return sign | (BigInt(exponent) << BigInt(fractionBits)) | (BigInt.asUintN(52, whole) >> BigInt(dropped));
}
