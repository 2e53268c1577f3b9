// The text of `-dump-json`: one line, with the keys of every object in order of bytes.
import { toByteString } from '../byte-strings';
import type { World } from '../evaluation/world';
import { instantiationsOf, StepKind } from '../model/history';
import type { Lineage } from '../model/lineage';
import type { RecordTerm } from '../model/record';
import type { Shape } from '../model/shape';
import type { Class } from '../model/templates';
import { sortedByName } from '../name-order';
import { locate } from '../problem';
import type { Position } from '../syntax/source-map';
import { FieldWriter } from './field-writer';
import { JsonTermWriter, quote } from './json-terms';
import { RepeatedText, type Sink } from './writer';

const INDEX_KEYS = ['!instanceof', '!tablegen_json_version'];

export function writeJson(world: World, sink: Sink): void {
  new JsonWriter(world, sink).write();
}

class JsonWriter {
  private readonly out = new JsonTermWriter();
  private readonly fields = new FieldWriter(this.out, {
    order: (fields) => sortedByName(fields, ({ name }) => name.text),
    labelOf: ({ name }) => `,"${name.text}":`,
    write: (_field, label, value) => {
      this.out.copy(label, 0, label.length);
      this.out.value(value);
    },
  });
  private readonly keywordFields = new RepeatedText<Shape>(
    this.out,
    ({ fields }) =>
      `,"!fields":${quoteAll(fields.filter(({ hasKeyword }) => hasKeyword).map(({ name }) => name.text))},"!locs":[`,
  );
  private readonly superclasses = new RepeatedText<Lineage>(
    this.out,
    (lineage) => `,"!superclasses":${quoteAll(lineage.ancestors().map(({ name }) => name))}`,
  );
  private readonly places = new RepeatedText<Position>(this.out, (position) => {
    const { file, offset } = this.world.sources.locationOf(position);
    return quote(toByteString(`${file.name.slice(file.name.lastIndexOf('/') + 1)}:${file.position(offset).line}`));
  });

  constructor(
    private readonly world: World,
    private readonly sink: Sink,
  ) {}

  write(): void {
    const { out } = this;
    out.defNames = this.world.defNames;
    const defs = Array.from(this.world.defNames.sorted(), (index) => this.world.defs[index]);
    const keys = [...INDEX_KEYS];
    let separator = '{';
    const writeKey = (key: string): void => {
      out.text(separator);
      out.string(key);
      out.text(':');
      separator = ',';
    };
    const writeIndexEntry = (key: string): void => {
      writeKey(key);
      if (key === INDEX_KEYS[0]) this.instances(defs);
      else out.text('1');
    };
    for (const def of defs) {
      while (keys.length > 0 && keys[0] <= def.text) writeIndexEntry(keys.shift()!);
      if (INDEX_KEYS.includes(def.text)) continue;
      writeKey(def.text);
      this.def(def);
      out.flushIfFull(this.sink);
    }
    keys.forEach(writeIndexEntry);
    out.text('}\n');
    out.flush(this.sink);
  }

  private instances(defs: readonly RecordTerm[]): void {
    const { out } = this;
    const members = new Map<Class, RecordTerm[]>(
      sortedByName(this.world.classes, ({ name }) => name).map((given) => [given, []]),
    );
    const listsByLineage = new Map<Lineage, RecordTerm[][]>();
    for (const def of defs) {
      let lists = listsByLineage.get(def.lineage);
      if (lists === undefined)
        listsByLineage.set(def.lineage, (lists = def.lineage.ancestors().map((given) => members.get(given)!)));
      for (const list of lists) list.push(def);
    }
    out.text('{');
    [...members].forEach(([{ name }, list], classIndex) => {
      out.text(`${classIndex > 0 ? ',' : ''}"${name}":[`);
      for (let index = 0; index < list.length; index++) {
        if (index > 0) out.text(',');
        out.quotedName(list[index]);
      }
      out.text(']');
      out.flushIfFull(this.sink);
    });
    out.text('}');
  }

  private def(def: RecordTerm): void {
    const { out } = this;
    out.text(def.isAnonymous ? '{"!anonymous":true' : '{"!anonymous":false');
    this.keywordFields.write(def.shape);
    this.places.write(def.position);
    for (const { kind, position } of instantiationsOf(def)) {
      if (kind === StepKind.InstantiateUnlisted) continue;
      out.text(',');
      this.places.write(position);
    }
    out.text('],"!name":');
    out.quotedName(def);
    try {
      this.superclasses.write(def.lineage);
      this.fields.write(def);
    } catch (problem) {
      throw locate(problem, def.position);
    }
    out.text('}');
  }
}

function quoteAll(texts: readonly string[]): string {
  return `[${texts.map(quote).join(',')}]`;
}
