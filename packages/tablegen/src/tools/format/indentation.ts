import * as T from '../../syntax/tokens';
import { type Line, Role } from './lines';

const STEP = 2;
const TAB_WIDTH = 8;

interface Block {
  /** Where its statement starts, before and after formatting. */
  readonly written: number;
  readonly outer: number;
  /** A `let` or `defset` may hold hundreds of lines, and its author may have chosen not to indent them. */
  readonly mayBeFlush: boolean;
  inner: number | undefined;
}

export function writtenIndentation({ text }: Line): number {
  let width = 0;
  for (const character of /^[ \t]*/.exec(text)![0]) width += character === ' ' ? 1 : TAB_WIDTH - (width % TAB_WIDTH);
  return width;
}

/**
 * How far to indent each line. Statements follow their blocks. A line that continues a statement moves with the
 * statement's first line, so whatever it was aligned to stays aligned.
 */
export function indentLines(lines: readonly Line[]): number[] {
  const blocks: Block[] = [];
  const widths = lines.map(() => 0);
  let statement = { written: 0, width: 0, mayBeFlush: false };
  let shift = 0;
  let comments: number[] = [];

  const blockWidth = (written: number): number => {
    const block = blocks.at(-1);
    if (block === undefined) return 0;
    return (block.inner ??= block.outer + (block.mayBeFlush && written <= block.written ? 0 : STEP));
  };

  const placeComments = (next: Role | undefined, width: number): void => {
    for (const index of comments) {
      const written = writtenIndentation(lines[index]);
      if (continuesTrailingComment(lines, index))
        widths[index] = Math.max(0, written + widths[index - 1] - writtenIndentation(lines[index - 1]));
      else
        widths[index] =
          next === Role.Start ? width : next === Role.ClosesBlock ? blockWidth(written) : Math.max(0, written + shift);
    }
    comments = [];
  };

  lines.forEach((line, index) => {
    const written = writtenIndentation(line);
    const first = line.pieces.at(0);
    if (line.startsInside || (first === undefined && line.endsInside)) widths[index] = written;
    else if (first === undefined) {
      if (line.text.trimStart().startsWith('/')) comments.push(index);
    } else {
      if (first.role === Role.Start) widths[index] = blockWidth(written);
      else if (first.role === Role.ClosesBlock) widths[index] = blocks.at(-1)?.outer ?? 0;
      else widths[index] = first.role === Role.OpensBlock ? statement.width : Math.max(0, written + shift);
      placeComments(first.role, widths[index]);
    }
    for (const piece of line.pieces) {
      if (piece.role === Role.OpensBlock)
        blocks.push({
          written: statement.written,
          outer: statement.width,
          mayBeFlush: statement.mayBeFlush,
          inner: undefined,
        });
      else if (piece.role === Role.ClosesBlock) blocks.pop();
      else if (piece.role === Role.Start || piece.role === Role.NestedStart) {
        const mayBeFlush = piece.type === T.Let || piece.type === T.Defset;
        statement = { written, width: widths[index], mayBeFlush };
        if (!line.startsInside) shift = widths[index] - written;
      }
    }
  });
  placeComments(Role.Start, 0);
  return widths;
}

/** Whether the comment stands under one that follows code on an earlier line. */
function continuesTrailingComment(lines: readonly Line[], index: number): boolean {
  const column = lines[index].text.search(/\S/);
  for (let above = index - 1; above >= 0 && lines[above].text.startsWith('//', column); above--) {
    if (lines[above].pieces.length > 0) return true;
  }
  return false;
}
