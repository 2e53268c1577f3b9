import type { Field, Shape } from '../model/shape';
import { NOT_PACKED, type Packed } from '../store/packed';
import { Phrase, type Writer } from './writer';

export interface FieldStyle {
  /** The slots, in the order of writing. */
  order(shape: Shape): readonly number[] | Int32Array;
  /** The ASCII text that usually comes before the field's value. */
  labelOf(field: Field): string;
  write(field: Field, label: Phrase, value: Packed): void;
}

/** The words of a line, which tell with what value a field was last written, and where. */
enum Line {
  Value,
  Start,
  Length,
  /** The field's number. */
  Field,
  Size,
}

/**
 * Writes the fields of record after record. Neighbours in the output share most values, so a field whose value
 * is the same as last time is copied from the buffer, and a run of such fields is one copy.
 */
export class FieldWriter {
  private readonly fields: Field[] = [];
  private readonly labels: Phrase[] = [];
  private readonly lines: number[] = [];
  private readonly linesOfFields = new Map<Field, number>();
  /** For each field in the order of writing, its slot and where its line starts. */
  private readonly layouts = new Map<Shape, number[]>();
  private generation = 0;

  constructor(
    private readonly out: Writer,
    private readonly style: FieldStyle,
  ) {}

  /** The values start at the row. */
  write(shape: Shape, values: Int32Array, row: number): void {
    const { out, lines } = this;
    if (out.generation !== this.generation) this.forget();
    const layout = this.layouts.get(shape) ?? this.layOut(shape);
    let runStart = 0;
    let runEnd = 0;
    let end = out.length;
    for (let index = 0; index < layout.length; index += 2) {
      const value = values[row + layout[index]];
      const line = layout[index + 1];
      const start = lines[line + Line.Start];
      lines[line + Line.Start] = end;
      if (lines[line + Line.Value] === value) {
        if (start !== runEnd) {
          if (runStart < runEnd) out.repeat(runStart, runEnd);
          runStart = start;
        }
        runEnd = start + lines[line + Line.Length];
        end += runEnd - start;
      } else {
        if (runStart < runEnd) out.repeat(runStart, runEnd);
        runStart = runEnd = 0;
        const field = lines[line + Line.Field];
        this.style.write(this.fields[field], this.labels[field], value);
        lines[line + Line.Value] = value;
        lines[line + Line.Length] = out.length - end;
        end = out.length;
      }
    }
    out.repeat(runStart, runEnd);
  }

  private forget(): void {
    for (let line = 0; line < this.lines.length; line += Line.Size) this.lines[line + Line.Value] = NOT_PACKED;
    this.generation = this.out.generation;
  }

  private layOut(shape: Shape): number[] {
    const layout: number[] = [];
    const slots = this.style.order(shape);
    for (let index = 0; index < slots.length; index++)
      layout.push(slots[index], this.lineOf(shape.fieldAt(slots[index])));
    this.layouts.set(shape, layout);
    return layout;
  }

  private lineOf(field: Field): number {
    let line = this.linesOfFields.get(field);
    if (line === undefined) {
      this.linesOfFields.set(field, (line = this.lines.length));
      this.lines.push(NOT_PACKED, 0, 0, this.fields.length);
      this.fields.push(field);
      this.labels.push(new Phrase(this.style.labelOf(field)));
    }
    return line;
  }
}
