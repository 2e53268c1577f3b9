import type { RecordTerm } from '../model/record';
import type { Field, Shape } from '../model/shape';
import type { Term } from '../model/terms';
import { Phrase, type Writer } from './writer';

/** Where a field was last written, and with what value. */
interface Line {
  readonly field: Field;
  readonly label: Phrase;
  value: Term | undefined;
  generation: number;
  start: number;
  end: number;
}

export interface FieldStyle {
  order(fields: Field[]): Field[];
  /** The ASCII text that usually comes before the field's value. */
  labelOf(field: Field): string;
  write(field: Field, label: Phrase, value: Term): void;
}

interface Layout {
  readonly slots: readonly number[];
  readonly lines: readonly Line[];
}

/**
 * Writes the fields of record after record. Neighbours in the output share most values, so a field whose value
 * is the same object as last time is copied from the buffer, and a run of such fields is one copy.
 */
export class FieldWriter {
  private readonly lines = new Map<Field, Line>();
  private readonly layouts = new Map<Shape, Layout>();

  constructor(
    private readonly out: Writer,
    private readonly style: FieldStyle,
  ) {}

  write({ shape, values }: RecordTerm): void {
    const { out } = this;
    const { generation } = out;
    const { slots, lines } = this.layouts.get(shape) ?? this.layOut(shape);
    let runStart = 0;
    let runEnd = 0;
    for (let index = 0; index < lines.length; index++) {
      const line = lines[index];
      const value = values[slots[index]];
      const start = out.length + runEnd - runStart;
      if (line.value === value && line.generation === generation) {
        if (line.start !== runEnd) {
          out.repeat(runStart, runEnd);
          runStart = line.start;
        }
        runEnd = line.end;
      } else {
        out.repeat(runStart, runEnd);
        runStart = runEnd = 0;
        this.style.write(line.field, line.label, value);
        line.value = value;
        line.generation = generation;
      }
      line.start = start;
      line.end = out.length + runEnd - runStart;
    }
    out.repeat(runStart, runEnd);
  }

  private layOut(shape: Shape): Layout {
    const fields = this.style.order(shape.fields);
    const layout = {
      slots: fields.map(({ name }) => shape.slotOf(name)),
      lines: fields.map((field) => this.lineOf(field)),
    };
    this.layouts.set(shape, layout);
    return layout;
  }

  private lineOf(field: Field): Line {
    let line = this.lines.get(field);
    if (line === undefined) {
      const label = new Phrase(this.style.labelOf(field));
      this.lines.set(field, (line = { field, label, value: undefined, generation: -1, start: 0, end: 0 }));
    }
    return line;
  }
}
