// The text of `-print-records`.
import type { World } from '../evaluation/world';
import { LIMITS } from '../limits';
import type { Lineage } from '../model/lineage';
import type { AnyRecord } from '../model/record';
import type { Field, Shape } from '../model/shape';
import type { Class } from '../model/templates';
import { Kind } from '../model/terms';
import { sortedByName } from '../name-order';
import { locate } from '../problem';
import type { DefTable } from '../store/def-table';
import { Form, formOf } from '../store/packed';
import { FieldWriter } from './field-writer';
import { sortedStrings } from './string-order';
import { TermWriter } from './terms';
import { type Chunks, inChunks, Phrase, RepeatedText } from './writer';

const [DEF, END_OF_FIELD, END_OF_RECORD] = ['def ', ';\n', '}\n'].map((text) => new Phrase(text));

export function* writeRecords(world: World): Chunks {
  const { defs } = world;
  const out = new TermWriter(defs.terms);
  const writer = new RecordWriter(out);
  out.text('------------- Classes -----------------\n');
  for (const given of sortedByName(world.classes, ({ name }) => name)) {
    out.text('class ');
    writer.write(given.body, given);
    if (out.isFull) yield out.flush();
  }
  out.text('------------- Defs -----------------\n');
  yield* inChunks(out, sortedStrings(defs.names), (index) => writer.writeDef(defs, index));
  yield out.flush();
}

export function recordText(record: AnyRecord): string {
  const out = new TermWriter(undefined, 256, LIMITS.stringBytes);
  new RecordWriter(out).write(record);
  return out.toString();
}

class RecordWriter {
  private readonly fields: FieldWriter;
  private readonly openings: RepeatedText<Lineage>;

  constructor(private readonly out: TermWriter) {
    this.openings = new RepeatedText(out, openingText);
    this.fields = new FieldWriter(out, {
      order: keywordFieldsFirst,
      labelOf: (field) => `  ${declarationText(field, field.name.text, false)}`,
      write(field, label, value) {
        if (formOf(value) === Form.Code) out.text(`  ${declarationText(field, field.name.text, true)}`);
        else out.phrase(label);
        out.packed(value);
        out.phrase(END_OF_FIELD);
      },
    });
  }

  write({ text, lineage, shape, values, position }: AnyRecord, template?: Class): void {
    try {
      this.out.text(text);
      if (template !== undefined) this.parameters(template);
      this.body(lineage, shape, this.out.store.packAll(values));
    } catch (problem) {
      throw locate(problem, position);
    }
  }

  writeDef(defs: DefTable, index: number): void {
    const row = defs.rowOf(index);
    try {
      this.out.phrase(DEF);
      this.out.defName(index);
      this.body(defs.lineageAt(row), defs.shapeAt(row), row);
    } catch (problem) {
      throw locate(problem, defs.positionAt(row));
    }
  }

  private body(lineage: Lineage, shape: Shape, row: number): void {
    this.openings.write(lineage);
    this.fields.write(shape, this.out.store.words.array, row);
    this.out.phrase(END_OF_RECORD);
  }

  private parameters({ parameters, defaults }: Class): void {
    parameters.forEach(({ variable: { type, detail: name }, hasKeyword }, index) => {
      const value = defaults[name.index]!;
      this.out.text(
        `${index === 0 ? '<' : ', '}${declarationText({ type, hasKeyword }, name.text, value.kind === Kind.Code)}`,
      );
      this.out.term(value);
    });
    if (parameters.length > 0) this.out.text('>');
  }
}

function declarationText(
  { type, hasKeyword }: Pick<Field, 'type' | 'hasKeyword'>,
  name: string,
  isCode: boolean,
): string {
  return `${hasKeyword ? 'field ' : ''}${isCode ? 'code' : type.name} ${name} = `;
}

function keywordFieldsFirst(shape: Shape): number[] {
  const slots: number[] = [];
  for (let slot = 0; slot < shape.size; slot++) if (shape.fieldAt(slot).hasKeyword) slots.push(slot);
  for (let slot = 0; slot < shape.size; slot++) if (!shape.fieldAt(slot).hasKeyword) slots.push(slot);
  return slots;
}

function openingText(lineage: Lineage): string {
  const names = lineage.ancestors().map(({ name }) => name);
  return names.length === 0 ? ' {\n' : ` {\t// ${names.join(' ')}\n`;
}
