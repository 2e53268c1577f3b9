import {
  type BitsTerm,
  type CallSite,
  type CompositeTerm,
  EMPTY_STRING,
  isString,
  Kind,
  ONE_BIT,
  type Term,
  ZERO_BIT,
} from '../model/terms';
import { StringTable } from '../string-table';
import { SequenceTable } from './sequence-table';

const BITS_PER_ITEM = 15;

/** The commonest terms have numbers of their own, below zero, which take no look-up. */
enum Leaf {
  Bit = 1,
  Int,
  String,
  EmptyString,
  Code,
  Def,
  /** Whatever else is told apart by `===`. */
  Atom,
}
const LEAF_KINDS = 8;
const LEAF_LIMIT = 1 << 27;

function leaf(kind: Leaf, number: number): number {
  return -(number * LEAF_KINDS + kind);
}

/**
 * Numbers terms so that equal ones get the same number. Only the arguments of class calls need this,
 * so terms are interned here on demand rather than when they are made.
 */
export class Identities {
  private readonly sequences = new SequenceTable();
  private readonly strings = new StringTable();
  private readonly atoms = new Map<unknown, number>();

  ofCall({ target, named }: CallSite, args: readonly Term[]): number {
    const { sequences } = this;
    const start = sequences.open(Kind.Call);
    sequences.add(target.index);
    sequences.add(named.length);
    for (let index = 0; index < named.length; index++) sequences.add(named[index].index);
    this.addAll(args);
    return sequences.close(start);
  }

  of(term: Term): number {
    switch (term.kind) {
      case Kind.Unset:
        return 0;
      case Kind.Bit:
        return leaf(Leaf.Bit, term.value);
      case Kind.Int:
        if (typeof term.value === 'number' && term.value >= 0 && term.value < LEAF_LIMIT)
          return leaf(Leaf.Int, term.value);
        return this.atom(term.value);
      case Kind.String:
        // All evaluations share the empty string, so it cannot keep a number.
        if (term === EMPTY_STRING) return leaf(Leaf.EmptyString, 0);
        return (term.identity ||= leaf(Leaf.String, this.strings.intern(term.value)));
      case Kind.Code:
        return leaf(Leaf.Code, this.strings.intern(term.value));
      case Kind.Record:
        return term.index < 0 ? this.atom(term) : leaf(Leaf.Def, term.index);
      case Kind.Bits:
        // Constant bits are shared between evaluations, so they cannot keep a number.
        if (term.needs === 0) return this.ofConstantBits(term);
    }
    return (term.identity ||= this.ofComposite(term));
  }

  private ofComposite(term: CompositeTerm): number {
    if (term.kind === Kind.Call) return this.ofCall(term.detail, term.elements);
    const { sequences } = this;
    const start = sequences.open(term.kind);
    sequences.add(this.atom(term.type));
    if (term.kind === Kind.Bits || term.kind === Kind.List) {
      this.addAll(term.elements);
    } else if (term.kind === Kind.Dag) {
      sequences.add(term.elements.length);
      this.addAll(term.elements);
      if (term.detail?.some(isString)) this.addAll(term.detail);
    } else if (term.kind === Kind.Operation) {
      sequences.add(this.atom(term.detail.name));
      this.addAll([term.first, term.second, term.third, ...term.detail.variables]);
    } else {
      sequences.add(this.atom(term.detail));
      sequences.add(this.of(term.first));
    }
    return sequences.close(start);
  }

  private ofConstantBits({ elements }: BitsTerm): number {
    const { sequences } = this;
    const start = sequences.open(Kind.Bits);
    sequences.add(elements.length);
    for (let first = 0; first < elements.length; first += BITS_PER_ITEM) {
      let item = 0;
      for (let index = Math.min(first + BITS_PER_ITEM, elements.length) - 1; index >= first; index--) {
        item = item * 4 + (elements[index] === ZERO_BIT ? 0 : elements[index] === ONE_BIT ? 1 : 2);
      }
      sequences.add(item);
    }
    return sequences.close(start);
  }

  private addAll(terms: readonly Term[]): void {
    for (let index = 0; index < terms.length; index++) this.sequences.add(this.of(terms[index]));
  }

  private atom(value: unknown): number {
    let atom = this.atoms.get(value);
    if (atom === undefined) this.atoms.set(value, (atom = leaf(Leaf.Atom, this.atoms.size)));
    return atom;
  }
}
