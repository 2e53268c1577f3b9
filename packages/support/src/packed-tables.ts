// Tables kept as strings. A string literal loads ten times faster than the same rows as arrays, and each of these
// readers decodes only what is asked for, so start-up does not grow with a table. `pack…` writes what `Packed…` reads.

/** Digits hold five bits. Both ranges are printable ASCII that needs no escape. */
const RADIX = 32;
const LAST_DIGIT = '0'.charCodeAt(0);
const INNER_DIGIT = '^'.charCodeAt(0);
/** The digits of a slot run from `0` to `q`, without the backslash and the `]` after it. */
const SLOT_BITS = 6;
const SLOT_RADIX = 1 << SLOT_BITS;
const BACKSLASH = '\\'.charCodeAt(0);

/** Text that is written a character at a time. */
class Digits {
  length = 0;
  private codes = new Uint8Array(256);

  /** Takes any safe integer. The first digit holds the sign and four bits, so a small number takes one character. */
  number(value: number): void {
    let digit = (Math.abs(value) % 16) * 2 + Number(value < 0);
    for (let rest = Math.floor(Math.abs(value) / 16); rest > 0; rest = Math.floor(rest / RADIX)) {
      this.add(INNER_DIGIT + digit);
      digit = rest % RADIX;
    }
    this.add(LAST_DIGIT + digit);
  }

  /** Numbers of one width can each be found by their index. */
  slot(value: number, width: number): void {
    for (let shift = SLOT_BITS * (width - 1); shift >= 0; shift -= SLOT_BITS) {
      const code = LAST_DIGIT + ((value >> shift) & (SLOT_RADIX - 1));
      this.add(code < BACKSLASH ? code : code + 2);
    }
  }

  toString(): string {
    return new TextDecoder().decode(this.codes.subarray(0, this.length));
  }

  private add(code: number): void {
    if (this.length === this.codes.length) {
      const old = this.codes;
      (this.codes = new Uint8Array(old.length * 4)).set(old);
    }
    this.codes[this.length++] = code;
  }
}

function readNumbers(text: string, start: number, end: number): number[] {
  const numbers: number[] = [];
  for (let position = start; position < end;) {
    const first = text.charCodeAt(position++);
    let digit = first < INNER_DIGIT ? first - LAST_DIGIT : first - INNER_DIGIT;
    const isNegative = (digit & 1) !== 0;
    let magnitude = digit >> 1;
    for (let code = first, weight = 16; code >= INNER_DIGIT;) {
      code = text.charCodeAt(position++);
      digit = code < INNER_DIGIT ? code - LAST_DIGIT : code - INNER_DIGIT;
      magnitude += digit * weight;
      // A weight past the last digit would overflow, and V8 would then do all this in doubles.
      if (code >= INNER_DIGIT) weight *= RADIX;
    }
    numbers.push(isNegative ? -magnitude : magnitude);
  }
  return numbers;
}

function readSlot(text: string, index: number): number {
  const width = text.charCodeAt(0) - LAST_DIGIT;
  let value = 0;
  for (let position = 1 + index * width, end = position + width; position < end; position++) {
    const code = text.charCodeAt(position);
    value = value * SLOT_RADIX + (code < BACKSLASH ? code : code - 2) - LAST_DIGIT;
  }
  return value;
}

/** The width of a slot; in slots the count, where each piece starts and the last ends, and any more; then the pieces. */
function indexed(body: string, ends: readonly number[], furtherSlots: readonly number[] = []): string {
  const slotCount = ends.length + 2 + furtherSlots.length;
  let width = 1;
  while (SLOT_RADIX ** width <= 1 + slotCount * width + body.length) width++;
  const start = 1 + slotCount * width;
  const slots = new Digits();
  slots.slot(ends.length, width);
  slots.slot(start, width);
  for (const end of ends) slots.slot(start + end, width);
  for (const value of furtherSlots) slots.slot(value, width);
  return `${width}${slots.toString()}${body}`;
}

export function packRows(rows: readonly (readonly number[])[]): string {
  const body = new Digits();
  const ends = rows.map((row) => {
    for (const value of row) body.number(value);
    return body.length;
  });
  return indexed(body.toString(), ends);
}

/** Lists of integers, of any lengths. */
export class PackedRows {
  readonly count: number;

  constructor(private readonly text: string) {
    this.count = readSlot(text, 0);
  }

  /** Decodes afresh: keep what you make of it. */
  get(index: number): number[] {
    return readNumbers(this.text, readSlot(this.text, index + 1), readSlot(this.text, index + 2));
  }
}

export function packStrings(strings: readonly string[]): string {
  const keys = strings.map((string) => string.toLowerCase());
  const order = [...keys.keys()].sort((a, b) => (keys[a] === keys[b] ? a - b : keys[a] < keys[b] ? -1 : 1));
  let end = 0;
  const ends = strings.map(({ length }) => (end += length));
  return indexed(strings.join(''), ends, order);
}

/** Strings by index, and indices by string. */
export class PackedStrings {
  readonly count: number;
  private decoded: (string | undefined)[] | undefined;
  private readonly found = new Map<string, number>();

  constructor(private readonly text: string) {
    this.count = readSlot(text, 0);
  }

  get(index: number): string {
    const decoded = (this.decoded ??= new Array(this.count));
    return (decoded[index] ??= this.text.slice(readSlot(this.text, index + 1), readSlot(this.text, index + 2)));
  }

  /** The first index that has the string. */
  find(string: string): number | undefined {
    let index = this.found.get(string);
    if (index === undefined) {
      index = this.findInAnyCase(string).find((candidate) => this.get(candidate) === string);
      if (index !== undefined) this.found.set(string, index);
    }
    return index;
  }

  /** All indices that have the string, in upper or lower case. */
  findInAnyCase(string: string): number[] {
    const key = string.toLowerCase();
    let low = 0;
    for (let high = this.count; low < high;) {
      const middle = (low + high) >> 1;
      if (this.get(this.indexOfRank(middle)).toLowerCase() < key) low = middle + 1;
      else high = middle;
    }
    const indices: number[] = [];
    for (; low < this.count && this.get(this.indexOfRank(low)).toLowerCase() === key; low++) {
      indices.push(this.indexOfRank(low));
    }
    return indices;
  }

  *[Symbol.iterator](): Iterator<string> {
    for (let index = 0; index < this.count; index++) yield this.get(index);
  }

  private indexOfRank(rank: number): number {
    return readSlot(this.text, this.count + 2 + rank);
  }
}

/** The count, then each run of equal values as the value and its length. */
export function packColumn(values: ArrayLike<number>): string {
  const text = new Digits();
  text.number(values.length);
  for (let start = 0, end = 0; start < values.length; start = end) {
    while (end < values.length && values[end] === values[start]) end++;
    text.number(values[start]);
    text.number(end - start);
  }
  return text.toString();
}

/** One integer for each index. The first `get` decodes all of them, and the rest cost an array access. */
export class PackedColumn {
  private values: Int32Array | Float64Array | undefined = undefined;

  constructor(private readonly text: string) {}

  get(index: number): number {
    return (this.values ?? this.decode())[index];
  }

  private decode(): Int32Array | Float64Array {
    const runs = readNumbers(this.text, 0, this.text.length);
    const values = runs.every((number) => number === (number | 0))
      ? new Int32Array(runs[0])
      : new Float64Array(runs[0]);
    for (let run = 1, start = 0; run < runs.length; start += runs[run + 1], run += 2) {
      if (runs[run + 1] === 1) values[start] = runs[run];
      else if (runs[run] !== 0) values.fill(runs[run], start, start + runs[run + 1]);
    }
    return (this.values = values);
  }
}
