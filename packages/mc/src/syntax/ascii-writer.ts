import { viewOf } from '../elf/bytes';
import { Char } from './characters';

/** `copy` moves so many bytes at once, as a double: no ASCII text has the bits of a NaN, which might be altered. */
const WORD_SIZE = 8;
const FIRST_CAPACITY = 1 << 12;
const DECODER = new TextDecoder();
const DIGITS = Uint8Array.from('0123456789ABCDEF', (digit) => digit.charCodeAt(0));

/** ASCII text as bytes, for output that is too plentiful to be joined from strings. */
export class AsciiWriter {
  length = 0;
  private bytes = new Uint8Array(FIRST_CAPACITY);
  private view = viewOf(this.bytes);

  character(code: number): void {
    this.reserve(1);
    this.bytes[this.length++] = code;
  }

  append(text: string): void {
    this.reserve(text.length);
    const { bytes, length } = this;
    for (let index = 0; index < text.length; index++) bytes[length + index] = text.charCodeAt(index);
    this.length = length + text.length;
  }

  /** Adds spaces until it has this length. */
  padTo(length: number): void {
    this.reserve(length - this.length);
    while (this.length < length) this.bytes[this.length++] = Char.Space;
  }

  /** The low digits of a 32-bit number, in upper case. */
  hex(value: number, digits: number): void {
    this.reserve(digits);
    for (let shift = 4 * digits; (shift -= 4) >= 0;) this.bytes[this.length++] = DIGITS[(value >>> shift) & 0xf];
  }

  /** Appends a part of another text. It moves whole words, for which both have room beyond their ends. */
  copy(source: AsciiWriter, start: number, count: number): void {
    this.reserve(count);
    const { view, length } = this;
    const from = source.view;
    for (let at = 0; at < count; at += WORD_SIZE) view.setFloat64(length + at, from.getFloat64(start + at, true), true);
    this.length = length + count;
  }

  /** Empties it. The bytes last until the next write. */
  takeBytes(): Uint8Array {
    const bytes = this.bytes.subarray(0, this.length);
    this.length = 0;
    return bytes;
  }

  takeText(): string {
    return DECODER.decode(this.takeBytes());
  }

  private reserve(count: number): void {
    if (this.length + count + WORD_SIZE > this.bytes.length) this.grow(count);
  }

  private grow(count: number): void {
    const grown = new Uint8Array(4 * (this.length + count + WORD_SIZE));
    grown.set(this.bytes);
    this.bytes = grown;
    this.view = viewOf(grown);
  }
}
