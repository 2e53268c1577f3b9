import type { SourceFile } from '@wavesmith/support';
import type { ILexingResult, IToken, TokenType } from 'chevrotain';
import { toByteString } from '../byte-strings';
import { createSpellings, makeToken, WindowLexer } from './lexer';
import { lineEnd, Preprocessor } from './preprocessor';
import type { Position } from './source-map';
import * as T from './tokens';
import type { WordSource } from './words';

let lexer: WindowLexer | undefined;

/** About how many characters are scanned at once. Tokens that are parsed soon are never copied by the garbage collector. */
const WINDOW = 1 << 14;

/**
 * The tokens of one file, a run at a time. A run ends with its window, or where the lexer stops, at a directive or at invalid text.
 * A directive is obeyed only when the next run is asked for, since a file included before it may define macros.
 */
export class FileScanner implements WordSource {
  private readonly preprocessor: Preprocessor;
  /** The file's text in ASCII. */
  readonly text: string;
  readonly bytes: Uint8Array;
  offset = 0;
  private readonly isNarrowed: boolean;
  private isStopped = false;
  private lastTokenEnd: number | undefined = undefined;

  constructor(
    readonly file: SourceFile,
    readonly start: Position,
    /** Without macros, directives are passed over and every branch is read. */
    macros: Set<string> | undefined,
    readonly spellings = createSpellings(),
  ) {
    this.preprocessor = new Preprocessor(file.text, start, macros);
    const { length } = file.text;
    this.bytes = new Uint8Array(length + 1);
    const content = this.bytes.subarray(0, length);
    this.isNarrowed = new TextEncoder().encodeInto(file.text, content).read < length;
    this.text = this.isNarrowed ? narrowed(file.text, content) : file.text;
  }

  /** The tokens' offsets are positions. Gives undefined at the end of the file. */
  nextRun(): IToken[] | undefined {
    if (this.offset >= this.file.text.length) return void this.preprocessor.finish();
    if (!this.isStopped) return this.scan();
    this.isStopped = false;
    if (this.preprocessor.isDirectiveAt(this.offset) && this.isAtLineStart()) {
      this.offset = this.preprocessor.run(this.offset);
      return [];
    }
    return [this.file.text[this.offset] === '#' ? this.take(T.Paste, this.offset + 1) : this.takeInvalid()];
  }

  /** A stop inside a window may only mean that it cuts a comment or code block, so the whole text has the last word. */
  private scan(): IToken[] {
    const { text } = this;
    let end = lineEnd(text, this.offset + WINDOW);
    let { tokens, errors } = this.tokenize(end);
    if (errors.at(0)?.offset === 0) ({ tokens, errors } = this.tokenize((end = text.length)));
    const last = tokens.at(-1);
    if (last !== undefined) this.lastTokenEnd = last.startOffset - this.start + last.image.length;
    if (this.isNarrowed) this.restoreWideLiterals(tokens);
    this.isStopped = errors.length > 0 && end === text.length;
    this.offset = errors.length > 0 ? this.offset + errors[0].offset : end;
    return tokens;
  }

  private tokenize(end: number): ILexingResult {
    return (lexer ??= new WindowLexer(false)).scan(this, end);
  }

  private restoreWideLiterals(tokens: readonly IToken[]): void {
    for (const token of tokens) {
      if (token.tokenType !== T.StringLiteral && token.tokenType !== T.CodeLiteral) continue;
      const start = token.startOffset - this.start;
      if (token.image.includes(STAND_IN)) token.image = this.file.text.slice(start, start + token.image.length);
    }
  }

  private isAtLineStart(): boolean {
    return this.lastTokenEnd === undefined || lineEnd(this.file.text, this.lastTokenEnd) < this.offset;
  }

  private takeInvalid(): IToken {
    const [message, end] = explainInvalidText(this.file.text, this.offset);
    return Object.assign(this.take(T.Invalid, end), { payload: message });
  }

  private take(type: TokenType, end: number): IToken {
    const token = makeToken(type, this.file.text.slice(this.offset, end), this.start + this.offset);
    this.offset = this.lastTokenEnd = end;
    return token;
  }
}

const STAND_IN = '\x7f';

/**
 * After one wide character, as in a comment, V8 keeps a file at two bytes a character, and so every string that is cut
 * or pasted from it. This copy has a stand-in for each, and the same offsets. It is also put in the bytes.
 */
function narrowed(text: string, bytes: Uint8Array): string {
  new TextEncoder().encodeInto(text.replace(/[\u0080-\uffff]/g, STAND_IN), bytes);
  return new TextDecoder().decode(bytes);
}

/** What is wrong at the offset, and where to go on. */
function explainInvalidText(text: string, offset: number): [message: string, end: number] {
  if (text.startsWith('/*', offset)) return ["this comment has no closing '*/'", text.length];
  if (text.startsWith('[{', offset)) return ["this code block has no closing '}]'", text.length];
  const character = String.fromCodePoint(text.codePointAt(offset)!);
  if (character === '"') {
    const line = text.slice(offset, lineEnd(text, offset));
    const closed = /^"(?:[^"\\]|\\.)*"/.exec(line);
    if (closed === null) return ['this string does not end on its line', offset + line.length];
    return [`invalid escape in a string; the escapes are \\\\ \\" \\' \\n and \\t`, offset + closed[0].length];
  }
  if (character === '$') return ["expected a name after '$'", offset + 1];
  if (character === '!') return ["expected an operator's name after '!'", offset + 1];
  const shown = character < ' ' ? JSON.stringify(character).slice(1, -1) : toByteString(character);
  return [`unexpected character '${shown}'`, offset + character.length];
}
