import * as T from '../../syntax/tokens';
import { writtenIndentation } from './indentation';
import { type Line, type Piece, Role } from './lines';

/** A continuation that is indented further than this is taken to be aligned with something above it. */
const PLAIN_CONTINUATION = 4;

/** The lines whose inner spacing carries a layout: the rows of a table, and statements with aligned continuations. */
export function findAlignedLines(lines: readonly Line[]): boolean[] {
  const aligned = lines.map(() => false);
  const mark = (belongs: (line: Line) => boolean, showsLayout: (line: Line, first: Line) => boolean): void => {
    for (let start = 0, end = 1; start < lines.length; start = end++) {
      while (end < lines.length && belongs(lines[end])) end++;
      if (lines.slice(start, end).some((line) => showsLayout(line, lines[start]))) aligned.fill(true, start, end);
    }
  };
  mark(({ text }) => text.trim() !== '', hasPadding);
  mark(
    ({ pieces }) => pieces.length === 0 || (pieces[0].role !== Role.Start && pieces[0].role !== Role.ClosesBlock),
    (line, first) =>
      line.pieces.length > 0 &&
      !line.startsInside &&
      writtenIndentation(line) > writtenIndentation(first) + PLAIN_CONTINUATION,
  );
  return aligned;
}

function hasPadding({ start, text, pieces }: Line): boolean {
  return pieces.some(({ end }) => /^(?: [ \t]|\t)[ \t]*\S/.test(text.slice(end - start)));
}

/** The line from its first token on, with the gaps between tokens put right. */
export function respace({ start, text, pieces }: Line): string {
  let result = '';
  pieces.forEach((piece, index) => {
    const next = pieces.at(index + 1);
    const gap = text.slice(piece.end - start, next && next.start - start);
    result +=
      text.slice(piece.start - start, piece.end - start) +
      ((next && gap.trim() === '' ? gapBetween(piece, next) : undefined) ?? gap);
  });
  return result;
}

const TAKES_NO_SPACE_AFTER = [T.LeftParenthesis, T.LeftBracket, T.Less];
const TAKES_NO_SPACE_BEFORE = [T.RightParenthesis, T.RightBracket, T.Greater, T.Comma, T.Semicolon];

/** Gives undefined where either would do. */
function gapBetween(left: Piece, right: Piece): string | undefined {
  // Without a space these would read as the ends of a code block.
  if (
    (left.type === T.LeftBracket && right.type === T.LeftBrace) ||
    (left.type === T.RightBrace && right.type === T.RightBracket)
  )
    return undefined;
  if (TAKES_NO_SPACE_BEFORE.includes(right.type) || TAKES_NO_SPACE_AFTER.includes(left.type)) return '';
  if (left.role === Role.OpensBlock) return right.role === Role.ClosesBlock ? '' : ' ';
  const isSpaced = left.type === T.Comma || left.role === Role.Separator || right.role !== Role.Other;
  return isSpaced ? ' ' : undefined;
}
