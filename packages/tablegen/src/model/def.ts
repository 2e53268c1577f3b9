import type { DefTable } from '../store/def-table';
import { Form, NOT_PACKED, type Packed, packed } from '../store/packed';
import type { Position } from '../syntax/source-map';
import type { Step } from './history';
import type { Lineage } from './lineage';
import type { Name } from './names';
import type { AnyRecord, Draft } from './record';
import type { Shape } from './shape';
import { Kind, makeString, type StringTerm, type Term } from './terms';
import type { Type } from './types';

/** A def as a value. All that it holds is in the table, and there is one of these for a def at most. */
export class DefTerm implements AnyRecord {
  readonly kind = Kind.Record;
  readonly type: Type;
  readonly needs = 0;
  packed: Packed = NOT_PACKED;
  /** Its place among the defs, once it is finished. */
  index = -1;
  readonly shape: Shape;
  private knownName: StringTerm | undefined = undefined;

  constructor(
    private readonly table: DefTable,
    readonly row: number,
    /** Until it is finished, what it will be made of. */
    private draft: Draft | undefined,
  ) {
    this.type = table.lineageAt(row).type;
    this.shape = table.shapeAt(row);
  }

  finish(index: number): this {
    this.index = index;
    this.packed = packed(Form.Def, index);
    this.draft = undefined;
    return this;
  }

  get name(): StringTerm {
    return (this.knownName ??= makeString(this.draft?.text ?? this.table.names.textOf(this.index)));
  }

  get text(): string {
    return this.name.value;
  }

  get lineage(): Lineage {
    return this.table.lineageAt(this.row);
  }

  get position(): Position {
    return this.table.positionAt(this.row);
  }

  get isAnonymous(): boolean {
    return this.table.isAnonymousAt(this.row);
  }

  get history(): Step | undefined {
    return this.table.historyAt(this.row);
  }

  get values(): readonly Term[] {
    return this.draft?.values ?? this.table.terms.unpackAll(this.row, this.shape.size);
  }

  get(field: Name): Term | undefined {
    const slot = this.shape.slotOf(field);
    if (slot < 0) return undefined;
    return this.draft === undefined ? this.table.terms.unpack(this.packedAt(slot)) : this.draft.values[slot];
  }

  packedAt(slot: number): Packed {
    return this.table.terms.words.array[this.row + slot];
  }
}
