import { codeAt, codesOf, fromByteString, lengthOf, toByteString } from '../byte-strings';
import type { RecordTerm } from '../model/record';
import { type DagTerm, Kind, type Term } from '../model/terms';
import type { StringTable } from '../string-table';
import { TermWriter } from './terms';
import { Phrase } from './writer';

const [QUOTE, BACKSLASH, SPACE, COMMA, OPEN_ARRAY, CLOSE_ARRAY] = codesOf('"\\ ,[]');
const LAST_ASCII = 0x7f;

const NULL = new Phrase('null');
const OPEN_DEF = new Phrase('{"def":"');
const DEF_KIND = new Phrase('","kind":"def","printable":"');
const OPEN_DAG = new Phrase('{"args":[');
const DAG_KIND = new Phrase('],"kind":"dag"');
const OPERATOR = new Phrase(',"operator":');
const OPEN_BIT = new Phrase('{"index":');
const BIT_KIND = new Phrase(',"kind":"varbit"');
const PRINTABLE = new Phrase(',"printable":"');
const VARIABLE = new Phrase('","var":"');
const CLOSE_OBJECT = new Phrase('"}');

/** By byte, what follows the backslash in its two-character escape, or 0. */
const SHORT_ESCAPES = new Uint8Array(256);
for (const [raw, escaped] of ['""', '\\\\', '\nn', '\rr', '\tt'].map(codesOf)) SHORT_ESCAPES[raw] = escaped;

/** A byte string as a JSON string, with LLVM's escapes. A broken UTF-8 sequence becomes U+FFFD. */
export function quote(text: string): string {
  const json = JSON.stringify(fromByteString(text));
  return toByteString(
    json.replace(/\\./g, (escape) => (escape === '\\b' ? '\\u0008' : escape === '\\f' ? '\\u000c' : escape)),
  );
}

/** Writes terms as JSON values. What `term` writes is escaped, to stand inside a string. */
export class JsonTermWriter extends TermWriter {
  constructor(defNames: StringTable) {
    super();
    if (!defNames.hasByte((byte) => byte < SPACE || byte > LAST_ASCII || SHORT_ESCAPES[byte] !== 0))
      this.defNames = defNames;
  }

  value(term: Term): void {
    switch (term.kind) {
      case Kind.Unset:
        return this.phrase(NULL);
      case Kind.Bit:
      case Kind.Int:
        return this.term(term);
      case Kind.String:
      case Kind.Code:
        return this.string(term.value);
      case Kind.Bits:
      case Kind.List:
        return this.array(term.elements);
      case Kind.Dag:
        return this.dagObject(term);
      case Kind.Record:
        return this.defObject(term);
      case Kind.Variable:
        this.text('{"kind":"var"');
        return this.close(term, term.detail.text);
      default:
        if (term.kind === Kind.BitOf && term.first.kind === Kind.Variable) {
          this.phrase(OPEN_BIT);
          this.integer(term.detail);
          this.phrase(BIT_KIND);
          return this.close(term, term.first.detail.text);
        }
        this.text('{"kind":"complex"');
        return this.close(term);
    }
  }

  string(text: string): void {
    this.byte(QUOTE);
    this.content(text);
    this.byte(QUOTE);
  }

  quotedName(record: RecordTerm): void {
    this.byte(QUOTE);
    this.recordName(record);
    this.byte(QUOTE);
  }

  protected override content(text: string): void {
    const count = lengthOf(text);
    this.reserve(count * 2);
    const { bytes } = this;
    let { length } = this;
    for (let index = 0; index < count; index++) {
      const byte = codeAt(text, index);
      const escape = SHORT_ESCAPES[byte];
      if (escape !== 0) bytes[length++] = BACKSLASH;
      else if (byte < SPACE || byte > LAST_ASCII) return this.text(quote(text).slice(1, -1));
      bytes[length++] = escape || byte;
    }
    this.length = length;
  }

  private array(terms: readonly Term[]): void {
    this.byte(OPEN_ARRAY);
    for (let index = 0; index < terms.length; index++) {
      if (index > 0) this.byte(COMMA);
      this.value(terms[index]);
    }
    this.byte(CLOSE_ARRAY);
  }

  private defObject(def: RecordTerm): void {
    this.phrase(OPEN_DEF);
    this.recordName(def);
    this.phrase(DEF_KIND);
    this.recordName(def);
    this.phrase(CLOSE_OBJECT);
  }

  private dagObject(dag: DagTerm): void {
    const { elements, detail: names } = dag;
    this.phrase(OPEN_DAG);
    for (let index = 1; index < elements.length; index++) {
      if (index > 1) this.byte(COMMA);
      this.byte(OPEN_ARRAY);
      this.value(elements[index]);
      this.byte(COMMA);
      const name = names?.[index];
      if (name === undefined) this.phrase(NULL);
      else this.string(name);
      this.byte(CLOSE_ARRAY);
    }
    this.phrase(DAG_KIND);
    if (names?.[0] !== undefined) this.text(`,"name":${quote(names[0])}`);
    this.phrase(OPERATOR);
    this.value(elements[0]);
    this.close(dag);
  }

  private close(term: Term, variable?: string): void {
    this.phrase(PRINTABLE);
    this.term(term);
    if (variable !== undefined) {
      this.phrase(VARIABLE);
      this.content(variable);
    }
    this.phrase(CLOSE_OBJECT);
  }
}
