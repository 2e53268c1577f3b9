// The text of `-print-records`.
import type { World } from '../evaluation/world';
import { LIMITS } from '../limits';
import type { Lineage } from '../model/lineage';
import type { RecordTerm } from '../model/record';
import type { Field } from '../model/shape';
import type { Class } from '../model/templates';
import { Kind, type Term } from '../model/terms';
import { sortedByName } from '../name-order';
import { locate } from '../problem';
import { FieldWriter } from './field-writer';
import { TermWriter } from './terms';
import { type Chunks, Phrase, RepeatedText } from './writer';

const [DEF, END_OF_FIELD, END_OF_RECORD] = ['def ', ';\n', '}\n'].map((text) => new Phrase(text));

export function* writeRecords(world: World): Chunks {
  const out = new TermWriter();
  out.defNames = world.defNames;
  const writer = new RecordWriter(out);
  out.text('------------- Classes -----------------\n');
  for (const given of sortedByName(world.classes, ({ name }) => name)) {
    out.text('class ');
    writer.write(given.body, given);
    if (out.isFull) yield out.flush();
  }
  out.text('------------- Defs -----------------\n');
  for (const def of world.defsByName()) {
    out.phrase(DEF);
    writer.write(def);
    if (out.isFull) yield out.flush();
  }
  yield out.flush();
}

export function recordText(record: RecordTerm): string {
  const out = new TermWriter(256, LIMITS.stringBytes);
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
      labelOf: (field) => `  ${declarationText(field, field.name.text, field.unsetValue)}`,
      write(field, label, value) {
        if (value.kind === Kind.Code) out.text(`  ${declarationText(field, field.name.text, value)}`);
        else out.phrase(label);
        out.term(value);
        out.phrase(END_OF_FIELD);
      },
    });
  }

  write(record: RecordTerm, template?: Class): void {
    try {
      this.out.recordName(record);
      if (template !== undefined) this.parameters(template);
      this.openings.write(record.lineage);
      this.fields.write(record);
      this.out.phrase(END_OF_RECORD);
    } catch (problem) {
      throw locate(problem, record.position);
    }
  }

  private parameters({ parameters, defaults }: Class): void {
    parameters.forEach(({ variable: { type, detail: name }, hasKeyword }, index) => {
      const value = defaults[name.index]!;
      this.out.text(`${index === 0 ? '<' : ', '}${declarationText({ type, hasKeyword }, name.text, value)}`);
      this.out.term(value);
    });
    if (parameters.length > 0) this.out.text('>');
  }
}

function declarationText({ type, hasKeyword }: Pick<Field, 'type' | 'hasKeyword'>, name: string, value: Term): string {
  return `${hasKeyword ? 'field ' : ''}${value.kind === Kind.Code ? 'code' : type.name} ${name} = `;
}

function keywordFieldsFirst(fields: Field[]): Field[] {
  return [...fields.filter(({ hasKeyword }) => hasKeyword), ...fields.filter(({ hasKeyword }) => !hasKeyword)];
}

function openingText(lineage: Lineage): string {
  const names = lineage.ancestors().map(({ name }) => name);
  return names.length === 0 ? ' {\n' : ` {\t// ${names.join(' ')}\n`;
}
