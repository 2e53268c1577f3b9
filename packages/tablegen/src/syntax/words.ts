// The lexer's pattern for names and keywords. It reads bytes, which V8 does several times as fast as characters.
import type { CustomPatternMatcherReturn } from 'chevrotain';
import { codesOf } from '../byte-strings';
import type { Spellings } from './spellings';

export const WORD_CHARACTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_';

const IS_IN_WORD = new Uint8Array(256);
for (const code of codesOf(WORD_CHARACTERS)) IS_IN_WORD[code] = 1;

/** An ASCII text. The lexer is given the whole lines of it that start at the offset. */
export interface WordSource {
  readonly text: string;
  readonly bytes: Uint8Array;
  readonly offset: number;
  readonly spellings: Spellings;
}

let source: WordSource | undefined;
const match: CustomPatternMatcherReturn = Object.assign<[string], { payload: number }>([''], { payload: 0 });

/** Chevrotain passes nothing of the caller's to a pattern. */
export function readingWords<Result>(from: WordSource, scan: () => Result): Result {
  source = from;
  try {
    return scan();
  } finally {
    source = undefined;
  }
}

export function matchWord(_text: string, offset: number): CustomPatternMatcherReturn {
  const { text, bytes, spellings } = source!;
  const start = source!.offset + offset;
  let end = start + 1;
  while (end < bytes.length && IS_IN_WORD[bytes[end]] === 1) end++;
  const number = spellings.numberAt(text, bytes, start, end);
  match[0] = spellings.texts[number];
  match.payload = number;
  return match;
}
