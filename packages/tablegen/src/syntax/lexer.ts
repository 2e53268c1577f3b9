import { type ILexingResult, type IToken, Lexer, type TokenType } from 'chevrotain';
import type { Position } from './source-map';
import { Spellings } from './spellings';
import { KEYWORDS, SCANNED } from './tokens';
import { scanned, type WordSource } from './words';

/** By the numbers of their spellings. */
const KEYWORD_TYPES = [...KEYWORDS.values()];

export function createSpellings(): Spellings {
  return new Spellings(KEYWORDS.keys());
}

/** The one place where a token is made, so that the parser meets one kind of object. */
export function makeToken(tokenType: TokenType, image: string, startOffset: Position): IToken {
  return { image, startOffset, tokenTypeIdx: tokenType.tokenTypeIdx!, tokenType, payload: undefined };
}

/**
 * It stops at the first text that it cannot read. To give finished tokens in one pass, it replaces two hooks that are
 * private to Chevrotain, so the version is pinned.
 */
export class WindowLexer extends Lexer {
  /** Validation costs start-up time, so only tests ask for it. */
  constructor(validates: boolean) {
    super(SCANNED, {
      positionTracking: 'onlyOffset',
      recoveryEnabled: false,
      ensureOptimizations: validates,
      skipValidations: !validates,
    });
    Object.assign(this, { createTokenInstance, handlePayload });
  }

  /** From the source's offset to the end. Tokens have positions, and an error has an offset in that window. */
  scan(source: WordSource, end: number): ILexingResult {
    scanned.source = source;
    try {
      return this.tokenize(source.text.slice(source.offset, end));
    } finally {
      scanned.source = undefined;
    }
  }
}

function createTokenInstance(image: string, offset: number, _index: number, type: TokenType): IToken {
  const source = scanned.source!;
  return makeToken(type, image, source.start + source.offset + offset);
}

function handlePayload(token: IToken, spelling: number | null): void {
  if (spelling === null) return;
  token.payload = spelling;
  if (spelling >= KEYWORD_TYPES.length) return;
  token.tokenType = KEYWORD_TYPES[spelling];
  token.tokenTypeIdx = token.tokenType.tokenTypeIdx!;
}
