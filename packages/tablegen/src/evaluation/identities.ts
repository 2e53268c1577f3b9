import { StringTable } from '../string-table';
import {
  type BitsTerm,
  type CallSite,
  type CompositeTerm,
  type DagNames,
  Kind,
  ONE_BIT,
  type Term,
  ZERO_BIT,
} from '../model/terms';

/** An entry of the pair table is its two keys and its number. The first key of a chain of pairs is a negated kind. */
const ENTRY = 3;
const BITS_PER_KEY = 15;

/** The commonest terms have numbers of their own, below zero, which take no look-up. */
enum Leaf {
  Int = 1,
  String,
  Record,
  /** Not a term: the place of a name among the arguments of a call or dag. */
  Place,
}
const LEAF_KINDS = 4;
const LEAF_LIMIT = 1 << 28;

function leaf(kind: Leaf, number: number): number {
  return -(number * LEAF_KINDS + kind);
}

/**
 * Numbers terms so that equal ones get the same number. Only the arguments of class calls need this,
 * so terms are interned here on demand rather than when they are made.
 */
export class Identities {
  private count = 0;
  private pairs = new Int32Array(ENTRY << 12);
  private mask = (1 << 12) - 1;
  private readonly strings = new StringTable();
  private readonly atoms = new Map<unknown, number>();

  ofCall({ target, named }: CallSite, args: readonly Term[]): number {
    let identity = this.pair(-Kind.Call, target.index);
    for (let index = 0; index < named.length; index++)
      identity = this.pair(identity, leaf(Leaf.Place, named[index].index));
    return this.chain(identity, args);
  }

  of(term: Term): number {
    switch (term.kind) {
      case Kind.Unset:
        return 0;
      case Kind.Bit:
        return this.pair(-Kind.Bit, term.value);
      case Kind.Int:
        if (typeof term.value === 'number' && term.value >= 0 && term.value < LEAF_LIMIT)
          return leaf(Leaf.Int, term.value);
        return this.pair(-Kind.Int, this.atom(term.value));
      case Kind.String:
        return leaf(Leaf.String, this.strings.intern(term.value));
      case Kind.Code:
        return this.pair(-Kind.Code, this.strings.intern(term.value));
      case Kind.Record:
        return term.index < 0 ? this.pair(-Kind.Record, this.atom(term)) : leaf(Leaf.Record, term.index);
      case Kind.Bits:
        // Constant bits are shared between evaluations, so they cannot keep a number.
        if (term.needs === 0) return this.ofConstantBits(term);
    }
    return (term.identity ||= this.ofComposite(term));
  }

  private ofComposite(term: CompositeTerm): number {
    const start = this.pair(-term.kind, this.atom(term.type));
    switch (term.kind) {
      case Kind.Bits:
      case Kind.List:
        return this.chain(start, term.elements);
      case Kind.Dag:
        return this.chain(this.withNames(start, term.detail), term.elements);
      case Kind.Call:
        return this.ofCall(term.detail, term.elements);
      case Kind.Operation:
        return this.chain(this.pair(start, this.atom(term.detail.name)), [
          term.first,
          term.second,
          term.third,
          ...term.detail.variables,
        ]);
      default:
        return this.pair(this.pair(start, this.atom(term.detail)), this.of(term.first));
    }
  }

  private ofConstantBits({ elements }: BitsTerm): number {
    let identity = this.pair(-Kind.Bits, -elements.length);
    for (let start = 0; start < elements.length; start += BITS_PER_KEY) {
      let key = 0;
      for (let index = Math.min(start + BITS_PER_KEY, elements.length) - 1; index >= start; index--) {
        key = key * 4 + (elements[index] === ZERO_BIT ? 0 : elements[index] === ONE_BIT ? 1 : 2);
      }
      identity = this.pair(identity, key);
    }
    return identity;
  }

  private withNames(identity: number, names: DagNames = []): number {
    for (let index = 0; index < names.length; index++) {
      const name = names[index];
      if (name !== undefined) identity = this.pair(this.pair(identity, leaf(Leaf.Place, index)), this.atom(name));
    }
    return identity;
  }

  private chain(identity: number, terms: readonly Term[]): number {
    for (let index = 0; index < terms.length; index++) identity = this.pair(identity, this.of(terms[index]));
    return identity;
  }

  private atom(value: unknown): number {
    let atom = this.atoms.get(value);
    if (atom === undefined) this.atoms.set(value, (atom = this.atoms.size + 1));
    return atom;
  }

  private pair(left: number, right: number): number {
    const at = this.find(left, right);
    if (this.pairs[at + 2] !== 0) return this.pairs[at + 2];
    this.store(at, left, right, ++this.count);
    if (this.count * 2 > this.mask) this.grow();
    return this.count;
  }

  /** The pair's entry, or the free one where it belongs. */
  private find(left: number, right: number): number {
    const { pairs, mask } = this;
    const hash = Math.imul(Math.imul(left, 0x9e3779b1) + right, 0x85ebca6b);
    for (let bucket = hash ^ (hash >>> 15); ; bucket++) {
      const at = (bucket & mask) * ENTRY;
      if (pairs[at + 2] === 0 || (pairs[at] === left && pairs[at + 1] === right)) return at;
    }
  }

  private store(at: number, left: number, right: number, identity: number): void {
    this.pairs[at] = left;
    this.pairs[at + 1] = right;
    this.pairs[at + 2] = identity;
  }

  private grow(): void {
    const old = this.pairs;
    this.pairs = new Int32Array(old.length * 4);
    this.mask = this.mask * 4 + 3;
    for (let at = 0; at < old.length; at += ENTRY) {
      if (old[at + 2] !== 0) this.store(this.find(old[at], old[at + 1]), old[at], old[at + 1], old[at + 2]);
    }
  }
}
