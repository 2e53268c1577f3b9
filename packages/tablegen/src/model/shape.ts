import type { Numbered } from '../store/numbering';
import { spreadBits } from './conversions';
import type { Name } from './names';
import { makeVariable, Need, type Term, UNSET, type VariableTerm } from './terms';
import { type Type, TypeKind } from './types';

/** A field's declaration. All that agree in name, type and keyword are one object. */
export class Field {
  /** How other fields of the record refer to it. */
  readonly variable: VariableTerm;
  readonly unsetValue: Term;

  private constructor(
    readonly name: Name,
    readonly type: Type,
    /** Declared with `field`, so it may stay unresolved. */
    readonly hasKeyword: boolean,
  ) {
    this.variable = makeVariable(name, type, Need.Field);
    this.unsetValue = type.kind === TypeKind.Bits ? spreadBits(UNSET, type) : UNSET;
  }

  static of(name: Name, type: Type, hasKeyword: boolean): Field {
    const known = (name.fields ??= []);
    let field = known.find((other) => other.type === type && other.hasKeyword === hasKeyword);
    if (field === undefined) known.push((field = new Field(name, type, hasKeyword)));
    return field;
  }
}

/** How the fields of a further parent join those that a record has. */
export interface Merge {
  readonly shape: Shape;
  /** For each slot of the merged shape, the parent's slot that fills it, or -1. */
  readonly sources: readonly number[];
}

/**
 * The fields of a record in order, shared by all records that have the same ones; a record holds only their values.
 * The first shape to extend another appends to its tables, so that a chain of n shapes takes O(n) space.
 */
export class Shape implements Numbered {
  storedAs = -1;
  private extensions: Map<Field, Shape> | undefined = undefined;
  private names: readonly string[] | undefined = undefined;
  private merges: Map<Shape, Merge> | undefined = undefined;

  constructor(
    readonly size = 0,
    /** Only the first `size` belong to this shape. */
    private readonly table: Field[] = [],
    private readonly slots = new Map<Name, number>(),
  ) {}

  get fields(): Field[] {
    return this.table.slice(0, this.size);
  }

  get fieldNames(): readonly string[] {
    return (this.names ??= this.fields.map(({ name }) => name.text));
  }

  fieldAt(slot: number): Field {
    return this.table[slot];
  }

  /** Gives -1 when there is no such field. */
  slotOf(name: Name): number {
    if (name.lastShape !== this) {
      const slot = this.slots.get(name) ?? -1;
      name.lastShape = this;
      name.lastSlot = slot < this.size ? slot : -1;
    }
    return name.lastSlot;
  }

  find(name: Name): Field | undefined {
    const slot = name.fields === undefined ? -1 : this.slotOf(name);
    return slot < 0 ? undefined : this.table[slot];
  }

  with(field: Field): Shape {
    let shape = this.extensions?.get(field);
    if (shape === undefined) (this.extensions ??= new Map()).set(field, (shape = this.extend(field)));
    return shape;
  }

  mergedWith(parent: Shape): Merge {
    let merge = this.merges?.get(parent);
    if (merge === undefined) {
      const added = parent.fields.filter(({ name }) => this.slotOf(name) < 0);
      const shape = added.reduce<Shape>((merged, field) => merged.with(field), this);
      merge = { shape, sources: shape.fields.map(({ name }) => parent.slotOf(name)) };
      (this.merges ??= new Map()).set(parent, merge);
    }
    return merge;
  }

  private extend(field: Field): Shape {
    const isShared = this.table.length === this.size;
    const table = isShared ? this.table : this.fields;
    const slots = isShared ? this.slots : new Map<Name, number>();
    table.push(field);
    for (let slot = isShared ? this.size : 0; slot < table.length; slot++) slots.set(table[slot].name, slot);
    return new Shape(table.length, table, slots);
  }
}
