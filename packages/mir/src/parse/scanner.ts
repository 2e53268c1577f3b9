import { fail, type SourceFile, type SourceLocation } from '@wavesmith/support';

const WORD = /[a-zA-Z_][-\w.$]*/y;
const INTEGER = /-?\d+/y;
const NAME = /[-\w.$]+|"[^"\n]*"/y;
const OFFSET = /[-+][ \t]*\d+/y;

/** Reads a function's body in place. It always rests on a token or a line end, past blanks and comments. */
export class Scanner {
  position = 0;
  /** Just past the last token that was taken. */
  private tokenEnd = 0;
  private readonly text: string;

  constructor(
    private readonly source: SourceFile,
    start: number,
    private readonly end: number,
  ) {
    this.text = source.text;
    this.moveTo(start);
  }

  get location(): SourceLocation {
    return this.source.at(this.position);
  }

  get atEnd(): boolean {
    return this.position >= this.end;
  }

  get atLineEnd(): boolean {
    return this.atEnd || this.text[this.position] === '\n';
  }

  /** The next character. */
  get next(): string {
    return this.text.charAt(this.position);
  }

  fail(message: string, offset = this.position): never {
    return fail(message, this.source.at(offset));
  }

  sees(token: string): boolean {
    return this.text.startsWith(token, this.position);
  }

  accept(token: string): boolean {
    if (!this.sees(token)) return false;
    this.moveTo(this.position + token.length);
    return true;
  }

  expect(token: string): void {
    if (!this.accept(token)) this.fail(`expected '${token}'`);
  }

  /** What a sticky pattern matches here, or the empty string. */
  peek(pattern: RegExp): string {
    pattern.lastIndex = this.position;
    return pattern.test(this.text) ? this.text.slice(this.position, pattern.lastIndex) : '';
  }

  take(pattern: RegExp): string {
    const token = this.peek(pattern);
    if (token !== '') this.moveTo(this.position + token.length);
    return token;
  }

  require(pattern: RegExp, what: string): string {
    return this.take(pattern) || this.fail(`expected ${what}`);
  }

  peekWord(): string {
    return this.peek(WORD);
  }

  word(what: string): string {
    return this.require(WORD, what);
  }

  acceptWord(word: string): boolean {
    return this.peekWord() === word && this.accept(word);
  }

  integer(): number {
    return Number(this.require(INTEGER, 'an integer'));
  }

  /** Bare or in quotes, which are kept. */
  name(): string {
    return this.require(NAME, 'a name');
  }

  /** An optional `+ 8` or `- 8`. */
  offset(): number {
    return Number(this.take(OFFSET).replace(/\s/g, ''));
  }

  skipLineEnds(): void {
    while (!this.atEnd && this.accept('\n'));
  }

  endLine(): void {
    if (!this.atLineEnd) this.fail('expected the end of the line');
    this.skipLineEnds();
  }

  /** The text from an offset to the end of the last token. */
  textFrom(start: number): string {
    return this.text.slice(start, this.tokenEnd);
  }

  /** Takes all up to one of the given characters, passing over brackets and strings, and gives its text. */
  takeUntil(stops: string): string {
    const start = this.position;
    let depth = 0;
    while (!this.atLineEnd && (depth > 0 || !stops.includes(this.next))) {
      const character = this.next;
      if (character === '"' || character === '`') {
        this.require(character === '"' ? NAME : /`[^`\n]*`/y, `a closing ${character}`);
        continue;
      }
      if (character === '(') depth++;
      else if (character === ')') depth--;
      this.moveTo(this.position + 1);
    }
    if (depth !== 0) this.fail('the parentheses do not match', start);
    return this.textFrom(start);
  }

  private moveTo(offset: number): void {
    const { text, end } = this;
    this.tokenEnd = offset;
    while (offset < end) {
      const character = text[offset];
      if (character === ' ' || character === '\t' || character === '\r') offset++;
      else if (character === ';') offset = this.find('\n', offset);
      else if (character === '/' && text[offset + 1] === '*') offset = this.find('*/', offset + 2) + 2;
      else break;
    }
    this.position = Math.min(offset, end);
  }

  private find(token: string, from: number): number {
    const index = this.text.indexOf(token, from);
    return index < 0 ? this.end : index;
  }
}
