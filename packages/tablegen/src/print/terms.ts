import { codesOf, WORD } from '../byte-strings';
import { LIMITS } from '../limits';
import { widthOfPattern } from '../model/conversions';
import type { DefTerm } from '../model/def';
import type { Integer } from '../model/integers';
import { Notation, Strategy } from '../model/operator';
import {
  type AggregateTerm,
  type CallTerm,
  Kind,
  type ListTerm,
  makeString,
  type OperationTerm,
  type Term,
  UNSET,
} from '../model/terms';
import { Problem } from '../problem';
import { Entry, Form, formOf, indexOfBit, type Packed, PAYLOAD_LIMIT, payloadOf, variableOfBit } from '../store/packed';
import { TermStore } from '../store/term-store';
import { Phrase, Writer } from './writer';

const [SPACE, COMMA, ZERO, QUESTION] = codesOf(' ,0?');
const [OPEN, CLOSE, OPEN_LIST, CLOSE_LIST, OPEN_INDEX, CLOSE_INDEX] = codesOf('()[]{}');
const [SEPARATOR, BEFORE_NAME, OPEN_BITS, CLOSE_BITS] = [', ', ':$', '{ ', ' }'].map((text) => new Phrase(text));
const QUOTE = new Phrase('"');

/** An operation that prints to more bytes than this is worth remembering. */
const LONG_OPERATION = 100;

/** Writes terms as llvm-tblgen spells them. */
export class TermWriter extends Writer {
  protected quote = QUOTE;
  private readonly variableNames: Phrase[] = [];
  /** Where long operations were written. A class shares parts that the output has to spell out each time. */
  private readonly written = new Map<Term, { start: number; end: number }>();

  constructor(
    readonly store = new TermStore(undefined),
    capacity?: number,
    limit?: number,
  ) {
    super(capacity, limit);
  }

  override flush(): Uint8Array {
    this.written.clear();
    return super.flush();
  }

  integer(value: Integer): void {
    if (typeof value === 'bigint' || value < 0 || value >= PAYLOAD_LIMIT) return this.text(`${value}`);
    if (value >= 10) this.integer((value / 10) | 0);
    this.byte(ZERO + (value % 10));
  }

  term(term: Term): void {
    this.packed(this.store.pack(term));
  }

  /** Forgets what was written before. */
  textOf(term: Term): string {
    this.length = 0;
    this.written.clear();
    this.term(term);
    return this.toString();
  }

  packed(term: Packed): void {
    const payload = payloadOf(term);
    switch (formOf(term)) {
      case Form.Unset:
        return this.byte(QUESTION);
      case Form.Bit:
        return this.byte(ZERO + payload);
      case Form.Int:
        return this.integer(payload);
      case Form.NarrowBits:
        return this.narrowBits(payload);
      case Form.Def:
        return this.defName(payload);
      case Form.Variable:
        return this.variable(payload);
      case Form.BitOf:
        this.variable(variableOfBit(term));
        return this.bitIndex(indexOfBit(term));
      case Form.Other:
        return this.other(this.store.objects[payload]);
      case Form.String:
        this.phrase(this.quote);
        this.stringAt(payload);
        return this.phrase(this.quote);
      case Form.Code:
        this.text('[{');
        this.stringAt(payload);
        return this.text('}]');
      case Form.Bits:
        return this.bits(payload);
      case Form.List:
        return this.list(payload);
      case Form.Dag:
        return this.dag(payload);
    }
  }

  defName(index: number): void {
    const { view, starts } = this.store.defs!.names;
    this.content(view, starts[index], starts[index + 1]);
  }

  /** For a def that the store has no index for. */
  protected otherDef({ name }: DefTerm): void {
    this.stringAt(payloadOf(this.store.pack(name)));
  }

  /** Text that may hold any bytes. */
  protected content(source: DataView, start: number, end: number): void {
    this.copy(source, start, end);
  }

  protected variable(number: number): void {
    while (this.variableNames.length <= number)
      this.variableNames.push(new Phrase(this.store.variables[this.variableNames.length].detail.text));
    this.phrase(this.variableNames[number]);
  }

  protected stringAt(entry: number): void {
    const { array, view } = this.store.words;
    const start = (entry + Entry.Content) * WORD;
    this.content(view, start, start + array[entry + Entry.Count]);
  }

  private bitIndex(index: number): void {
    this.byte(OPEN_INDEX);
    this.integer(index);
    this.byte(CLOSE_INDEX);
  }

  private narrowBits(pattern: number): void {
    this.phrase(OPEN_BITS);
    for (let index = widthOfPattern(pattern) - 1; index >= 0; index--) {
      this.digit(ZERO + ((pattern >> index) & 1), index > 0);
    }
    this.phrase(CLOSE_BITS);
  }

  private bits(entry: number): void {
    const { array } = this.store.words;
    this.phrase(OPEN_BITS);
    for (let index = array[entry + Entry.Count] - 1; index >= 0; index--) {
      const bit = array[entry + Entry.Content + index];
      if (formOf(bit) === Form.Bit) {
        this.digit(ZERO + payloadOf(bit), index > 0);
      } else {
        this.packed(bit);
        if (index > 0) this.phrase(SEPARATOR);
      }
    }
    this.phrase(CLOSE_BITS);
  }

  private digit(code: number, isSeparated: boolean): void {
    this.word(code | (COMMA << 8) | (SPACE << 16), isSeparated ? 3 : 1);
  }

  private list(entry: number): void {
    const { array } = this.store.words;
    this.byte(OPEN_LIST);
    for (let index = 0; index < array[entry + Entry.Count]; index++) {
      if (index > 0) this.phrase(SEPARATOR);
      this.packed(array[entry + Entry.Content + index]);
    }
    this.byte(CLOSE_LIST);
  }

  private dag(entry: number): void {
    const { array } = this.store.words;
    for (let index = 0, at = entry + Entry.Content; index < array[entry + Entry.Count]; index++, at += 2) {
      if (index > 1) this.phrase(SEPARATOR);
      else this.byte(index === 0 ? OPEN : SPACE);
      this.packed(array[at]);
      if (formOf(array[at + 1]) === Form.Unset) continue;
      this.phrase(BEFORE_NAME);
      this.stringAt(payloadOf(array[at + 1]));
    }
    this.byte(CLOSE);
  }

  private other(term: Term): void {
    switch (term.kind) {
      case Kind.Int:
        return this.integer(term.value);
      case Kind.Record:
        return this.otherDef(term);
      case Kind.Call:
        return this.call(term);
      case Kind.BitOf:
        this.term(term.first);
        return this.bitIndex(term.detail);
      case Kind.FieldOf:
        this.term(term.first);
        this.text('.');
        return this.text(term.detail.text);
      case Kind.Operation:
        return this.sharedOperation(term);
    }
  }

  private enclosed(open: number, terms: readonly Term[], close: number): void {
    this.byte(open);
    for (let index = 0; index < terms.length; index++) {
      if (index > 0) this.phrase(SEPARATOR);
      this.term(terms[index]);
    }
    this.byte(close);
  }

  private call({ elements, detail: { target, named } }: CallTerm): void {
    const positionalCount = elements.length - named.length;
    this.text(target.name);
    this.text('<');
    for (let index = 0; index < elements.length; index++) {
      if (index > 0) this.phrase(SEPARATOR);
      if (index < positionalCount) this.integer(index);
      else this.term(makeString(named[index - positionalCount].text));
      this.text(': ');
      this.term(elements[index]);
    }
    this.text('>');
  }

  private sharedOperation(term: OperationTerm): void {
    const earlier = this.written.get(term);
    if (earlier !== undefined) return this.repeat(earlier.start, earlier.end);
    const start = this.length;
    this.operation(term);
    if (this.length - start > LONG_OPERATION) this.written.set(term, { start, end: this.length });
  }

  private operation(term: OperationTerm): void {
    const { detail: operator, first, second } = term;
    if (operator.notation === Notation.Index || operator.notation === Notation.Range) {
      this.term(first);
      if (operator.notation === Notation.Index) return this.enclosed(OPEN_LIST, [second], CLOSE_LIST);
      this.text('...');
      return this.term(second);
    }
    this.text(operator.name);
    if (operator.notation === Notation.Clauses) return this.clauses(first as ListTerm);
    if (operator.notation === Notation.TypedCall) this.text(`<${term.type.name}>`);
    if (operator.notation === Notation.Query) this.text(`<${second.type.element!.name}>`);
    this.enclosed(OPEN, operandsAsWritten(term), CLOSE);
  }

  private clauses({ elements }: AggregateTerm): void {
    for (let index = 0; index < elements.length; index++) {
      this.text(index === 0 ? '(' : index % 2 === 0 ? ', ' : ': ');
      this.term(elements[index]);
    }
    this.text(')');
  }
}

function operandsAsWritten({ detail: { strategy, variables, arity }, first, second, third }: OperationTerm): Term[] {
  if (strategy === Strategy.Binder)
    return variables.length === 1 ? [variables[0], first, third] : [first, second, ...variables, third];
  return arity === 1 ? [first] : arity === 2 ? [first, second] : [first, second, third];
}

export function termText(term: Term): string {
  return new TermWriter(undefined, 64, LIMITS.stringBytes).textOf(term);
}

const EXCERPT_LENGTH = 200;

/** The start of the term's text, for a message. */
export function excerpt(term: Term): string {
  const writer = new TermWriter(undefined, EXCERPT_LENGTH, EXCERPT_LENGTH);
  try {
    return writer.textOf(term);
  } catch (overflow) {
    if (!(overflow instanceof Problem)) throw overflow;
    return `${writer.toString()}...`;
  }
}

export function describe(term: Term): string {
  return term === UNSET ? "'?'" : `${excerpt(term)} of type '${term.type.name}'`;
}
