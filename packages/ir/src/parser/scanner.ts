import { fail, type SourceFile } from '@wavesmith/support';

/** Punctuation has its character's code. */
export enum Token {
  End,
  Word,
  /** `name:`, `7:` or `"name":`. */
  Label,
  Local,
  Global,
  Comdat,
  /** `!name` or `!7`. */
  Metadata,
  /** `#7` or `#dbg_value`. */
  Hash,
  /** `^7`. */
  Summary,
  String,
  Integer,
  /** Decimal with a point, or hexadecimal. */
  Float,
  Bang = 33,
  OpenParenthesis = 40,
  CloseParenthesis = 41,
  Star = 42,
  Comma = 44,
  Colon = 58,
  Less = 60,
  Equals = 61,
  Greater = 62,
  OpenBracket = 91,
  CloseBracket = 93,
  OpenBrace = 123,
  Bar = 124,
  CloseBrace = 125,
}

enum Character {
  Space = 32,
  Quote = 34,
  Plus = 43,
  Minus = 45,
  Slash = 47,
  Zero = 48,
  Nine = 57,
  Semicolon = 59,
}

function tableOf(entries: Iterable<readonly [string, number]>): Uint8Array {
  const table = new Uint8Array(128);
  for (const [characters, value] of entries) for (const character of characters) table[character.charCodeAt(0)] = value;
  return table;
}

const IS_NAME_PART = tableOf([['abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-$._\\', 1]]);
const IS_PUNCTUATION = tableOf([['()*,:<=>[]{|}', 1]]);
const SIGILS = tableOf(
  Object.entries({
    '%': Token.Local,
    '@': Token.Global,
    $: Token.Comdat,
    '!': Token.Metadata,
    '#': Token.Hash,
    '^': Token.Summary,
  }),
);
const FLOAT = /[-+]?\d+\.\d*(?:[eE][-+]?\d+)?|0x[KLMHR]?[\dA-Fa-f]+/y;
const BRACE_STRING_OR_COMMENT = /[{}";]/g;
const DEEPEST_NESTING = 256;

/** Recently seen words by hash, so that a keyword costs no allocation and compares by identity. */
const words = new Array<string>(4096).fill('');

/** A cursor over IR text that holds one token and allocates nothing for keywords, numbers and punctuation. */
export class Scanner {
  token = Token.End;
  start = 0;
  end = 0;
  /** The text of a `Word`, and the empty string for any other token. */
  word = '';
  /**
   * The value of an `Integer`, rounded beyond 53 bits. For a name or label: its number, or -1 if it is not one.
   * It starts as no number at all. Otherwise the first large one makes V8 box all that are read from here.
   */
  number: number = undefined!;
  private readonly text: string;
  private depth = 0;

  constructor(readonly source: SourceFile) {
    this.text = source.text;
  }

  /** Starts afresh at the token that follows an offset. */
  restart(offset: number): void {
    this.depth = 0;
    this.seek(offset);
  }

  seek(offset: number): void {
    this.end = offset;
    this.next();
  }

  next(): void {
    const { text } = this;
    const start = (this.start = this.skipBlanks(this.end));
    this.word = '';
    this.end = start + 1;
    if (start >= text.length) {
      this.token = Token.End;
      this.end = start;
      return;
    }
    const code = text.charCodeAt(start);
    if (code >= 128) this.fail('unexpected character');
    if (IS_PUNCTUATION[code]) this.token = code;
    else if (SIGILS[code]) this.scanName(SIGILS[code]);
    else if (code === Character.Quote) this.scanString();
    else if (isDigit(code) || code === Character.Minus || code === Character.Plus) this.scanNumber(code);
    else if (IS_NAME_PART[code]) this.scanWord();
    else this.fail('unexpected character');
  }

  /** The current token as written. */
  get spelling(): string {
    return this.text.slice(this.start, this.end);
  }

  /** A name, label or string without its sigil, colon or quotes, and with its escapes still in it. */
  get content(): string {
    const start = this.token === Token.Label || this.token === Token.String ? this.start : this.start + 1;
    const end = this.token === Token.Label ? this.end - 1 : this.end;
    const quotes = this.text.charCodeAt(start) === Character.Quote ? 1 : 0;
    return this.text.slice(start + quotes, end - quotes);
  }

  at(token: Token): boolean {
    return this.token === token;
  }

  accept(token: Token): boolean {
    if (this.token !== token) return false;
    this.next();
    return true;
  }

  acceptWord(word: string): boolean {
    if (this.word !== word) return false;
    this.next();
    return true;
  }

  expect(punctuation: Token): void {
    if (!this.accept(punctuation)) this.expected(`'${String.fromCharCode(punctuation)}'`);
  }

  expectWord(word: string): void {
    if (!this.acceptWord(word)) this.expected(`'${word}'`);
  }

  takeWord(): string {
    const { word } = this;
    this.next();
    return word;
  }

  takeCount(limit = Number.MAX_SAFE_INTEGER): number {
    const { number } = this;
    if (this.token !== Token.Integer || number < 0) this.expected('a non-negative integer');
    if (number > limit) this.fail(`this number is too large: the limit is ${limit}`);
    this.next();
    return number;
  }

  /** The items between commas, up to and including a closing bracket. */
  listUntil<Item>(close: Token, parseItem: () => Item): Item[] {
    const items: Item[] = [];
    if (this.accept(close)) return items;
    do items.push(parseItem());
    while (this.accept(Token.Comma));
    this.expect(close);
    return items;
  }

  /** Runs a parser that may come back here, and refuses input that would exhaust the stack. */
  nested<Result>(parse: () => Result): Result {
    if (++this.depth > DEEPEST_NESTING) this.fail(`nesting is deeper than the limit of ${DEEPEST_NESTING}`);
    const result = parse();
    this.depth--;
    return result;
  }

  /** Passes over `(…)` and gives the text inside. */
  skipParentheses(): string {
    const open = this.start;
    if (this.token !== Token.OpenParenthesis) this.expected("'('");
    for (let depth = 1; depth > 0;) {
      this.next();
      if (this.at(Token.OpenParenthesis)) depth++;
      else if (this.at(Token.CloseParenthesis)) depth--;
      else if (this.at(Token.End)) this.fail("this '(' is never closed", open);
    }
    const inside = this.text.slice(open + 1, this.start);
    this.next();
    return inside;
  }

  /** Passes over `{…}` without making tokens of it, and gives the offset of the closing brace. */
  skipBraces(): number {
    const { text } = this;
    let position = this.end;
    for (let depth = 1; depth > 0;) {
      BRACE_STRING_OR_COMMENT.lastIndex = position;
      if (!BRACE_STRING_OR_COMMENT.test(text)) this.fail("this '{' is never closed");
      position = BRACE_STRING_OR_COMMENT.lastIndex;
      const code = text.charCodeAt(position - 1);
      if (code === Character.Quote) position = this.endOfString(position - 1);
      else if (code === Character.Semicolon) position = this.endOfLine(position);
      else depth += code === Token.OpenBrace ? 1 : -1;
    }
    this.seek(position);
    return position - 1;
  }

  expected(what: string): never {
    const found = this.token === Token.End ? 'the end of the file' : `'${this.spelling.slice(0, 40).split('\n')[0]}'`;
    return this.fail(`expected ${what}, found ${found}`);
  }

  fail(message: string, offset = this.start): never {
    return fail(message, this.source.at(offset));
  }

  private skipBlanks(position: number): number {
    const { text } = this;
    while (position < text.length) {
      const code = text.charCodeAt(position);
      if (code <= Character.Space) position++;
      else if (code === Character.Semicolon) position = this.endOfLine(position);
      else if (code === Character.Slash && text.startsWith('/*', position)) position = this.endOfComment(position);
      else break;
    }
    return position;
  }

  private endOfLine(position: number): number {
    return this.text.indexOf('\n', position) + 1 || this.text.length;
  }

  private endOfComment(start: number): number {
    const close = this.text.indexOf('*/', start + 2);
    return close < 0 ? this.fail('this comment is never closed', start) : close + 2;
  }

  private endOfString(quote: number): number {
    return this.text.indexOf('"', quote + 1) + 1 || this.fail('this string is never closed', quote);
  }

  /** Gives 0 past the end: reading there with `charCodeAt` would slow every later call down. */
  private codeAt(position: number): number {
    return position < this.text.length ? this.text.charCodeAt(position) : 0;
  }

  /** Moves `end` over a name that starts at a position, and sets `number`. */
  private scanNameParts(start: number): void {
    let position = start;
    let number = 0;
    let code = this.codeAt(position);
    for (; isDigit(code); code = this.codeAt(++position)) number = number * 10 + (code - Character.Zero);
    const digitsEnd = position;
    while (isNamePart(code)) code = this.codeAt(++position);
    this.number = position === digitsEnd && position > start ? number : -1;
    this.end = position;
  }

  private scanName(token: Token): void {
    const first = this.start + 1;
    this.token = token;
    this.scanNameParts(first);
    if (this.end > first) return;
    if (token === Token.Metadata) this.token = Token.Bang;
    else if (this.codeAt(first) === Character.Quote) this.end = this.endOfString(first);
    else this.fail('expected a name after this sign');
  }

  private scanString(): void {
    this.end = this.endOfString(this.start);
    this.number = -1;
    if (!this.acceptColon()) this.token = Token.String;
  }

  private scanNumber(first: number): void {
    const hasSign = !isDigit(first);
    this.scanNameParts(hasSign ? this.start + 1 : this.start);
    if (this.acceptColon()) return;
    if (this.number >= 0) {
      if (first === Character.Minus) this.number = 0 - this.number;
      this.token = Token.Integer;
      return;
    }
    FLOAT.lastIndex = this.start;
    if (!FLOAT.test(this.text)) this.fail('malformed number');
    this.end = FLOAT.lastIndex;
    this.token = Token.Float;
  }

  private scanWord(): void {
    const { text, start } = this;
    let position = start;
    let hash = 0;
    for (let code = text.charCodeAt(start); isNamePart(code); code = this.codeAt(++position)) {
      hash = (Math.imul(hash, 31) + code) | 0;
    }
    this.end = position;
    this.number = -1;
    if (this.acceptColon()) return;
    const slot = (hash ^ (hash >>> 12)) & (words.length - 1);
    if (!isAt(text, start, position, words[slot])) words[slot] = internalize(text.slice(start, position));
    this.word = words[slot];
    this.token = Token.Word;
  }

  private acceptColon(): boolean {
    if (this.codeAt(this.end) !== Token.Colon) return false;
    this.end++;
    this.token = Token.Label;
    return true;
  }
}

function isDigit(code: number): boolean {
  return code >= Character.Zero && code <= Character.Nine;
}

function isNamePart(code: number): boolean {
  return code < 128 && IS_NAME_PART[code] !== 0;
}

function isAt(text: string, start: number, end: number, word: string): boolean {
  if (word.length !== end - start) return false;
  for (let index = 0; index < word.length; index++) {
    if (word.charCodeAt(index) !== text.charCodeAt(start + index)) return false;
  }
  return true;
}

/** A property key is the engine's one shared copy of a string, and does not keep the source text alive. */
function internalize(word: string): string {
  return Object.keys({ [word]: true })[0];
}
