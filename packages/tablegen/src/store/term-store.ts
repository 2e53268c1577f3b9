import { byteStringAt, codeAt, lengthOf, WORD } from '../byte-strings';
import { filledArray, narrowBits, narrowPatternOf } from '../model/conversions';
import {
  type DagTerm,
  EMPTY_STRING,
  isString,
  Kind,
  makeBit,
  makeBitOf,
  makeBits,
  makeDag,
  makeInt,
  makeList,
  makeString,
  type Term,
  UNSET,
  type VariableTerm,
} from '../model/terms';
import type { Type } from '../model/types';
import type { DefTable } from './def-table';
import {
  Entry,
  Form,
  formOf,
  indexOfBit,
  NOT_PACKED,
  type Packed,
  packed,
  packedBitOf,
  PAYLOAD_LIMIT,
  payloadOf,
  variableOfBit,
} from './packed';
import { Words } from './words';

/** V8 answers a large array with a full collection. With this factor that happens once, while the heap is small. */
const GROWTH = 512;
/** A store without defs serves one message, and there may be many. */
const SCRATCH_GROWTH = 4;

/**
 * Terms laid end to end in one array. They take a fifth of the room of objects there, the garbage collector never
 * looks at them, and those of one record lie together for printing. A term is packed once and unpacked once.
 */
export class TermStore {
  readonly words: Words;
  /** The terms of the form `Other`, and those that have been unpacked. */
  readonly objects: Term[] = [UNSET];
  readonly variables: VariableTerm[] = [];
  private readonly types: Type[] = [];
  private readonly typeNumbers = new Map<Type, number>();
  /** A term has room to remember its place in only one store, that of its defs. Any other store remembers here. */
  private readonly places: Map<Term, Packed> | undefined;

  constructor(readonly defs: DefTable | undefined) {
    this.words = new Words(defs === undefined ? SCRATCH_GROWTH : GROWTH);
    this.places = defs === undefined ? new Map() : undefined;
    // All evaluations share the empty string, so it has the same place in every store.
    this.addEntry(0, 0);
  }

  pack(term: Term): Packed {
    return term.packed === NOT_PACKED || this.defs === undefined ? this.packAnew(term) : term.packed;
  }

  /** Packs the terms into consecutive words. */
  packAll(terms: readonly Term[], start = this.words.allocate(terms.length)): number {
    const { words } = this;
    for (let index = 0; index < terms.length; index++) words.set(start + index, this.pack(terms[index]));
    return start;
  }

  unpack(term: Packed): Term {
    const payload = payloadOf(term);
    switch (formOf(term)) {
      case Form.Unset:
        return UNSET;
      case Form.Bit:
        return makeBit(payload === 1);
      case Form.Int:
        return makeInt(payload);
      case Form.NarrowBits:
        return narrowBits(payload);
      case Form.Def:
        return this.defs!.at(payload);
      case Form.Variable:
        return this.variables[payload];
      case Form.BitOf:
        return makeBitOf(this.variables[variableOfBit(term)], indexOfBit(term));
      case Form.Other:
        return this.objects[payload];
      default:
        return this.objects[this.words.array[payload + Entry.Unpacked] || this.unpackEntry(term)];
    }
  }

  unpackAll(start: number, count: number, stride = 1): Term[] {
    const terms = filledArray(count);
    for (let index = 0; index < count; index++) terms[index] = this.unpack(this.words.array[start + index * stride]);
    return terms;
  }

  private packAnew(term: Term): Packed {
    const { places } = this;
    if (places === undefined) return (term.packed = this.add(term));
    if (!places.has(term)) places.set(term, this.add(term));
    return places.get(term)!;
  }

  private add(term: Term): Packed {
    switch (term.kind) {
      case Kind.Unset:
        return packed(Form.Unset, 0);
      case Kind.Bit:
        return packed(Form.Bit, term.value);
      case Kind.Int:
        if (typeof term.value === 'bigint' || Math.abs(term.value) >= PAYLOAD_LIMIT) break;
        return packed(Form.Int, term.value);
      case Kind.String:
        return packed(Form.String, term === EMPTY_STRING ? 0 : this.addString(term.value));
      case Kind.Code:
        return packed(Form.Code, this.addString(term.value));
      case Kind.Bits: {
        const pattern = narrowPatternOf(term);
        return pattern > 0 ? packed(Form.NarrowBits, pattern) : packed(Form.Bits, this.addElements(term.elements));
      }
      case Kind.List: {
        const entry = this.addElements(term.elements);
        this.words.set(entry + Entry.Type, this.numberOf(term.type));
        return packed(Form.List, entry);
      }
      case Kind.Dag:
        return packed(Form.Dag, this.addDag(term));
      case Kind.Variable:
        return packed(Form.Variable, this.variables.push(term) - 1);
      case Kind.BitOf: {
        if (term.first.kind !== Kind.Variable) break;
        const bit = packedBitOf(payloadOf(this.pack(term.first)), term.detail);
        if (bit !== NOT_PACKED) return bit;
      }
    }
    return packed(Form.Other, this.objects.push(term) - 1);
  }

  private numberOf(type: Type): number {
    let number = this.typeNumbers.get(type);
    if (number === undefined) this.typeNumbers.set(type, (number = this.types.push(type) - 1));
    return number;
  }

  private addEntry(count: number, wordCount: number): number {
    const entry = this.words.allocate(Entry.Content + wordCount);
    this.words.set(entry + Entry.Count, count);
    return entry;
  }

  private addString(text: string): number {
    const length = lengthOf(text);
    const entry = this.addEntry(length, (length + WORD - 1) >> 2);
    const { view } = this.words;
    const start = (entry + Entry.Content) * WORD;
    for (let index = 0; index < length; index++) view.setUint8(start + index, codeAt(text, index));
    return entry;
  }

  private addElements(elements: readonly Term[]): number {
    const entry = this.addEntry(elements.length, elements.length);
    this.packAll(elements, entry + Entry.Content);
    return entry;
  }

  private addDag({ elements, detail: names }: DagTerm): number {
    const { words } = this;
    const entry = this.addEntry(elements.length, 2 * elements.length);
    for (let index = 0, at = entry + Entry.Content; index < elements.length; index++, at += 2) {
      words.set(at, this.pack(elements[index]));
      if (names !== undefined) words.set(at + 1, this.pack(names[index]));
    }
    return entry;
  }

  /** Gives the number of the new term. */
  private unpackEntry(term: Packed): number {
    const entry = payloadOf(term);
    const unpacked = this.termOfEntry(formOf(term), entry);
    unpacked.packed = term;
    this.words.set(entry + Entry.Unpacked, this.objects.length);
    return this.objects.push(unpacked) - 1;
  }

  private termOfEntry(form: Form, entry: number): Term {
    const { array, view } = this.words;
    const count = array[entry + Entry.Count];
    const start = entry + Entry.Content;
    switch (form) {
      case Form.Bits:
        return makeBits(this.unpackAll(start, count));
      case Form.List:
        return makeList(this.unpackAll(start, count), this.types[array[entry + Entry.Type]]);
      case Form.Dag: {
        const names = this.unpackAll(start + 1, count, 2);
        return makeDag(this.unpackAll(start, count, 2), names.some(isString) ? names : undefined);
      }
      default:
        return makeString(byteStringAt(view, start * WORD, count), form === Form.Code ? Kind.Code : Kind.String);
    }
  }
}
