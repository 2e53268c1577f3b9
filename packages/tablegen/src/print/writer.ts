import { byteStringOf, codeAt, lengthOf, WORD } from '../byte-strings';
import { LIMITS, checkLimit } from '../limits';

/** Pieces of output. Each stays as it is until the one after the next is asked for. */
export type Chunks = Generator<Uint8Array, void, void>;

const CHUNK_SIZE = 1 << 20;
const CHUNK_CAPACITY = CHUNK_SIZE + (CHUNK_SIZE >> 2);
/** Below this many bytes a loop beats a call into the runtime. */
const SHORT_COPY = 48;

/** A byte string that is written often, and so is kept as words. */
export class Phrase {
  readonly length: number;
  readonly first: number;
  readonly others: number[] = [];

  constructor(text: string) {
    this.length = lengthOf(text);
    this.first = wordAt(text, 0);
    for (let start = WORD; start < this.length; start += WORD) this.others.push(wordAt(text, start));
  }
}

function wordAt(text: string, start: number): number {
  let word = 0;
  for (let at = Math.min(start + WORD, lengthOf(text)) - 1; at >= start; at--) word = (word << 8) | codeAt(text, at);
  return word;
}

/** Builds output as bytes. What is still in its buffer can be repeated without being formatted again. */
export class Writer {
  bytes: Uint8Array;
  length = 0;
  private view: DataView;
  private capacity: number;
  /** Where the last chunk is. */
  private spare: Uint8Array | undefined = undefined;
  /** Counts flushes. An offset is good only while this stays the same. */
  generation = 0;

  constructor(
    capacity = CHUNK_CAPACITY,
    private readonly limit: number = LIMITS.printedRecordBytes,
  ) {
    this.capacity = capacity;
    this.bytes = new Uint8Array(capacity + WORD);
    this.view = new DataView(this.bytes.buffer);
  }

  reserve(count: number): void {
    if (this.length + count > this.capacity) this.grow(this.length + count);
  }

  byte(code: number): void {
    this.reserve(1);
    this.bytes[this.length++] = code;
  }

  /** Writes the low bytes of the word. */
  word(word: number, count: number): void {
    this.reserve(count);
    this.view.setInt32(this.length, word, true);
    this.length += count;
  }

  /** Takes a byte string. */
  text(text: string): void {
    const count = lengthOf(text);
    this.reserve(count);
    const { bytes, length } = this;
    for (let index = 0; index < count; index++) bytes[length + index] = codeAt(text, index);
    this.length = length + count;
  }

  phrase({ length: count, first, others }: Phrase): void {
    this.reserve(count);
    const { view, length } = this;
    view.setInt32(length, first, true);
    for (let at = WORD; at < count; at += WORD) view.setInt32(length + at, others[(at >> 2) - 1], true);
    this.length = length + count;
  }

  /** The source needs a word of room after the end. */
  copy(source: DataView, start: number, end: number): void {
    const count = end - start;
    this.reserve(count);
    const { view, length } = this;
    for (let at = 0; at < count; at += WORD) view.setInt32(length + at, source.getInt32(start + at, true), true);
    this.length = length + count;
  }

  /** Copies what was written before. */
  repeat(start: number, end: number): void {
    if (end - start <= SHORT_COPY) return this.copy(this.view, start, end);
    this.reserve(end - start);
    this.bytes.copyWithin(this.length, start, end);
    this.length += end - start;
  }

  get isFull(): boolean {
    return this.length >= CHUNK_SIZE;
  }

  /** Gives what was written, and goes on in another buffer. The two take turns. */
  flush(): Uint8Array {
    const chunk = this.bytes.subarray(0, this.length);
    const next = this.spare ?? new Uint8Array(CHUNK_CAPACITY + WORD);
    this.spare = this.bytes;
    this.use(next);
    this.length = 0;
    this.generation++;
    return chunk;
  }

  toString(): string {
    return byteStringOf(this.bytes.subarray(0, this.length));
  }

  /** Memory that is never touched costs nothing, and copying does. */
  private grow(needed: number): void {
    checkLimit(needed, this.limit, 'bytes to print');
    const old = this.bytes;
    this.use(new Uint8Array(Math.min(needed * 8, this.limit) + WORD));
    this.bytes.set(old.subarray(0, this.length));
  }

  private use(bytes: Uint8Array): void {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer);
    this.capacity = bytes.length - WORD;
  }
}

/** Writes the items, and gives each chunk that fills. */
export function* inChunks(out: Writer, items: Int32Array, write: (item: number) => void): Chunks {
  for (let index = 0; index < items.length;) {
    index = fill(out, items, index, write);
    if (out.isFull) yield out.flush();
  }
}

/** V8 is slow to optimize a loop inside a generator. Gives the index of the first item that is left. */
function fill(out: Writer, items: Int32Array, index: number, write: (item: number) => void): number {
  while (index < items.length && !out.isFull) write(items[index++]);
  return index;
}

/** Text that depends only on a key. It is made once, and copied within the buffer where it can be. */
export class RepeatedText<Key> {
  private readonly entries = new Map<Key, { readonly text: Phrase; generation: number; start: number }>();

  constructor(
    private readonly out: Writer,
    private readonly textOf: (key: Key) => string,
  ) {}

  write(key: Key): void {
    const { out } = this;
    let entry = this.entries.get(key);
    if (entry === undefined)
      this.entries.set(key, (entry = { text: new Phrase(this.textOf(key)), generation: -1, start: 0 }));
    if (entry.generation === out.generation) return out.repeat(entry.start, entry.start + entry.text.length);
    entry.generation = out.generation;
    entry.start = out.length;
    out.phrase(entry.text);
  }
}
