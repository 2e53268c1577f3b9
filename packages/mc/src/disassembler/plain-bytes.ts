// Nearly all of a listing is `0xNN` after a comma, a space or a line ending, which needs no scanner.
import { type ByteWriter, viewOf } from '../elf/bytes';
import { Char, hexDigit } from '../syntax/characters';
import type { Scanner } from '../syntax/scanner';

const PLAIN_LENGTH = ',0xNN'.length;
const PREFIX = Char.Zero | (Char.LowerX << 8);
/** So many characters are read as bytes at a time, which is several times as quick as reading them from a string. */
const WINDOW_LENGTH = 1 << 15;
/** Short calls let V8 optimize the loop early. */
const BATCH = 256;
const SEPARATOR = -2;
/** By character: the value of a hexadecimal digit, `SEPARATOR`, or -1. */
const KINDS = new Int8Array(256).map((_, code) =>
  /[, \n]/.test(String.fromCharCode(code)) ? SEPARATOR : hexDigit(code),
);

export class PlainBytes {
  private readonly window = new Uint8Array(WINDOW_LENGTH);
  private readonly view = viewOf(this.window);
  /** What the window holds of the text. It is all ASCII, so a byte is a character. */
  private start = 0;
  private end = 0;

  constructor(private readonly text: string) {}

  /** Reads those that follow the scanner's token, and leaves it at the last of them. */
  readAfter(scanner: Scanner, writer: ByteWriter): void {
    let { end } = scanner;
    for (let count = 1; count > 0; end += count * PLAIN_LENGTH) {
      if (end + PLAIN_LENGTH >= this.end) this.moveTo(end);
      // The character after a byte is looked at too.
      const most = Math.min(BATCH, Math.floor((this.end - 1 - end) / PLAIN_LENGTH));
      writer.reserve(BATCH);
      count = most > 0 ? this.readBatch(end - this.start, most, writer.bytes, writer.length) : 0;
      writer.length += count;
    }
    if (end > scanner.end) scanner.seek(end - PLAIN_LENGTH + 1);
  }

  private moveTo(start: number): void {
    const part = this.text.slice(start, start + WINDOW_LENGTH);
    const encoder = new TextEncoder();
    const { read, written } = encoder.encodeInto(part, this.window);
    if (read !== written || read < part.length) encoder.encodeInto(part.replace(/[^\0-\x7f]/g, '?'), this.window);
    this.start = start;
    this.end = start + part.length;
  }

  /** Gives how many it has read. */
  private readBatch(start: number, most: number, bytes: Uint8Array, offset: number): number {
    const { window, view } = this;
    let count = 0;
    for (let at = start; count < most && KINDS[window[at]] === SEPARATOR; at += PLAIN_LENGTH) {
      const word = view.getInt32(at + 1, true);
      const byte = (KINDS[(word >> 16) & 0xff] << 4) | KINDS[word >>> 24];
      if (byte < 0 || (word & 0xffff) !== PREFIX || KINDS[window[at + PLAIN_LENGTH]] !== SEPARATOR) break;
      bytes[offset + count++] = byte;
    }
    return count;
  }
}
