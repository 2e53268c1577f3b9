// The public view of the evaluator's records. Views and plain values are made on demand.
import type { SourceFile } from '@wavesmith/support';
import { toByteString } from '../byte-strings';
import { diagnosisOf } from '../compile/program';
import type { World } from '../evaluation/world';
import type { Lineage } from '../model/lineage';
import type { Name } from '../model/names';
import type { DefTerm } from '../model/def';
import type { DagTerm } from '../model/terms';
import { writeJson } from '../print/json';
import { writeRecords } from '../print/records';
import { DefView } from './def';
import type { Dag, Def, Format, Records } from './types';

export class RecordsView implements Records {
  readonly dags = new Map<DagTerm, Dag>();
  private views: (Def | undefined)[] | undefined;
  private allDefs: readonly Def[] | undefined;
  /** Callers ask for the same few names over and over, with constant strings that a Map finds at once. */
  private readonly names = new Map<string, Name | null>();
  private readonly defsByClass = new Map<string, readonly Def[]>();
  private readonly superclasses = new Map<Lineage, ReadonlySet<string>>();

  constructor(readonly world: World) {}

  get defs(): readonly Def[] {
    return (this.allDefs ??= this.world.defs.all().map((record) => this.viewOf(record)));
  }

  get files(): readonly SourceFile[] {
    return this.world.sources.files;
  }

  def(name: string): Def | undefined {
    const record = this.world.defs.find(toByteString(name));
    return record && this.viewOf(record);
  }

  hasClass(className: string): boolean {
    return this.nameOf(className)?.class !== undefined;
  }

  derivedFrom(className: string): readonly Def[] {
    let defs = this.defsByClass.get(className);
    if (defs === undefined) {
      const type = this.nameOf(className)?.class?.type;
      const records =
        type === undefined ? [] : this.world.defs.ofType(type).sort((left, right) => left.index - right.index);
      this.defsByClass.set(className, (defs = records.map((record) => this.viewOf(record))));
    }
    return defs;
  }

  print(format: Format, write: (chunk: Uint8Array) => void): void {
    for (const chunk of this.chunks(format)) write(chunk);
  }

  *chunks(format: Format): Iterable<Uint8Array> {
    try {
      yield* format === 'json' ? writeJson(this.world) : writeRecords(this.world);
    } catch (caught) {
      throw diagnosisOf(this.world, caught);
    }
  }

  nameOf(text: string): Name | undefined {
    let name = this.names.get(text);
    if (name === undefined) this.names.set(text, (name = this.world.findName(toByteString(text)) ?? null));
    return name ?? undefined;
  }

  viewOf(record: DefTerm): Def {
    if (record.index < 0) return new DefView(record, this);
    this.views ??= new Array<Def | undefined>(this.world.defs.size);
    return (this.views[record.index] ??= new DefView(record, this));
  }

  superclassesOf(lineage: Lineage): ReadonlySet<string> {
    let names = this.superclasses.get(lineage);
    if (names === undefined)
      this.superclasses.set(lineage, (names = new Set(lineage.ancestors().map(({ name }) => name))));
    return names;
  }
}
