import { didYouMean } from '@wavesmith/support';
import { EOF, type IToken, type TokenType } from 'chevrotain';
import { lengthOf, toByteString } from '../byte-strings';
import { LIMITS, checkLimit } from '../limits';
import { locate, Problem } from '../problem';
import { LeanParser } from './lean-parser';
import { makeToken } from './lexer';
import { OneTokenLookahead } from './lookahead';
import type { Position } from './source-map';
import type { TokenStream } from './token-stream';
import * as T from './tokens';

/** A mistake in the grammar, after which parsing goes on. */
export class SyntaxProblem extends Problem {}

function unexpected(token: IToken, expected: string): never {
  if (token.tokenType === T.Invalid) throw new SyntaxProblem(token.payload as string, token.startOffset);
  const found =
    token.tokenType === EOF ? 'the end of the file' : `'${toByteString(token.image.split('\n')[0].slice(0, 40))}'`;
  const hint = expected === 'a statement' ? didYouMean(token.image, T.KEYWORDS.keys()) : '';
  throw new SyntaxProblem(`expected ${expected}, but found ${found}${hint}`, token.startOffset);
}

const NO_TOKENS = [makeToken(EOF, '', 0)];

const NO_ITEMS: readonly never[] = [];

const STARTS_STATEMENT = [T.Class, T.Def, T.Defm, T.Defset, T.Deftype, T.Defvar, T.Foreach, T.Let, T.Multiclass];
const CONTINUES_AFTER_BRACE = [
  T.Semicolon,
  T.Comma,
  T.Equals,
  T.RightParenthesis,
  T.RightBracket,
  T.Greater,
  T.In,
  T.Else,
];

/** A Chevrotain parser that pulls tokens from a stream, one ahead, and recovers at the next item of a block. */
export class StreamParser extends LeanParser {
  protected problems: Problem[] = [];
  private stream: TokenStream | undefined = undefined;
  // Going on to the next token changes only a number. Storing the token would go through V8's write barrier.
  private run: readonly IToken[] = NO_TOKENS;
  private index = 0;
  private beforeRun = NO_TOKENS[0];
  private countBeforeRun = 0;
  private braceDepth = 0;
  private nesting = 0;

  constructor(validates: boolean) {
    super(T.VOCABULARY, {
      maxLookahead: 1,
      lookaheadStrategy: new OneTokenLookahead(),
      skipValidations: !validates,
    });
  }

  /** Runs `parse` on the stream, and adds the syntax errors to `problems`. */
  protected withStream(stream: TokenStream, problems: Problem[], parse: () => void): void {
    this.input = [];
    this.problems = problems;
    this.braceDepth = this.nesting = 0;
    this.stream = stream;
    try {
      this.run = stream.nextRun();
      parse();
    } catch (caught) {
      const problem = locate(caught, this.start);
      // The root file has the lowest positions.
      const isIncludeUnfinished = problem instanceof SyntaxProblem && this.isAt(EOF) && this.end > this.start;
      throw isIncludeUnfinished ? problem.note('the statement breaks off here', this.previous.startOffset) : problem;
    } finally {
      this.stream = undefined;
      this.run = NO_TOKENS;
      this.index = 0;
    }
  }

  protected get next(): IToken {
    return this.run[this.index];
  }

  private get previous(): IToken {
    return this.index > 0 ? this.run[this.index - 1] : this.beforeRun;
  }

  private get consumedCount(): number {
    return this.countBeforeRun + this.index;
  }

  /** Where the next token starts. */
  protected get start(): Position {
    return this.next.startOffset;
  }

  /** Where the last token ended. */
  protected get end(): Position {
    const { startOffset, image } = this.previous;
    return startOffset + lengthOf(image);
  }

  protected expect(what: string): never {
    return unexpected(this.next, what);
  }

  protected isAt(type: TokenType): boolean {
    return this.next.tokenType === type;
  }

  protected isAtEndOfValue(): boolean {
    return !this.RECORDING_PHASE && !continuesValue(this.next.tokenType);
  }

  /** It may miss an end, but never finds one that is not there. */
  protected isBeforeEndOfValue(): boolean {
    return this.index + 1 < this.run.length && !continuesValue(this.run[this.index + 1].tokenType);
  }

  /** Consumes a token whose type is known. */
  protected take(): IToken {
    const { next } = this;
    this.consumeToken();
    return next;
  }

  protected descend(): void {
    checkLimit(++this.nesting, LIMITS.nesting, 'levels of nesting', this.start);
  }

  protected ascend(): void {
    this.nesting--;
  }

  // The next four describe the grammar to Chevrotain while it records, and afterwards test the next token themselves.

  /** As OPTION, for a production that starts with one kind of token. */
  protected optional<Result>(occurrence: number, first: TokenType, production: () => Result): Result | undefined {
    if (this.RECORDING_PHASE) return this.option(occurrence, production);
    return this.isAt(first) ? production() : undefined;
  }

  /** As AT_LEAST_ONE_SEP, but it collects the items, and a comma may trail before `closer`. */
  protected commaSeparated<Item>(item: () => Item, closer?: TokenType): Item[] {
    if (this.RECORDING_PHASE) return (this.AT_LEAST_ONE_SEP({ SEP: T.Comma, DEF: item }), []);
    // Most lists are short, and an array that grows takes room for 17.
    const first = item();
    if (!this.passesComma(closer)) return [first];
    const second = item();
    if (!this.passesComma(closer)) return [first, second];
    const items = [first, second, item()];
    while (this.passesComma(closer)) items.push(item());
    return items;
  }

  /** As MANY_SEP and then the closer, but it collects the items. */
  protected closedList<Item>(item: () => Item, closer: TokenType, mayTrail = false): readonly Item[] {
    let items: readonly Item[] = NO_ITEMS;
    if (this.RECORDING_PHASE) this.OPTION9(this.commaSeparated.bind(this, item));
    else if (!this.isAt(closer)) items = this.commaSeparated(item, mayTrail ? closer : undefined);
    this.CONSUME(closer);
    return items;
  }

  /** Consumes a comma if there is one, and tells whether an item has to follow. */
  private passesComma(closer: TokenType | undefined): boolean {
    if (!this.isAt(T.Comma)) return false;
    this.consumeToken();
    return this.next.tokenType !== closer;
  }

  /** As MANY, but a mistake in one item is noted and the rest are still parsed. */
  protected manyUntil(closer: TokenType, item: () => void): void {
    if (this.RECORDING_PHASE) return this.MANY9(item);
    const { braceDepth, nesting, currRuleShortName } = this;
    while (!this.isAt(closer) && !this.isAt(EOF)) {
      const itemStart = this.consumedCount;
      try {
        item();
      } catch (problem) {
        if (!(problem instanceof SyntaxProblem) || this.isAt(EOF) || this.problems.length + 1 >= LIMITS.errors)
          throw problem;
        this.problems.push(problem);
        this.nesting = nesting;
        this.currRuleShortName = currRuleShortName;
        if (this.consumedCount === itemStart) this.consumeToken();
        while (!this.isAt(EOF) && !(this.braceDepth <= braceDepth && this.isBetweenItems(closer))) this.consumeToken();
        this.braceDepth = braceDepth;
      }
    }
  }

  private isBetweenItems(closer: TokenType): boolean {
    const [before, after] = [this.previous.tokenType, this.next.tokenType];
    if (after === closer || before === T.Semicolon || STARTS_STATEMENT.includes(after)) return true;
    return before === T.RightBrace && !CONTINUES_AFTER_BRACE.includes(after);
  }

  // These replace Chevrotain's reading of a token array.

  protected override LA(howMuch: number): IToken {
    return howMuch === 0 ? this.previous : this.next;
  }

  protected override LA_FAST(): IToken {
    return this.next;
  }

  protected consumeToken(): void {
    const { tokenType } = this.next;
    if (tokenType === T.LeftBrace) this.braceDepth++;
    else if (tokenType === T.RightBrace) this.braceDepth--;
    if (this.index + 1 < this.run.length) this.index++;
    else this.startNextRun();
  }

  private startNextRun(): void {
    this.beforeRun = this.next;
    this.countBeforeRun += this.run.length;
    this.run = this.stream!.nextRun();
    this.index = 0;
  }

  protected getLexerPosition(): number {
    return this.consumedCount;
  }
}

/** Whether the token could add to the value before it: as a suffix, as arguments, or as more of a string. */
function continuesValue(type: TokenType): boolean {
  return (
    type === T.Less ||
    type === T.Dot ||
    type === T.Paste ||
    type === T.LeftBracket ||
    type === T.LeftBrace ||
    type === T.StringLiteral
  );
}
