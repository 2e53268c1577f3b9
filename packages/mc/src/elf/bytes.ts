import { fail } from '@wavesmith/support';
import { type Integer, toInteger } from '../syntax/integer';

/** The most that a section, a file or a loaded image may hold. */
export const MAX_BYTES = 2 ** 30;

export function checkSize(size: number): number {
  return size <= MAX_BYTES ? size : fail('a section or an object may hold 1 GiB at most');
}

export function alignUp(value: number, alignment: number): number {
  return Math.ceil(value / alignment) * alignment;
}

export function viewOf({ buffer, byteOffset, byteLength }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, byteLength);
}

/** Little-endian; what does not fit is dropped. */
export function storeInteger(bytes: Uint8Array, offset: number, size: number, value: Integer): void {
  let low = typeof value === 'number' ? value | 0 : Number(BigInt.asIntN(32, value));
  for (let index = 0; index < size; index++, low >>= 8) {
    if (index === 4) low = typeof value === 'number' ? Math.floor(value / 2 ** 32) : Number(value >> 32n);
    bytes[offset + index] = low;
  }
}

/** Unsigned, except that eight bytes are signed. */
export function loadInteger(bytes: Uint8Array, offset: number, size: number): Integer {
  if (size === 8) {
    const [low, high] = [loadNumber(bytes, offset, 4), loadNumber(bytes, offset + 4, 4)];
    return high === 0 ? low : toInteger((BigInt(high) << 32n) | BigInt(low));
  }
  return loadNumber(bytes, offset, size);
}

/** Unsigned, and rounded beyond 53 bits. */
export function loadNumber(bytes: Uint8Array, offset: number, size: number): number {
  let value = 0;
  for (let index = size - 1; index >= 0; index--) value = value * 256 + bytes[offset + index];
  return value;
}

/** A growing buffer. All that lies past `length` is zero. */
export class ByteWriter {
  bytes = new Uint8Array(256);
  length = 0;

  /** Makes room for more bytes without counting them. */
  reserve(count: number): void {
    if (this.length + count <= this.bytes.length) return;
    const grown = new Uint8Array(Math.max(checkSize(this.length + count), 2 * this.bytes.length));
    grown.set(this.bytes);
    this.bytes = grown;
  }

  /** Gives the offset of the first. */
  zeros(count: number): number {
    this.reserve(count);
    this.length += count;
    return this.length - count;
  }

  integer(size: number, value: Integer): this {
    const offset = this.zeros(size);
    storeInteger(this.bytes, offset, size, value);
    return this;
  }

  append(bytes: ArrayLike<number>): this {
    const offset = this.zeros(bytes.length);
    this.bytes.set(bytes, offset);
    return this;
  }

  align(alignment: number): this {
    this.zeros(alignUp(this.length, alignment) - this.length);
    return this;
  }

  finish(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }
}

/** Reads fields in turn from untrusted bytes, and says what was cut short. */
export class ByteReader {
  constructor(
    private readonly bytes: Uint8Array,
    private readonly what: string,
    public offset = 0,
  ) {}

  get atEnd(): boolean {
    return this.offset >= this.bytes.length;
  }

  number(size: number): number {
    return loadNumber(this.bytes, this.skip(size), size);
  }

  integer(): Integer {
    return loadInteger(this.bytes, this.skip(8), 8);
  }

  take(count: number): Uint8Array {
    return this.bytes.subarray(this.skip(count), this.offset);
  }

  /** Gives the offset that it leaves. */
  skip(count: number): number {
    const start = this.offset;
    this.offset += count;
    if (this.offset <= this.bytes.length) return start;
    return fail(`truncated ELF file: ${this.what} needs ${this.offset} bytes, and there are ${this.bytes.length}`);
  }
}
