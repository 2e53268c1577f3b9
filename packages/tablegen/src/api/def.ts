import { didYouMean, fail, note, type SourceLocation } from '@wavesmith/support';
import { fromByteString } from '../byte-strings';
import { integerOf, unsignedValue } from '../model/conversions';
import { instantiationsOf, outermostInstantiation, traceField } from '../model/history';
import type { DefTerm } from '../model/def';
import type { Field } from '../model/shape';
import { isString, Kind, type Term, UNSET } from '../model/terms';
import { describe } from '../print/terms';
import type { RecordsView } from './records';
import type { Bit, Dag, Def, Value } from './types';
import { toBit, toDag, toValue } from './values';

/** Reads a term as one type, or gives undefined. */
interface Reader<Result> {
  readonly expected: string;
  read(term: Term, records: RecordsView): Result | undefined;
}

function reader<Result>(expected: string, read: Reader<Result>['read']): Reader<Result> {
  return { expected, read };
}

function listOf<Element>(expected: string, element: Reader<Element>): Reader<Element[]> {
  return reader(expected, (term, records) => {
    if (term.kind !== Kind.List) return undefined;
    const elements = new Array<Element>(term.elements.length);
    for (let index = 0; index < elements.length; index++) {
      const value = element.read(term.elements[index], records);
      if (value === undefined) return undefined;
      elements[index] = value;
    }
    return elements;
  });
}

const BIG_INT = reader('an integer', (term) => {
  const value = integerOf(term);
  return value === undefined ? undefined : term.kind === Kind.Bits ? unsignedValue(term.elements) : BigInt(value);
});
const INT = reader('an integer of at most 53 bits', (term) => {
  const value = integerOf(term);
  return typeof value === 'number' && (term.kind !== Kind.Bits || value >= 0) ? value : undefined;
});
const BIT = reader('0 or 1', (term) => {
  const value = integerOf(term);
  return value === 0 || value === 1 ? value === 1 : undefined;
});
const STRING = reader('a string', (term) => (isString(term) ? fromByteString(term.value) : undefined));
const BITS = reader('bits', (term) => (term.kind === Kind.Bits ? term.elements.map(toBit) : undefined));
const DAG = reader('a dag', (term, records) => (term.kind === Kind.Dag ? toDag(term, records) : undefined));
const DEF = reader('a def', (term, records) => (term.kind === Kind.Record ? records.viewOf(term) : undefined));
const LIST = reader('a list', (term, records) =>
  term.kind === Kind.List ? term.elements.map((element) => toValue(element, records)) : undefined,
);
const INTS = listOf('a list of integers', INT);
const STRINGS = listOf('a list of strings', STRING);
const DEFS = listOf('a list of defs', DEF);

function isUnset(term: Term): boolean {
  return term.kind === Kind.Bits ? term.elements.length > 0 && term.elements.every(isUnset) : term === UNSET;
}

export class DefView implements Def {
  readonly kind = 'def';
  readonly name: string;
  readonly id: number;
  readonly #record: DefTerm;
  readonly #records: RecordsView;

  constructor(record: DefTerm, records: RecordsView) {
    this.name = fromByteString(record.text);
    this.id = record.index;
    this.#record = record;
    this.#records = records;
  }

  get isAnonymous(): boolean {
    return this.#record.isAnonymous;
  }

  get location(): SourceLocation {
    return this.locate(this.#record);
  }

  get instantiations(): SourceLocation[] {
    return instantiationsOf(this.#record).map((step) => this.locate(step));
  }

  get declaration(): SourceLocation {
    return this.locate(outermostInstantiation(this.#record) ?? this.#record);
  }

  get superclasses(): string[] {
    return [...this.#records.superclassesOf(this.#record.lineage)];
  }

  get fieldNames(): readonly string[] {
    return this.#record.shape.fieldNames;
  }

  isA(className: string): boolean {
    return this.#records.superclassesOf(this.#record.lineage).has(className);
  }

  has(field: string): boolean {
    return this.termOf(field) !== undefined;
  }

  fieldsUnlike(other: Def): string[] {
    const [own, others] = [this.#record, (other as DefView).#record];
    const names: string[] = [];
    for (let slot = 0; slot < own.shape.size; slot++) {
      const { name } = own.shape.fieldAt(slot);
      const otherSlot = own.shape === others.shape ? slot : others.shape.slotOf(name);
      if (otherSlot < 0 || own.packedAt(slot) !== others.packedAt(otherSlot)) names.push(name.text);
    }
    if (own.shape === others.shape) return names;
    for (const { name } of others.shape.fields) if (own.shape.slotOf(name) < 0) names.push(name.text);
    return names;
  }

  typeOf(field: string): string {
    return this.declarationOf(field).type.name;
  }

  locationOf(field: string): SourceLocation {
    return this.locate(traceField(this.#record, this.declarationOf(field).name)[0]);
  }

  value(field: string): Value {
    return toValue(this.termOf(field) ?? this.failMissing(field), this.#records);
  }

  bit(field: string): boolean {
    return this.required(field, BIT);
  }

  int(field: string): number {
    return this.required(field, INT);
  }

  bigInt(field: string): bigint {
    return this.required(field, BIG_INT);
  }

  string(field: string): string {
    return this.required(field, STRING);
  }

  bits(field: string): Bit[] {
    return this.required(field, BITS);
  }

  dag(field: string): Dag {
    return this.required(field, DAG);
  }

  def(field: string): Def {
    return this.required(field, DEF);
  }

  list(field: string): Value[] {
    return this.required(field, LIST);
  }

  ints(field: string): number[] {
    return this.required(field, INTS);
  }

  strings(field: string): string[] {
    return this.required(field, STRINGS);
  }

  defs(field: string): Def[] {
    return this.required(field, DEFS);
  }

  optionalBit(field: string): boolean | undefined {
    return this.optional(field, BIT);
  }

  optionalInt(field: string): number | undefined {
    return this.optional(field, INT);
  }

  optionalString(field: string): string | undefined {
    return this.optional(field, STRING);
  }

  optionalDag(field: string): Dag | undefined {
    return this.optional(field, DAG);
  }

  optionalDef(field: string): Def | undefined {
    return this.optional(field, DEF);
  }

  optionalList(field: string): Value[] | undefined {
    return this.optional(field, LIST);
  }

  private required<Result>(field: string, { expected, read }: Reader<Result>): Result {
    const term = this.termOf(field) ?? this.failMissing(field);
    const result = read(term, this.#records);
    if (result !== undefined) return result;
    const notes = [
      note('it is set here', this.locationOf(field)),
      ...this.instantiations.map((place) => note('instantiated here', place)),
    ];
    return fail(
      `field '${field}' of '${this.name}' has to be ${expected}, not ${fromByteString(describe(term))}`,
      this.location,
      notes,
    );
  }

  private optional<Result>(field: string, wanted: Reader<Result>): Result | undefined {
    const term = this.termOf(field) ?? UNSET;
    return isUnset(term) ? undefined : (wanted.read(term, this.#records) ?? this.required(field, wanted));
  }

  private termOf(field: string): Term | undefined {
    const name = this.#records.nameOf(field);
    return name && this.#record.get(name);
  }

  private declarationOf(field: string): Field {
    const name = this.#records.nameOf(field);
    return (name && this.#record.shape.find(name)) ?? this.failMissing(field);
  }

  private failMissing(field: string): never {
    return fail(`'${this.name}' has no field '${field}'${didYouMean(field, this.fieldNames)}`, this.location);
  }

  private locate({ position }: { readonly position: number }): SourceLocation {
    return this.#records.world.sources.locationOf(position);
  }
}
