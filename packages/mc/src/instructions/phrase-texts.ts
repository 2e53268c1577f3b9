import { AsciiWriter } from '../syntax/ascii-writer';
import { Records, WordMap } from './flat-tables';
import type { Phrase } from './phrases';

/** The place of a text is where it starts in the pool, above its length. None is 0. */
const LENGTH_BITS = 7;
const MOST_LENGTH = (1 << LENGTH_BITS) - 1;
const MOST_POOL_LENGTH = 1 << (30 - LENGTH_BITS);
/** A table for more bits than this is hashed. */
const MOST_INDEXED_BITS = 13;
/** Offsets and literals have a great many values, and stop being remembered when there are this many. */
const MOST_HASHED = 1 << 13;

/** What phrases have been printed as. Each has a table of places by key: positive if indexed, and negative if hashed. */
export class PhraseTexts {
  private readonly pool = new AsciiWriter();
  private readonly indexed = new Records();
  private readonly hashed = new WordMap();
  private hashedTables = 0;
  private readonly shared = new Map<string, number>();

  constructor() {
    this.pool.append(' ');
  }

  /** Most layouts differ in an operand or two, so those of a family share the tables of the others. */
  tableFor({ signature, bitCount }: Phrase, family: number): number {
    if (signature === undefined) return this.addTable(bitCount);
    const name = signature + family;
    return this.shared.get(name) ?? this.shared.set(name, this.addTable(bitCount)).get(name)!;
  }

  addTable(bitCount: number): number {
    if (bitCount > MOST_INDEXED_BITS) return -++this.hashedTables;
    const table = this.indexed.length;
    this.indexed.extendTo(table + (1 << bitCount));
    return table;
  }

  /** 0 if nothing has been set. */
  get(table: number, key: number): number {
    return table > 0 ? this.indexed.values[table + key] : this.hashed.get(table, key, 0);
  }

  set(table: number, key: number, value: number): void {
    if (table > 0) this.indexed.values[table + key] = value;
    else this.hashed.set(table, key, 0, value);
  }

  /** Sets the place of the text, if there is room. */
  remember(table: number, key: number, text: string): void {
    const isFull = this.pool.length >= MOST_POOL_LENGTH || (table < 0 && this.hashed.count >= MOST_HASHED);
    if (!isFull && text.length <= MOST_LENGTH) this.set(table, key, this.add(text));
  }

  /** Gives its place. */
  add(text: string): number {
    const start = this.pool.length;
    this.pool.append(text);
    return (start << LENGTH_BITS) | text.length;
  }

  copy(place: number, text: AsciiWriter): void {
    text.copy(this.pool, place >> LENGTH_BITS, place & MOST_LENGTH);
  }
}
