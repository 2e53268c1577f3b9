// The lexer's patterns for names and keywords. They read bytes, which V8 does several times as fast as characters.
import type { CustomPatternMatcherReturn } from 'chevrotain';
import { codesOf } from '../byte-strings';
import { mix } from '../string-table';
import type { Position } from './source-map';
import type { Spellings } from './spellings';

export const DIGITS = '0123456789';
export const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_';

enum Role {
  None,
  Digit,
  Letter,
}

const ROLES = new Uint8Array(256);
for (const code of codesOf(DIGITS)) ROLES[code] = Role.Digit;
for (const code of codesOf(LETTERS)) ROLES[code] = Role.Letter;

/** An ASCII text. The lexer is given the whole lines of it that start at the offset. */
export interface WordSource {
  readonly text: string;
  /** They end in a zero. */
  readonly bytes: Uint8Array;
  readonly start: Position;
  readonly offset: number;
  readonly spellings: Spellings;
}

/** What is being scanned. Chevrotain passes nothing of the caller's to a pattern. */
export const scanned: { source: WordSource | undefined } = { source: undefined };

const match: CustomPatternMatcherReturn = Object.assign<[string], { payload: number }>([''], { payload: 0 });

/** Takes any first character. The payload is the number of the word's spelling. */
export function matchWord(_text: string, offset: number): CustomPatternMatcherReturn {
  const { text, bytes, spellings, offset: origin } = scanned.source!;
  const start = origin + offset;
  let hash = mix(0, bytes[start]);
  let end = start + 1;
  for (; ROLES[bytes[end]] !== Role.None; end++) hash = mix(hash, bytes[end]);
  const number = spellings.numberAt(text, bytes, start, end, hash);
  match[0] = spellings.texts[number];
  match.payload = number;
  return match;
}

export function matchDagName(text: string, offset: number): CustomPatternMatcherReturn | null {
  const { bytes, offset: origin } = scanned.source!;
  return ROLES[bytes[origin + offset + 1]] === Role.Letter ? matchWord(text, offset) : null;
}
