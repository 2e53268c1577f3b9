import { flatMap, tabulate } from '@wavesmith/support';
import { NameList } from '@wavesmith/support/name-list';
import { DefTerm } from '../model/def';
import type { Step } from '../model/history';
import type { Lineage } from '../model/lineage';
import type { Draft } from '../model/record';
import type { Shape } from '../model/shape';
import type { Type } from '../model/types';
import { StringTable } from '../string-table';
import type { Position } from '../syntax/source-map';
import { StepLog } from './step-log';
import { TermStore } from './term-store';

/** A def's row is where its packed values start, by the slots of its shape. These words come before them. */
enum Heading {
  Shape = -5,
  Lineage,
  Position,
  History,
  IsAnonymous,
}

/** The finished defs, in the order of definition. Most are never mentioned again, so none is an object until it is. */
export class DefTable {
  readonly names = new StringTable();
  readonly terms: TermStore = new TermStore(this);
  private readonly rows: number[] = [];
  private readonly objects: (DefTerm | undefined)[] = [];
  private readonly steps = new StepLog(this.terms.words);
  private readonly shapes: Shape[] = [];
  private readonly lineages: Lineage[] = [];
  private readonly nameLists = new Map<Lineage, NameList>();

  get size(): number {
    return this.rows.length;
  }

  /** Gives the def's index, or -1 when its name is taken. */
  add(draft: Draft): number {
    const index = this.names.intern(draft.text);
    if (index < this.size) return -1;
    const { self } = draft;
    const row = self === undefined ? this.addRow(draft) : self.row;
    self?.finish(index);
    this.rows.push(row);
    this.objects.push(self);
    draft.lineage.defs.push(index);
    this.terms.packAll(draft.values, row);
    return index;
  }

  /** What a record that is being finished gets when it looks itself up. */
  selfOf(draft: Draft): DefTerm {
    return (draft.self ??= new DefTerm(this, this.addRow(draft), draft));
  }

  at(index: number): DefTerm {
    return (this.objects[index] ??= new DefTerm(this, this.rows[index], undefined).finish(index));
  }

  find(name: string): DefTerm | undefined {
    const index = this.names.find(name);
    return index < 0 ? undefined : this.at(index);
  }

  all(): DefTerm[] {
    return tabulate(this.size, (index) => this.at(index));
  }

  /** In no particular order. With a pattern, only those whose names hold a match of it. */
  ofType(type: Type, pattern?: RegExp): DefTerm[] {
    const indices = flatMap(this.lineages, (lineage) =>
      !lineage.type.isA(type) ? [] : pattern === undefined ? lineage.defs : this.matching(lineage, pattern),
    );
    return indices.map((index) => this.at(index));
  }

  rowOf(index: number): number {
    return this.rows[index];
  }

  shapeAt(row: number): Shape {
    return this.shapes[this.terms.words.array[row + Heading.Shape]];
  }

  lineageAt(row: number): Lineage {
    return this.lineages[this.terms.words.array[row + Heading.Lineage]];
  }

  positionAt(row: number): Position {
    return this.terms.words.array[row + Heading.Position];
  }

  historyAt(row: number): Step | undefined {
    return this.steps.unpack(this.terms.words.array[row + Heading.History]);
  }

  isAnonymousAt(row: number): boolean {
    return this.terms.words.array[row + Heading.IsAnonymous] === 1;
  }

  /** Its values are left unset. */
  private addRow({ shape, lineage, position, history, isAnonymous }: Draft): number {
    const packedHistory = this.steps.pack(history);
    const row = this.terms.words.allocate(shape.size - Heading.Shape) - Heading.Shape;
    const { array } = this.terms.words;
    if (shape.number < 0) shape.number = this.shapes.push(shape) - 1;
    if (lineage.number < 0) lineage.number = this.lineages.push(lineage) - 1;
    array[row + Heading.Shape] = shape.number;
    array[row + Heading.Lineage] = lineage.number;
    array[row + Heading.Position] = position;
    array[row + Heading.History] = packedHistory;
    array[row + Heading.IsAnonymous] = isAnonymous ? 1 : 0;
    return row;
  }

  private matching(lineage: Lineage, pattern: RegExp): number[] {
    let names = this.nameLists.get(lineage);
    if (names?.length !== lineage.defs.length)
      this.nameLists.set(lineage, (names = new NameList(lineage.defs.map((index) => this.names.textOf(index)))));
    return names.matching(pattern).map((place) => lineage.defs[place]);
  }
}
