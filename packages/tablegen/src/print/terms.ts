import { LIMITS } from '../limits';
import { Notation, Strategy } from '../model/operator';
import type { RecordTerm } from '../model/record';
import {
  type AggregateTerm,
  type BitsTerm,
  type CallTerm,
  type DagTerm,
  Kind,
  type ListTerm,
  type OperationTerm,
  type Term,
  UNSET,
  ZERO_BIT,
} from '../model/terms';
import { Problem } from '../problem';
import type { StringTable } from '../string-table';
import { type Sink, Writer } from './writer';

const [SPACE, COMMA, ZERO, QUOTE, QUESTION, OPEN, CLOSE] = [...' ,0"?()'].map((character) => character.charCodeAt(0));

/** An operation that prints to more bytes than this is worth remembering. */
const LONG_OPERATION = 100;

/** Writes terms as llvm-tblgen spells them. */
export class TermWriter extends Writer {
  /** Where long operations were written. A class shares parts that the output has to spell out each time. */
  private readonly written = new Map<Term, { start: number; end: number }>();

  /** The table of the defs' names, which is quicker to copy from than their strings. */
  defNames: StringTable | undefined = undefined;

  recordName(record: RecordTerm): void {
    const { defNames } = this;
    if (defNames === undefined || record.index < 0) this.text(record.text);
    else this.copy(defNames.bytes, defNames.starts[record.index], defNames.starts[record.index + 1]);
  }

  override flush(sink: Sink): void {
    super.flush(sink);
    this.forgetOperations();
  }

  protected forgetOperations(): void {
    if (this.written.size > 0) this.written.clear();
  }

  term(term: Term): void {
    switch (term.kind) {
      case Kind.Unset:
        return this.text('?');
      case Kind.Bit:
        return this.byte(ZERO + term.value);
      case Kind.Int:
        return this.text(`${term.value}`);
      case Kind.String:
        this.byte(QUOTE);
        this.text(term.value);
        return this.byte(QUOTE);
      case Kind.Code:
        this.text('[{');
        this.text(term.value);
        return this.text('}]');
      case Kind.Record:
        return this.recordName(term);
      case Kind.Bits:
        return this.bits(term);
      case Kind.List:
        return this.enclosed('[', term.elements, ']');
      case Kind.Dag:
        return this.dag(term);
      case Kind.Call:
        return this.call(term);
      case Kind.Variable:
        return this.text(term.detail.text);
      case Kind.BitOf:
        this.term(term.first);
        this.text('{');
        this.text(`${term.detail}`);
        return this.text('}');
      case Kind.FieldOf:
        this.term(term.first);
        this.text('.');
        return this.text(term.detail.text);
      case Kind.Operation:
        return this.sharedOperation(term);
    }
  }

  private separator(): void {
    this.reserve(2);
    this.bytes[this.length++] = COMMA;
    this.bytes[this.length++] = SPACE;
  }

  private enclosed(open: string, terms: readonly Term[], close: string): void {
    this.text(open);
    for (let index = 0; index < terms.length; index++) {
      if (index > 0) this.separator();
      this.term(terms[index]);
    }
    this.text(close);
  }

  private bits({ elements, needs }: BitsTerm): void {
    this.text('{ ');
    if (needs === 0) this.constantBits(elements);
    else
      for (let index = elements.length - 1; index >= 0; index--) {
        this.term(elements[index]);
        if (index > 0) this.separator();
      }
    this.text(' }');
  }

  private constantBits(bits: readonly Term[]): void {
    if (bits.length === 0) return;
    this.reserve(bits.length * 3);
    const { bytes } = this;
    let { length } = this;
    for (let index = bits.length - 1; index >= 0; index--) {
      bytes[length++] = bits[index] === ZERO_BIT ? ZERO : bits[index] === UNSET ? QUESTION : ZERO + 1;
      bytes[length++] = COMMA;
      bytes[length++] = SPACE;
    }
    this.length = length - 2;
  }

  private dag({ elements, detail: names }: DagTerm): void {
    for (let index = 0; index < elements.length; index++) {
      if (index > 1) this.separator();
      else this.byte(index === 0 ? OPEN : SPACE);
      this.term(elements[index]);
      const name = names?.[index];
      if (name === undefined) continue;
      this.text(':$');
      this.text(name);
    }
    this.byte(CLOSE);
  }

  private call({ elements, detail: { target, named } }: CallTerm): void {
    const positionalCount = elements.length - named.length;
    this.text(target.name);
    this.text('<');
    for (let index = 0; index < elements.length; index++) {
      if (index > 0) this.separator();
      this.text(index < positionalCount ? `${index}` : `"${named[index - positionalCount].text}"`);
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
      return operator.notation === Notation.Index
        ? this.enclosed('[', [second], ']')
        : this.enclosed('...', [second], '');
    }
    this.text(operator.name);
    if (operator.notation === Notation.Clauses) return this.clauses(first as ListTerm);
    if (operator.notation === Notation.TypedCall) this.text(`<${term.type.name}>`);
    if (operator.notation === Notation.Query) this.text(`<${second.type.element!.name}>`);
    this.enclosed('(', operandsAsWritten(term), ')');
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
  const writer = new TermWriter(64, LIMITS.stringBytes);
  writer.term(term);
  return writer.toString();
}

const EXCERPT_LENGTH = 200;

/** The start of the term's text, for a message. */
export function excerpt(term: Term): string {
  const writer = new TermWriter(EXCERPT_LENGTH, EXCERPT_LENGTH);
  try {
    writer.term(term);
    return writer.toString();
  } catch (overflow) {
    if (!(overflow instanceof Problem)) throw overflow;
    return `${writer.toString()}...`;
  }
}

export function describe(term: Term): string {
  return term === UNSET ? "'?'" : `${excerpt(term)} of type '${term.type.name}'`;
}
