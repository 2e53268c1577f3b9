// The text of `-dump-json`: one line, with the keys of every object in order of bytes.
import { flatMap, type SourceFile } from '@wavesmith/support';
import { codesOf, toByteString } from '../byte-strings';
import type { World } from '../evaluation/world';
import type { Lineage } from '../model/lineage';
import type { Shape } from '../model/shape';
import type { Class } from '../model/templates';
import { sortedByName } from '../name-order';
import { locate } from '../problem';
import type { DefTable } from '../store/def-table';
import type { Position } from '../syntax/source-map';
import { FieldWriter } from './field-writer';
import { JsonTermWriter, quote } from './json-terms';
import { RecentText } from './recent-text';
import { sortedStrings } from './string-order';
import { type Chunks, inChunks, Phrase, RepeatedText } from './writer';

const [INSTANCES_KEY, VERSION_KEY] = ['!instanceof', '!tablegen_json_version'];

const [COMMA, QUOTE, OPEN_OBJECT, CLOSE_OBJECT] = codesOf(',"{}');
const OPEN_ANONYMOUS = new Phrase(':{"!anonymous":true');
const OPEN_NAMED = new Phrase(':{"!anonymous":false');
const NAME_KEY = new Phrase('],"!name":');

export function* writeJson(world: World): Chunks {
  const out = new JsonTermWriter(world.defs);
  const writer = new DefWriter(out, world);
  const defs = sortedStrings(world.defs.names);
  const before = (key: string): number => countBefore(defs, world.defs, key);
  /** The place of the first def after the key. A def with the key's own name is left out. */
  const after = (key: string): number => before(`${key}\0`);

  yield* writer.writeAll(defs.subarray(0, before(INSTANCES_KEY)));
  writer.separate();
  yield* writeInstances(out, world, defs);
  yield* writer.writeAll(defs.subarray(after(INSTANCES_KEY), before(VERSION_KEY)));
  out.text(`,"${VERSION_KEY}":1`);
  yield* writer.writeAll(defs.subarray(after(VERSION_KEY)));
  out.text('}\n');
  yield out.flush();
}

/** The keys start with `!`, so the search ends soon. */
function countBefore(defs: Int32Array, { names }: DefTable, name: string): number {
  const index = defs.findIndex((def) => names.textOf(def) >= name);
  return index < 0 ? defs.length : index;
}

function* writeInstances(out: JsonTermWriter, world: World, defs: Int32Array): Chunks {
  const members = membersByClass(world, defs);
  out.text(`"${INSTANCES_KEY}":{`);
  for (const [place, { name, index }] of sortedByName(world.classes, ({ name }) => name).entries()) {
    out.text(`${place > 0 ? ',' : ''}"${name}":[`);
    writeNames(out, members[index]);
    out.text(']');
    if (out.isFull) yield out.flush();
  }
  out.text('}');
}

function membersByClass({ classes, defs: table }: World, defs: Int32Array): number[][] {
  const members = classes.map((): number[] => []);
  const ancestry = new Map<Lineage, Class[]>();
  for (const def of defs) {
    const lineage = table.lineageAt(table.rowOf(def));
    let ancestors = ancestry.get(lineage);
    if (ancestors === undefined) ancestry.set(lineage, (ancestors = lineage.ancestors()));
    for (let index = 0; index < ancestors.length; index++) members[ancestors[index].index].push(def);
  }
  return members;
}

function writeNames(out: JsonTermWriter, defs: readonly number[]): void {
  for (let index = 0; index < defs.length; index++) {
    if (index > 0) out.byte(COMMA);
    out.quotedName(defs[index]);
  }
}

class DefWriter {
  private readonly fields: FieldWriter;
  private readonly keywordFields: RepeatedText<Shape>;
  private readonly superclasses: RepeatedText<Lineage>;
  private readonly placeOpenings: RepeatedText<SourceFile>;
  private readonly places: RecentText;
  private separator = OPEN_OBJECT;

  constructor(
    private readonly out: JsonTermWriter,
    private readonly world: World,
  ) {
    this.fields = new FieldWriter(out, {
      order: fieldOrder(world.defs.shapes.items),
      labelOf: ({ name }) => `,"${name.text}":`,
      write(_field, label, value) {
        out.phrase(label);
        out.value(value);
      },
    });
    this.keywordFields = new RepeatedText(out, ({ fields }) => {
      const names = fields.filter(({ hasKeyword }) => hasKeyword).map(({ name }) => name.text);
      return `,"!fields":${quoteIdentifiers(names)},"!locs":[`;
    });
    this.superclasses = new RepeatedText(
      out,
      (lineage) => `,"!superclasses":${quoteIdentifiers(lineage.ancestors().map(({ name }) => name))}`,
    );
    this.places = new RecentText(out);
    this.placeOpenings = new RepeatedText(out, ({ name }) =>
      quote(toByteString(`${name.slice(name.lastIndexOf('/') + 1)}:`)).slice(0, -1),
    );
  }

  /** Starts the next entry of the outermost object. */
  separate(): void {
    this.out.byte(this.separator);
    this.separator = COMMA;
  }

  writeAll(defs: Int32Array): Chunks {
    return inChunks(this.out, defs, (def) => this.write(def));
  }

  private write(def: number): void {
    const { out } = this;
    const { defs } = this.world;
    const row = defs.rowOf(def);
    this.separate();
    out.quotedName(def);
    out.phrase(defs.isAnonymousAt(row) ? OPEN_ANONYMOUS : OPEN_NAMED);
    this.keywordFields.write(defs.shapeAt(row));
    this.place(defs.positionAt(row));
    for (const position of defs.listedInstantiationsAt(row)) {
      out.byte(COMMA);
      this.place(position);
    }
    out.phrase(NAME_KEY);
    out.quotedName(def);
    try {
      this.superclasses.write(defs.lineageAt(row));
      this.fields.write(defs.shapeAt(row), defs.terms.words.array, row);
    } catch (problem) {
      throw locate(problem, defs.positionAt(row));
    }
    out.byte(CLOSE_OBJECT);
  }

  private place(position: Position): void {
    if (this.places.repeats(position)) return;
    const start = this.out.length;
    const { file, offset } = this.world.sources.locationOf(position);
    this.placeOpenings.write(file);
    this.out.integer(file.position(offset).line);
    this.out.byte(QUOTE);
    this.places.remember(position, start);
  }
}

/** Sorts the fields of any of the shapes by name. All are sorted once, since numbers compare faster than names. */
function fieldOrder(shapes: readonly Shape[]): (shape: Shape) => Int32Array {
  const sorted = sortedByName([...new Set(flatMap(shapes, ({ fields }) => fields))], ({ name }) => name.text);
  const ranks = new Map(sorted.map((field, rank) => [field, rank]));
  const slotsByRank = new Int32Array(sorted.length);
  return (shape) => {
    const ranked = new Int32Array(shape.size);
    for (let slot = 0; slot < shape.size; slot++) slotsByRank[(ranked[slot] = ranks.get(shape.fieldAt(slot))!)] = slot;
    return ranked.sort().map((rank) => slotsByRank[rank]);
  };
}

function quoteIdentifiers(names: readonly string[]): string {
  return names.length === 0 ? '[]' : `["${names.join('","')}"]`;
}
