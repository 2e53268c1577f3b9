/** A named text, with the line table that diagnostics need built only when one is printed. */
export class SourceFile {
  /** Every line ends in `\n` or `\r\n`. A lone `\r` has become `\n`, or a comment would run to the end of the file. */
  readonly text: string;
  private lineStarts: number[] | undefined = undefined;

  constructor(
    readonly name: string,
    text: string,
  ) {
    this.text = text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text;
  }

  at(offset: number): SourceLocation {
    return { file: this, offset };
  }

  /** The line and column of an offset, both counted from 1. */
  position(offset: number): { line: number; column: number } {
    const starts = (this.lineStarts ??= findLineStarts(this.text));
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - starts[low] + 1 };
  }

  /** The line that holds an offset, without its line ending. */
  lineAt(offset: number): string {
    const start = offset - this.position(offset).column + 1;
    const end = this.text.indexOf('\n', start);
    return this.text.slice(start, end < 0 ? undefined : end).replace(/\r$/, '');
  }
}

export interface SourceLocation {
  readonly file: SourceFile;
  readonly offset: number;
}

/** Reads UTF-8, dropping a byte-order mark. CRLF stays: every scanner takes `\r` as white space. */
export function decodeSource(name: string, bytes: Uint8Array): SourceFile {
  return new SourceFile(name, new TextDecoder().decode(bytes));
}

function findLineStarts(text: string): number[] {
  const starts = [0];
  for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) starts.push(end + 1);
  return starts;
}
