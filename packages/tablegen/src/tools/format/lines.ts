// Cuts a file into lines of tokens, with all branches of its conditionals, and finds the part that each token plays.
import type { SourceFile } from '@wavesmith/support';
import type { IToken, TokenType } from 'chevrotain';
import { raise } from '../../problem';
import { FileScanner } from '../../syntax/file-scanner';
import { lineEnd } from '../../syntax/preprocessor';
import * as T from '../../syntax/tokens';

export enum Role {
  Other,
  /** The first token of a statement or of an item in a body. */
  Start,
  /** The first token of a statement that is the body of another, with no braces. */
  NestedStart,
  OpensBlock,
  ClosesBlock,
  /** The `=` of a declaration or `let`, or the `:` before the parents. */
  Separator,
}

export interface Piece {
  readonly type: TokenType;
  readonly start: number;
  readonly end: number;
  readonly role: Role;
}

export interface Line {
  readonly start: number;
  /** Without its line ending. */
  readonly text: string;
  readonly ending: string;
  /** The tokens that start on it. */
  readonly pieces: readonly Piece[];
  /** Whether it starts or ends inside a code block or a comment, where white space is content. */
  readonly startsInside: boolean;
  readonly endsInside: boolean;
}

export function readLines(file: SourceFile): Line[] {
  const pieces = assignRoles(scan(file), file.text);
  const verbatim = findMultilineSpans(pieces, file.text);
  const lines: Line[] = [];
  let [pieceIndex, spanIndex] = [0, 0];
  const isInside = (offset: number): boolean => {
    while (spanIndex < verbatim.length && verbatim[spanIndex].end <= offset) spanIndex++;
    return spanIndex < verbatim.length && verbatim[spanIndex].start < offset;
  };
  for (let start = 0; start < file.text.length;) {
    const newline = lineEnd(file.text, start);
    const end = file.text[newline - 1] === '\r' && newline > start ? newline - 1 : newline;
    const first = pieceIndex;
    while (pieceIndex < pieces.length && pieces[pieceIndex].start < end) pieceIndex++;
    const [text, ending] = [file.text.slice(start, end), file.text.slice(end, newline + 1)];
    lines.push({
      start,
      text,
      ending,
      pieces: pieces.slice(first, pieceIndex),
      startsInside: isInside(start),
      endsInside: isInside(end),
    });
    start = newline + 1;
  }
  return lines;
}

function scan(file: SourceFile): IToken[] {
  const scanner = new FileScanner(file, 0, undefined);
  const runs: IToken[][] = [];
  for (let run = scanner.nextRun(); run !== undefined; run = scanner.nextRun()) runs.push(run);
  const tokens = runs.flat();
  const invalid = tokens.find(({ tokenType }) => tokenType === T.Invalid);
  return invalid === undefined ? tokens : raise(invalid.payload as string, invalid.startOffset);
}

const OPENERS = [T.LeftBrace, T.LeftBracket, T.LeftParenthesis, T.Less];
const CLOSERS = [T.RightBrace, T.RightBracket, T.RightParenthesis, T.Greater];
const BEFORE_BODY = [T.In, T.Then, T.Else];
const HAS_BODY = [T.Class, T.Def, T.Defset, T.Multiclass];

function assignRoles(tokens: readonly IToken[], text: string): Piece[] {
  // With an #else, both branches may open the same block.
  const mustBalance = !/^\s*#else/m.test(text);
  const blocks: number[] = [];
  let bracketDepth = 0;
  let pending: Role | undefined = Role.Start;
  let keyword: TokenType | undefined;

  const roleOf = (type: TokenType, position: number, previous: TokenType | undefined): Role => {
    const starting = pending;
    pending = undefined;
    if (bracketDepth === 0 && type === T.RightBrace) {
      if (blocks.pop() === undefined && mustBalance) raise("this '}' closes nothing", position);
      pending = Role.Start;
      return Role.ClosesBlock;
    }
    if (bracketDepth === 0 && type === T.LeftBrace && (starting === Role.NestedStart || HAS_BODY.includes(keyword!))) {
      blocks.push(position);
      pending = Role.Start;
      return Role.OpensBlock;
    }
    if (starting !== undefined) keyword = type;
    if (OPENERS.includes(type)) bracketDepth++;
    else if (CLOSERS.includes(type)) bracketDepth = Math.max(0, bracketDepth - 1);
    else if (type === T.Semicolon) [pending, bracketDepth] = [Role.Start, 0];
    else if (previous === T.Include && keyword === T.Include) pending = Role.Start;
    else if (BEFORE_BODY.includes(type)) pending = Role.NestedStart;
    return starting ?? (bracketDepth === 0 && (type === T.Equals || type === T.Colon) ? Role.Separator : Role.Other);
  };

  const pieces = tokens.map(({ tokenType: type, startOffset: start, image }, index) => ({
    type,
    start,
    end: start + image.length,
    role: roleOf(type, start, tokens[index - 1]?.tokenType),
  }));
  return blocks.length > 0 && mustBalance ? raise("this '{' is never closed", blocks.at(-1)) : pieces;
}

/** The code blocks and block comments, in order. */
function findMultilineSpans(pieces: readonly Piece[], text: string): { start: number; end: number }[] {
  const spans: { start: number; end: number }[] = [];
  let offset = 0;
  const findComments = (until: number): void => {
    for (; offset < until; offset++) {
      if (text[offset] !== '/') continue;
      const end = T.blockCommentEnd(text, offset);
      if (end !== undefined) spans.push({ start: offset, end });
      offset = (end ?? lineEnd(text, offset)) - 1;
    }
  };
  for (const piece of pieces) {
    findComments(piece.start);
    if (piece.type === T.CodeLiteral) spans.push(piece);
    offset = piece.end;
  }
  findComments(text.length);
  return spans;
}
