// The formatter changes only white space outside code blocks and comments, and never joins or breaks a line.
import { DiagnosticError, type SourceFile } from '@wavesmith/support';
import { locate, toDiagnostic } from '../../problem';
import { SourceMap } from '../../syntax/source-map';
import { indentLines } from './indentation';
import { type Line, readLines } from './lines';
import { findAlignedLines, respace } from './spacing';

/** It needs no other file. Text that is not made of tokens, or whose braces do not pair, is thrown as a DiagnosticError. */
export function format(file: SourceFile): string {
  const lines = linesOf(file);
  const widths = indentLines(lines);
  const aligned = findAlignedLines(lines);
  const ending = lines.at(0)?.ending === '\r\n' ? '\r\n' : '\n';
  let result = '';
  let isBlankPending = false;
  lines.forEach((line, index) => {
    if (!line.startsInside && line.text.trim() === '') return void (isBlankPending = result !== '');
    const text = formatLine(line, widths[index], aligned[index]);
    result += (isBlankPending ? ending : '') + (line.endsInside ? text + line.ending : text.trimEnd() + ending);
    isBlankPending = false;
  });
  return result;
}

function linesOf(file: SourceFile): Line[] {
  try {
    return readLines(file);
  } catch (caught) {
    const sources = new SourceMap();
    sources.add(file);
    throw new DiagnosticError([toDiagnostic('error', locate(caught, 0), sources)]);
  }
}

function formatLine(line: Line, width: number, isAligned: boolean): string {
  const { start, text, pieces, startsInside } = line;
  if (startsInside) return text;
  const spaced = isAligned || pieces.length === 0 ? text : text.slice(0, pieces[0].start - start) + respace(line);
  return ' '.repeat(width) + spaced.trimStart();
}
