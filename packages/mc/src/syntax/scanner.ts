import { fail, type SourceFile, type SourceLocation } from '@wavesmith/support';
import { Char, extendHash, hexDigit, isBlank, isDigit, isNameCharacter } from './characters';
import type { Integer } from './integer';
import { readNumber } from './numbers';
import { type SymbolScope, UNBOUND_SYMBOLS } from './scope';

/** A punctuation mark is a token of its own, numbered as its character. Operators such as `<<` are two tokens. */
export enum Token {
  /** The end of the statement: a line ending, a separator, a comment or the end of the file. */
  End,
  Name,
  Integer,
  Real,
  String,
  /** A malformed number, an unclosed string or comment, or a character that assembly does not use. */
  Invalid,
  Exclamation = 33,
  Percent = 37,
  Ampersand = 38,
  LeftParen = 40,
  RightParen = 41,
  Star = 42,
  Plus = 43,
  Comma = 44,
  Minus = 45,
  Slash = 47,
  Colon = 58,
  Less = 60,
  Equal = 61,
  Greater = 62,
  At = 64,
  LeftBracket = 91,
  RightBracket = 93,
  Caret = 94,
  LeftBrace = 123,
  Pipe = 124,
  RightBrace = 125,
  Tilde = 126,
}

/** What differs between targets. `//`, block comments, and `#` where a statement would start, are always comments. */
export interface Punctuation {
  /** The character that opens a comment. */
  readonly comment: string;
  /** The character that ends a statement, as a line ending does. */
  readonly separator: string;
}

/** So many decimal or hexadecimal digits are always exact as a number. */
const EXACT_DIGITS = 13;

/**
 * A cursor over assembly text, whose fields describe the current token. It allocates nothing unless asked for text.
 * It stays at `Token.End` until `nextStatement`, so no parser can run into the next line.
 */
export class Scanner {
  token = Token.End;
  start = 0;
  end = 0;
  /** Of an Integer (rounded beyond 53 bits: see `integer`) or a Real. */
  value = 0;
  /** Of a Name: see `NameTable`. */
  hash = 0;
  readonly text: string;
  private wideValue: bigint | undefined = undefined;
  private readonly comment: number;
  private readonly separator: number;

  /** Starts at the first token of the first statement. */
  constructor(
    readonly file: SourceFile,
    { comment, separator }: Punctuation,
    readonly scope: SymbolScope = UNBOUND_SYMBOLS,
  ) {
    this.text = file.text;
    this.comment = comment.charCodeAt(0);
    this.separator = separator.charCodeAt(0);
    this.startStatement(0);
  }

  get location(): SourceLocation {
    return this.file.at(this.start);
  }

  /** The token as it is written. */
  get spelling(): string {
    return this.text.slice(this.start, this.end);
  }

  /** The exact value of an Integer. */
  get integer(): Integer {
    return this.wideValue ?? this.value;
  }

  get atEndOfFile(): boolean {
    return this.start >= this.text.length;
  }

  next(): void {
    if (this.token !== Token.End) this.seek(this.end);
  }

  /** Skips what is left of this statement. */
  nextStatement(): void {
    while (this.token !== Token.End) this.seek(this.end);
    this.startStatement(this.end);
  }

  startStatement(offset: number): void {
    this.seek(offset);
    if ((this.token as number) === Char.Hash) this.endAtLineEnding();
  }

  /** Reads the token at or after an offset. To backtrack, keep `start` and seek to it. */
  seek(offset: number): void {
    const { text } = this;
    let code = this.codeAt(offset);
    while (isBlank(code)) code = this.codeAt(++offset);
    this.start = offset;
    this.end = offset + 1;
    if (isNameCharacter(code)) {
      if (isDigit(code) || (code === Char.Dot && isDigit(this.codeAt(offset + 1)))) this.scanNumber();
      else this.scanName();
    } else if (code === Char.LineFeed || code === this.separator) this.token = Token.End;
    else if (code === this.comment) this.endAtLineEnding();
    else if (code === Char.Slash) this.scanSlash();
    else if (code === Char.Quote) this.scanString();
    else if (code === Char.Apostrophe) this.scanCharacter();
    else this.token = code > Char.Space && code < 127 ? code : Token.Invalid;
    if (this.end > text.length) this.start = this.end = text.length;
  }

  /** The first character after this token and any blanks, as a code: a cheap look ahead for punctuation. */
  peek(): Token | number {
    let offset = this.end;
    while (isBlank(this.codeAt(offset))) offset++;
    return this.codeAt(offset);
  }

  /** The end of the file reads as a line ending. */
  codeAt(offset: number): number {
    return offset < this.text.length ? this.text.charCodeAt(offset) : Char.LineFeed;
  }

  /** Unlike a comparison with `token`, this does not make TypeScript assume that the token stays the same. */
  at(token: Token): boolean {
    return this.token === token;
  }

  atName(name: string): boolean {
    return this.token === Token.Name && this.end - this.start === name.length && this.text.startsWith(name, this.start);
  }

  accept(token: Token): boolean {
    if (this.token !== token) return false;
    this.next();
    return true;
  }

  acceptName(name: string): boolean {
    return this.atName(name) && this.accept(Token.Name);
  }

  /** For a punctuation mark or `Token.End`. */
  expect(token: Token): void {
    if (this.accept(token)) return;
    this.failExpected(token === Token.End ? 'the end of the statement' : `'${String.fromCharCode(token)}'`);
  }

  expectName(what = 'a name'): string {
    if (this.token !== Token.Name) this.failExpected(what);
    const name = this.spelling;
    this.next();
    return name;
  }

  failExpected(what: string): never {
    return this.fail(this.token === Token.Invalid ? describeInvalid(this.spelling) : `expected ${what}`);
  }

  fail(message: string, offset = this.start): never {
    return fail(message, this.file.at(offset));
  }

  private scanName(): void {
    let offset = this.start;
    let hash = 0;
    for (let code = this.codeAt(offset); isNameCharacter(code); code = this.codeAt(++offset)) {
      hash = extendHash(hash, code);
    }
    this.token = Token.Name;
    this.end = offset;
    this.hash = hash;
  }

  private scanNumber(): void {
    const startsWithZero = this.codeAt(this.start) === Char.Zero;
    const radix = startsWithZero && this.codeAt(this.start + 1) === Char.LowerX ? 16 : 10;
    const first = radix === 16 ? this.start + 2 : this.start;
    let offset = first;
    let value = 0;
    for (let digit; (digit = hexDigit(this.codeAt(offset))) >= 0 && digit < radix; offset++) {
      value = value * radix + digit;
    }
    const digits = offset - first;
    const isOctal = startsWithZero && radix === 10 && digits > 1;
    if (digits === 0 || digits > EXACT_DIGITS || isOctal || isNameCharacter(this.codeAt(offset))) {
      return this.scanUnusualNumber();
    }
    this.setInteger(value, offset);
  }

  private scanUnusualNumber(): void {
    const { end, isReal, value } = readNumber(this.text, this.start);
    this.setInteger(value ?? 0, end);
    if (value === undefined) this.token = Token.Invalid;
    else if (isReal) this.token = Token.Real;
  }

  private setInteger(value: Integer, end: number): void {
    this.token = Token.Integer;
    this.end = end;
    this.value = Number(value);
    this.wideValue = typeof value === 'bigint' ? value : undefined;
  }

  private scanSlash(): void {
    const second = this.codeAt(this.end);
    if (second === Char.Slash) return this.endAtLineEnding();
    this.token = Token.Slash;
    if (second !== Char.Star) return;
    let offset = this.start;
    while (this.text.startsWith('/*', offset)) {
      const close = this.text.indexOf('*/', offset + 2);
      if (close < 0) {
        this.token = Token.Invalid;
        this.start = offset;
        this.end = this.text.length;
        return;
      }
      for (offset = close + 2; isBlank(this.codeAt(offset));) offset++;
    }
    this.seek(offset);
  }

  private scanString(): void {
    let offset = this.end;
    for (let code; (code = this.codeAt(offset)) !== Char.Quote && code !== Char.LineFeed; offset++) {
      if (code === Char.Backslash && this.codeAt(offset + 1) !== Char.LineFeed) offset++;
    }
    const isClosed = this.codeAt(offset) === Char.Quote;
    this.token = isClosed ? Token.String : Token.Invalid;
    this.end = isClosed ? offset + 1 : offset;
  }

  private scanCharacter(): void {
    const [whole, escape, character] = /^'(\\?)([ -~])'/.exec(this.text.slice(this.start, this.start + 4)) ?? [];
    this.token = Token.Invalid;
    if (whole === undefined) return;
    const code = (escape && ESCAPED_CHARACTERS.get(character)) || character.charCodeAt(0);
    this.setInteger(code, this.start + whole.length);
  }

  private endAtLineEnding(): void {
    this.token = Token.End;
    this.end = this.text.indexOf('\n', this.start) + 1 || this.text.length;
  }
}

export const ESCAPED_CHARACTERS: ReadonlyMap<string, number> = new Map([
  ['b', 8],
  ['t', 9],
  ['n', 10],
  ['f', 12],
  ['r', 13],
]);

function describeInvalid(spelling: string): string {
  if (/^\d/.test(spelling)) return 'this number is malformed, or needs more than 64 bits';
  if (spelling.startsWith('"')) return 'this string is not closed';
  return spelling.startsWith('/*') ? 'this comment is not closed' : 'unexpected character';
}
