import { StringTable } from '../string-table';

/** Numbers the words of an evaluation as they are scanned, so that none is hashed or cut from its file twice. */
export class Spellings {
  /** By number. */
  readonly texts: string[] = [];
  private readonly table = new StringTable();

  /** The reserved words get the first numbers. */
  constructor(reserved: Iterable<string>) {
    for (const word of reserved) this.numberOf(word);
  }

  numberOf(text: string): number {
    const number = this.table.intern(text);
    if (number === this.texts.length) this.texts.push(text);
    return number;
  }

  /** Gives -1 for a word that has no number. */
  find(text: string): number {
    return this.table.find(text);
  }

  /** The number of the word in a stretch of a text that is also at hand as bytes, and has been hashed. */
  numberAt(text: string, bytes: Uint8Array, start: number, end: number, hash: number): number {
    const number = this.table.internBytes(bytes, start, end - start, hash);
    if (number === this.texts.length) this.texts.push(text.slice(start, end));
    return number;
  }
}
