import { tabulate } from '@wavesmith/support';
import { DefTerm } from '../model/def';
import { type Step, StepKind } from '../model/history';
import type { Lineage } from '../model/lineage';
import type { Draft } from '../model/record';
import type { Shape } from '../model/shape';
import type { Type } from '../model/types';
import { StringTable } from '../string-table';
import type { Position } from '../syntax/source-map';
import { LineageIndex } from './lineage-index';
import { Numbering } from './numbering';
import { StepLog } from './step-log';
import { TermStore } from './term-store';
import { Words } from './words';

/** A def's row is where its packed values start, by the slots of its shape. These words come before them. */
enum Heading {
  Shape = -5,
  Lineage,
  Position,
  History,
  IsAnonymous,
}

enum Place {
  Row,
  /** Zero while it has none. */
  Object,
  Size,
}

/** The finished defs, in the order of definition. Most are never mentioned again, so none is an object until it is. */
export class DefTable {
  readonly names = new StringTable();
  readonly terms: TermStore = new TermStore(this);
  size = 0;
  private readonly places = new Words(8);
  private readonly objects: (DefTerm | undefined)[] = [undefined];
  readonly steps = new StepLog(this.terms.words);
  readonly shapes = new Numbering<Shape>();
  private readonly lineages = new Numbering<Lineage>();
  private readonly byLineage = new LineageIndex(this);

  /** Gives the def's index, or -1 when its name is taken. */
  add(draft: Draft): number {
    const index = this.names.intern(draft.text);
    if (index < this.size) return -1;
    const { self } = draft;
    const row = self === undefined ? this.addRow(draft) : self.row;
    this.size++;
    this.places.set(this.places.allocate(Place.Size) + Place.Row, row);
    if (self !== undefined) this.keep(self, index);
    this.terms.packAll(draft.values, row);
    return index;
  }

  /** What a record that is being finished gets when it looks itself up. */
  selfOf(draft: Draft): DefTerm {
    return (draft.self ??= new DefTerm(this, this.addRow(draft), draft));
  }

  at(index: number): DefTerm {
    const known = this.objects[this.places.array[index * Place.Size + Place.Object]];
    return known ?? this.keep(new DefTerm(this, this.rowOf(index), undefined), index);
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
    return this.byLineage.ofType(type, pattern).map((index) => this.at(index));
  }

  rowOf(index: number): number {
    return this.places.array[index * Place.Size + Place.Row];
  }

  shapeAt(row: number): Shape {
    return this.shapes.items[this.terms.words.array[row + Heading.Shape]];
  }

  lineageAt(row: number): Lineage {
    return this.lineages.items[this.terms.words.array[row + Heading.Lineage]];
  }

  positionAt(row: number): Position {
    return this.terms.words.array[row + Heading.Position];
  }

  historyAt(row: number): Step | undefined {
    return this.steps.read(this.terms.words.array[row + Heading.History]);
  }

  /** The `defm`s that llvm-tblgen lists among a def's locations, innermost first. */
  listedInstantiationsAt(row: number): Position[] {
    return this.steps.positionsOf(StepKind.Instantiate, this.terms.words.array[row + Heading.History]);
  }

  isAnonymousAt(row: number): boolean {
    return this.terms.words.array[row + Heading.IsAnonymous] === 1;
  }

  private keep(def: DefTerm, index: number): DefTerm {
    this.places.set(index * Place.Size + Place.Object, this.objects.push(def) - 1);
    return def.finish(index);
  }

  /** Its values are left unset. */
  private addRow({ shape, lineage, position, trail, isAnonymous }: Draft): number {
    const row = this.terms.words.allocate(shape.size - Heading.Shape) - Heading.Shape;
    const { array } = this.terms.words;
    array[row + Heading.Shape] = this.shapes.of(shape);
    array[row + Heading.Lineage] = this.lineages.of(lineage);
    array[row + Heading.Position] = position;
    array[row + Heading.History] = trail;
    array[row + Heading.IsAnonymous] = isAnonymous ? 1 : 0;
    return row;
  }
}
