// Made-up inputs, half of them at the edges, and the distance between two outputs.
import { type Shape, shapeOf, type Signature, SLOT_SIZE, SLOTS } from './signatures';

const FRACTION_BITS: Readonly<Record<string, number>> = { half: 10, bfloat: 7, float: 23, double: 52 };

export class Values {
  private state = 1n;

  /** `isTame` keeps floats between 1/4 and 128 and integers from 1 to 31, where no conversion, shift or division is undefined. */
  constructor(private readonly isTame = false) {}

  /** An input buffer for `callerKernel`. */
  inputsFor({ parameters }: Signature, items: number): Uint8Array {
    const bytes = new Uint8Array(items * SLOTS * SLOT_SIZE);
    for (let item = 0; item < items; item++) {
      parameters.forEach(
        ({ type }, index) =>
          type.startsWith('ptr') || this.fill(bytes, (item * SLOTS + index + 1) * SLOT_SIZE, shapeOf(type)),
      );
    }
    return bytes;
  }

  fill(bytes: Uint8Array, start: number, shape: Shape): void {
    const size = Math.ceil(shape.bits / 8);
    for (let index = 0; index < shape.count; index++) {
      const value = BigInt.asUintN(
        shape.bits,
        shape.element in FRACTION_BITS ? this.float(shape) : this.integer(shape),
      );
      for (let byte = 0; byte < size; byte++)
        bytes[start + index * size + byte] = Number((value >> BigInt(8 * byte)) & 0xffn);
    }
  }

  private random(bits: number): bigint {
    this.state = BigInt.asUintN(128, this.state * 0x2360ed051fc65da44385df649fccf645n + 1n);
    return BigInt.asUintN(bits, this.state >> 64n);
  }

  private pick(choices: readonly bigint[]): bigint {
    return choices[Number(this.random(16)) % choices.length];
  }

  private integer({ bits }: Shape): bigint {
    if (this.isTame) return this.random(5) || 1n;
    const top = 1n << BigInt(bits - 1);
    return this.random(1)
      ? this.random(bits)
      : this.pick([0n, 1n, -1n, top, top - 1n, this.random(5), -this.random(5), this.random(bits >> 1)]);
  }

  private float({ element, bits }: Shape): bigint {
    const fractionBits = FRACTION_BITS[element];
    const highest = (1n << BigInt(bits - 1 - fractionBits)) - 1n;
    const ordinary = (highest >> 1n) + this.random(3) - 2n;
    const wide = this.random(bits - 1 - fractionBits);
    const exponent = this.isTame || this.random(1) ? ordinary : this.pick([0n, 1n, highest - 1n, highest, wide, wide]);
    const quiet = 1n << BigInt(fractionBits - 1);
    const fraction = this.pick([
      0n,
      this.random(2) << BigInt(fractionBits - 2),
      2n * quiet - 1n,
      this.random(fractionBits),
      this.random(fractionBits),
    ]);
    // What becomes of a signalling NaN is left open by the IR.
    const magnitude =
      (exponent << BigInt(fractionBits)) | fraction | (exponent === highest && fraction !== 0n ? quiet : 0n);
    return magnitude | (this.isTame ? 0n : this.random(1) << BigInt(bits - 1));
  }
}

export function elementAt(bytes: Uint8Array, start: number, { bits }: Shape, index: number): bigint {
  const size = Math.ceil(bits / 8);
  return bytes
    .subarray(start + index * size, start + (index + 1) * size)
    .reduceRight((above, byte) => (above << 8n) | BigInt(byte), 0n);
}

/** In units in the last place. Any two NaNs are alike, and integers that differ are infinitely far apart. */
export function distance({ element, bits }: Shape, first: bigint, second: bigint): number {
  if (first === second) return 0;
  if (!(element in FRACTION_BITS)) return Infinity;
  const sign = 1n << BigInt(bits - 1);
  const infinity = sign - (1n << BigInt(FRACTION_BITS[element]));
  const nans = [first, second].filter((value) => (value & (sign - 1n)) > infinity).length;
  if (nans > 0) return nans === 2 ? 0 : Infinity;
  const rank = (value: bigint): bigint => (value & sign ? sign - value - 1n : value);
  return Math.abs(Number(rank(first) - rank(second)));
}

export interface Difference {
  readonly ulps: number;
  readonly description: string;
}

/** The greatest between two outputs of `callerKernel`. What a pointer points to counts as `pointee`, if that is given. */
export function differenceOf(
  signature: Signature,
  input: Uint8Array,
  ours: Uint8Array,
  theirs: Uint8Array,
  pointee?: string,
): Difference | undefined {
  if (Buffer.compare(ours, theirs) === 0) return undefined;
  const { result, parameters } = signature;
  const outputs = [result, ...parameters].flatMap(({ type }, slot) =>
    slot === 0 || type.startsWith('ptr') ? { slot, shape: shapeOf(slot > 0 && pointee ? pointee : type) } : [],
  );
  let worst: Difference | undefined;
  for (let start = 0; start < ours.length; start += SLOTS * SLOT_SIZE) {
    for (const { slot, shape } of outputs) {
      for (let index = 0; index < shape.count; index++) {
        const [our, their] = [ours, theirs].map((bytes) => elementAt(bytes, start + slot * SLOT_SIZE, shape, index));
        const ulps = distance(shape, our, their);
        if (ulps <= (worst?.ulps ?? 0)) continue;
        const given = parameters.map(({ type }, position) =>
          elementAt(input, start + (position + 1) * SLOT_SIZE, shapeOf(type), Math.min(index, shapeOf(type).count - 1)),
        );
        worst = {
          ulps,
          description: `output ${slot}[${index}] of (${given.map(hex).join(', ')}) is ${hex(our)}, and ${hex(their)} with llc`,
        };
      }
    }
  }
  return worst;
}

function hex(value: bigint): string {
  return `0x${value.toString(16)}`;
}
