import { byteStringOf, fromByteString, toByteString } from '../byte-strings';
import type { RecordTerm } from '../model/record';
import { type DagTerm, Kind, type Term } from '../model/terms';
import { TermWriter } from './terms';

const [QUOTE, BACKSLASH, SPACE] = [...'"\\ '].map((character) => character.charCodeAt(0));
const LAST_ASCII = 0x7f;

/** By byte, what follows the backslash in its two-character escape, or 0. */
const SHORT_ESCAPES = new Uint8Array(256);
for (const [raw, escaped] of ['""', '\\\\', '\nn', '\rr', '\tt'])
  SHORT_ESCAPES[raw.charCodeAt(0)] = escaped.charCodeAt(0);

/** A byte string as a JSON string, with LLVM's escapes. A broken UTF-8 sequence becomes U+FFFD. */
export function quote(text: string): string {
  const json = JSON.stringify(fromByteString(text));
  return toByteString(
    json.replace(/\\./g, (escape) => (escape === '\\b' ? '\\u0008' : escape === '\\f' ? '\\u000c' : escape)),
  );
}

export class JsonTermWriter extends TermWriter {
  value(term: Term): void {
    switch (term.kind) {
      case Kind.Unset:
        return this.text('null');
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
        this.text('{"def":');
        this.quotedName(term);
        this.text(',"kind":"def"');
        return this.close(term);
      case Kind.Variable:
        this.text('{"kind":"var"');
        return this.close(term, term.detail.text);
      default:
        if (term.kind === Kind.BitOf && term.first.kind === Kind.Variable) {
          this.text('{"index":');
          this.text(`${term.detail}`);
          this.text(',"kind":"varbit"');
          return this.close(term, term.first.detail.text);
        }
        this.text('{"kind":"complex"');
        return this.close(term);
    }
  }

  string(text: string): void {
    this.byte(QUOTE);
    const start = this.length;
    this.text(text);
    this.endString(start);
  }

  quotedName(record: RecordTerm): void {
    this.byte(QUOTE);
    const start = this.length;
    this.recordName(record);
    this.endString(start);
  }

  /** Closes the string whose raw bytes run from `start`, escaping them if they need it. */
  private endString(start: number): void {
    const { bytes, length } = this;
    let escapeCount = 0;
    for (let index = start; index < length; index++) {
      const byte = bytes[index];
      if (SHORT_ESCAPES[byte] !== 0) escapeCount++;
      else if (byte < SPACE || byte > LAST_ASCII) return this.requote(start);
    }
    if (escapeCount > 0) this.escapeInPlace(escapeCount);
    this.byte(QUOTE);
  }

  /** Spreads the last bytes out, from the end backwards, until that many of them are escaped. */
  private escapeInPlace(count: number): void {
    this.forgetOperations();
    this.reserve(count);
    const { bytes } = this;
    for (let from = this.length - 1, to = from + count; to !== from; from--) {
      const escape = SHORT_ESCAPES[bytes[from]];
      bytes[to--] = escape || bytes[from];
      if (escape !== 0) bytes[to--] = BACKSLASH;
    }
    this.length += count;
  }

  private requote(start: number): void {
    const raw = byteStringOf(this.bytes.subarray(start, this.length));
    this.forgetOperations();
    this.length = start - 1;
    this.text(quote(raw));
  }

  private array(terms: readonly Term[]): void {
    this.text('[');
    for (let index = 0; index < terms.length; index++) {
      if (index > 0) this.text(',');
      this.value(terms[index]);
    }
    this.text(']');
  }

  private dagObject(dag: DagTerm): void {
    const { elements, detail: names } = dag;
    this.text('{"args":[');
    for (let index = 1; index < elements.length; index++) {
      this.text(index > 1 ? ',[' : '[');
      this.value(elements[index]);
      this.text(',');
      const name = names?.[index];
      if (name === undefined) this.text('null');
      else this.string(name);
      this.text(']');
    }
    this.text('],"kind":"dag"');
    if (names?.[0] !== undefined) this.text(`,"name":${quote(names[0])}`);
    this.text(',"operator":');
    this.value(elements[0]);
    this.close(dag);
  }

  private close(term: Term, variable?: string): void {
    this.text(',"printable":"');
    const start = this.length;
    this.term(term);
    this.endString(start);
    if (variable !== undefined) {
      this.text(',"var":');
      this.string(variable);
    }
    this.text('}');
  }
}
