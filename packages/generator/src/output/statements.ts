import { CodeBlockWriter, printStructure, type StatementStructures } from 'ts-morph';
import type { Statement } from '../emitter';

const STYLE = { indentNumberOfSpaces: 2, useSingleQuote: true };

/** Stands for bulk text in a structure given to `printAround`. */
export const HOLE = '__hole__';

export function printStatement(statement: Statement): string {
  if (typeof statement === 'string') return statement;
  if (typeof statement === 'object') return printStructure(statement, STYLE);
  const writer = new CodeBlockWriter(STYLE);
  statement(writer);
  return writer.toString().trimEnd();
}

/** ts-morph's writer looks at every character, so it prints only the frame of a table, and the bulk is put in after. */
export function printAround(frame: StatementStructures, bulk: string): string {
  const text = printStatement(frame);
  const at = text.lastIndexOf(HOLE);
  return text.slice(0, at) + bulk + text.slice(at + HOLE.length);
}
