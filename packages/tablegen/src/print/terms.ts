import { codesOf } from '../byte-strings';
import { LIMITS } from '../limits';
import type { Integer } from '../model/integers';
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
import { Phrase, Writer } from './writer';

const [SPACE, COMMA, ZERO, QUESTION] = codesOf(' ,0?');
const [OPEN, CLOSE, OPEN_LIST, CLOSE_LIST] = codesOf('()[]');
const [SEPARATOR, BEFORE_NAME, OPEN_BITS, CLOSE_BITS] = [', ', ':$', '{ ', ' }'].map((text) => new Phrase(text));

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
    if (defNames === undefined || record.index < 0) this.content(record.text);
    else this.copy(defNames.view, defNames.starts[record.index], defNames.starts[record.index + 1]);
  }

  override flush(): Uint8Array {
    this.written.clear();
    return super.flush();
  }

  integer(value: Integer): void {
    if (typeof value === 'number' && value >= 0 && value <= 9) this.byte(ZERO + value);
    else this.text(`${value}`);
  }

  term(term: Term): void {
    switch (term.kind) {
      case Kind.Unset:
        return this.byte(QUESTION);
      case Kind.Bit:
        return this.byte(ZERO + term.value);
      case Kind.Int:
        return this.integer(term.value);
      case Kind.String:
        return this.quoted(term.value);
      case Kind.Code:
        this.text('[{');
        this.content(term.value);
        return this.text('}]');
      case Kind.Record:
        return this.recordName(term);
      case Kind.Bits:
        return this.bits(term);
      case Kind.List:
        return this.enclosed(OPEN_LIST, term.elements, CLOSE_LIST);
      case Kind.Dag:
        return this.dag(term);
      case Kind.Call:
        return this.call(term);
      case Kind.Variable:
        return this.text(term.detail.text);
      case Kind.BitOf:
        this.term(term.first);
        this.text('{');
        this.integer(term.detail);
        return this.text('}');
      case Kind.FieldOf:
        this.term(term.first);
        this.text('.');
        return this.text(term.detail.text);
      case Kind.Operation:
        return this.sharedOperation(term);
    }
  }

  /** Text that may hold any bytes. */
  protected content(text: string): void {
    this.text(text);
  }

  private quoted(text: string): void {
    this.content('"');
    this.content(text);
    this.content('"');
  }

  private enclosed(open: number, terms: readonly Term[], close: number): void {
    this.byte(open);
    for (let index = 0; index < terms.length; index++) {
      if (index > 0) this.phrase(SEPARATOR);
      this.term(terms[index]);
    }
    this.byte(close);
  }

  private bits({ elements, needs }: BitsTerm): void {
    this.phrase(OPEN_BITS);
    if (needs === 0) this.constantBits(elements);
    else
      for (let index = elements.length - 1; index >= 0; index--) {
        this.term(elements[index]);
        if (index > 0) this.phrase(SEPARATOR);
      }
    this.phrase(CLOSE_BITS);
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
      if (index > 1) this.phrase(SEPARATOR);
      else this.byte(index === 0 ? OPEN : SPACE);
      this.term(elements[index]);
      const name = names?.[index];
      if (name === undefined) continue;
      this.phrase(BEFORE_NAME);
      this.content(name);
    }
    this.byte(CLOSE);
  }

  private call({ elements, detail: { target, named } }: CallTerm): void {
    const positionalCount = elements.length - named.length;
    this.text(target.name);
    this.text('<');
    for (let index = 0; index < elements.length; index++) {
      if (index > 0) this.phrase(SEPARATOR);
      if (index < positionalCount) this.integer(index);
      else this.quoted(named[index - positionalCount].text);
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
