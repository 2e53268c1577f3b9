import type { SourceFile, SourceLocation } from '@wavesmith/support';

/** A place in any of the files read, as one small integer: each file takes the next stretch of numbers. */
export type Position = number;

export class SourceMap {
  /** In the order first read. */
  readonly files: SourceFile[] = [];
  private readonly starts: Position[] = [];
  private nextStart = 0;

  /** Gives the position of the file's first character. */
  add(file: SourceFile): Position {
    const start = this.nextStart;
    this.files.push(file);
    this.starts.push(start);
    // The end of a file has a position too.
    this.nextStart += file.text.length + 1;
    return start;
  }

  startOf(file: SourceFile): Position {
    return this.starts[this.files.indexOf(file)];
  }

  locationOf(position: Position): SourceLocation {
    let [low, high] = [0, this.starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.starts[middle] <= position) low = middle;
      else high = middle - 1;
    }
    return this.files[low].at(position - this.starts[low]);
  }
}
