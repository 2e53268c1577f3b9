import { byteStringOf, codeAt, lengthOf } from '../byte-strings';
import { LIMITS, checkLimit } from '../limits';

/** Takes the next piece of output. The bytes are overwritten once it returns. */
export type Sink = (chunk: Uint8Array) => void;

const CHUNK_SIZE = 1 << 20;
/** Below this many bytes a loop beats a call into the runtime. */
const SHORT_COPY = 40;

/** Builds output as bytes. What is still in its buffer can be repeated without being formatted again. */
export class Writer {
  bytes: Uint8Array;
  length = 0;
  /** Counts flushes. An offset is good only while this stays the same. */
  generation = 0;

  constructor(
    capacity = CHUNK_SIZE + (CHUNK_SIZE >> 2),
    private readonly limit: number = LIMITS.printedRecordBytes,
  ) {
    this.bytes = new Uint8Array(capacity);
  }

  reserve(count: number): void {
    if (this.length + count > this.bytes.length) this.grow(this.length + count);
  }

  byte(code: number): void {
    this.reserve(1);
    this.bytes[this.length++] = code;
  }

  /** Takes a byte string. */
  text(text: string): void {
    const count = lengthOf(text);
    this.reserve(count);
    const { bytes, length } = this;
    for (let index = 0; index < count; index++) bytes[length + index] = codeAt(text, index);
    this.length = length + count;
  }

  copy(source: Uint8Array, start: number, end: number): void {
    this.reserve(end - start);
    const { bytes } = this;
    let { length } = this;
    for (let offset = start; offset < end; offset++) bytes[length++] = source[offset];
    this.length = length;
  }

  /** Copies what was written before. */
  repeat(start: number, end: number): void {
    if (end - start <= SHORT_COPY) return this.copy(this.bytes, start, end);
    this.reserve(end - start);
    this.bytes.copyWithin(this.length, start, end);
    this.length += end - start;
  }

  flushIfFull(sink: Sink): void {
    if (this.length >= CHUNK_SIZE) this.flush(sink);
  }

  flush(sink: Sink): void {
    sink(this.bytes.subarray(0, this.length));
    this.length = 0;
    this.generation++;
  }

  toString(): string {
    return byteStringOf(this.bytes.subarray(0, this.length));
  }

  private grow(needed: number): void {
    checkLimit(needed, this.limit, 'bytes to print');
    const old = this.bytes;
    this.bytes = new Uint8Array(Math.min(needed * 2, this.limit));
    this.bytes.set(old.subarray(0, this.length));
  }
}

/** Text that depends only on a key. It is made once, and copied within the buffer where it can be. */
export class RepeatedText<Key> {
  private readonly entries = new Map<Key, { readonly text: string; generation: number; start: number }>();

  constructor(
    private readonly out: Writer,
    private readonly textOf: (key: Key) => string,
  ) {}

  write(key: Key): void {
    const { out } = this;
    let entry = this.entries.get(key);
    if (entry === undefined) this.entries.set(key, (entry = { text: this.textOf(key), generation: -1, start: 0 }));
    if (entry.generation === out.generation) return out.repeat(entry.start, entry.start + entry.text.length);
    entry.generation = out.generation;
    entry.start = out.length;
    out.text(entry.text);
  }
}
