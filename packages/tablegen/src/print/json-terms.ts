import { byteStringAt, codesOf, fromByteString, toByteString } from '../byte-strings';
import { widthOfPattern } from '../model/conversions';
import { Kind, type Term } from '../model/terms';
import type { DefTable } from '../store/def-table';
import { Entry, Form, formOf, indexOfBit, type Packed, payloadOf, variableOfBit } from '../store/packed';
import { RecentText } from './recent-text';
import { TermWriter } from './terms';
import { Phrase } from './writer';

const [QUOTE, BACKSLASH, SPACE, COMMA, OPEN_ARRAY, CLOSE_ARRAY] = codesOf('"\\ ,[]');
const LAST_ASCII = 0x7f;

const ESCAPED_QUOTE = new Phrase('\\"');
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

/** Writes terms as JSON values. What `packed` writes is escaped, to stand inside a string. */
export class JsonTermWriter extends TermWriter {
  private readonly areNamesPlain: boolean;
  private readonly compounds: RecentText = new RecentText(this);

  constructor(private readonly defs: DefTable) {
    super(defs.terms);
    this.quote = ESCAPED_QUOTE;
    this.areNamesPlain = !defs.names.hasByte((byte) => byte < SPACE || byte > LAST_ASCII || SHORT_ESCAPES[byte] !== 0);
  }

  value(term: Packed): void {
    const payload = payloadOf(term);
    switch (formOf(term)) {
      case Form.Unset:
        return this.phrase(NULL);
      case Form.Bit:
      case Form.Int:
        return this.packed(term);
      case Form.String:
      case Form.Code:
        this.byte(QUOTE);
        this.stringAt(payload);
        return this.byte(QUOTE);
    }
    if (this.compounds.repeats(term)) return;
    const start = this.length;
    this.compound(term);
    this.compounds.remember(term, start);
  }

  private compound(term: Packed): void {
    const payload = payloadOf(term);
    switch (formOf(term)) {
      case Form.NarrowBits:
        return this.narrowArray(payload);
      case Form.Bits:
      case Form.List:
        return this.array(payload);
      case Form.Dag:
        return this.dagObject(term);
      case Form.Def:
        return this.defObject(term);
      case Form.Variable:
        this.text('{"kind":"var"');
        return this.close(term, payload);
      case Form.BitOf:
        return this.bitObject(term, variableOfBit(term), indexOfBit(term));
      case Form.Other:
        return this.otherValue(term, this.store.objects[payload]);
    }
  }

  quotedName(index: number): void {
    this.byte(QUOTE);
    this.defName(index);
    this.byte(QUOTE);
  }

  override defName(index: number): void {
    const { view, starts } = this.defs.names;
    if (this.areNamesPlain) this.copy(view, starts[index], starts[index + 1]);
    else super.defName(index);
  }

  protected override content(source: DataView, start: number, end: number): void {
    this.reserve((end - start) * 2);
    const { bytes } = this;
    let { length } = this;
    for (let at = start; at < end; at++) {
      const byte = source.getUint8(at);
      const escape = SHORT_ESCAPES[byte];
      if (escape !== 0) bytes[length++] = BACKSLASH;
      else if (byte < SPACE || byte > LAST_ASCII)
        return this.text(quote(byteStringAt(source, start, end - start)).slice(1, -1));
      bytes[length++] = escape || byte;
    }
    this.length = length;
  }

  private narrowArray(pattern: number): void {
    this.byte(OPEN_ARRAY);
    for (let index = 0; index < widthOfPattern(pattern); index++) {
      if (index > 0) this.byte(COMMA);
      this.integer((pattern >> index) & 1);
    }
    this.byte(CLOSE_ARRAY);
  }

  private array(entry: number): void {
    const { array } = this.store.words;
    this.byte(OPEN_ARRAY);
    for (let index = 0; index < array[entry + Entry.Count]; index++) {
      if (index > 0) this.byte(COMMA);
      this.value(array[entry + Entry.Content + index]);
    }
    this.byte(CLOSE_ARRAY);
  }

  private defObject(def: Packed): void {
    this.phrase(OPEN_DEF);
    this.packed(def);
    this.phrase(DEF_KIND);
    this.packed(def);
    this.phrase(CLOSE_OBJECT);
  }

  private dagObject(dag: Packed): void {
    const { array } = this.store.words;
    const start = payloadOf(dag) + Entry.Content;
    const end = start + 2 * array[payloadOf(dag) + Entry.Count];
    this.phrase(OPEN_DAG);
    for (let at = start + 2; at < end; at += 2) {
      if (at > start + 2) this.byte(COMMA);
      this.byte(OPEN_ARRAY);
      this.value(array[at]);
      this.byte(COMMA);
      this.value(array[at + 1]);
      this.byte(CLOSE_ARRAY);
    }
    this.phrase(DAG_KIND);
    if (formOf(array[start + 1]) !== Form.Unset) {
      this.text(',"name":');
      this.value(array[start + 1]);
    }
    this.phrase(OPERATOR);
    this.value(array[start]);
    this.close(dag);
  }

  private otherValue(packed: Packed, term: Term): void {
    if (term.kind === Kind.Int) return this.packed(packed);
    if (term.kind === Kind.Record) return this.defObject(packed);
    if (term.kind === Kind.BitOf && term.first.kind === Kind.Variable)
      return this.bitObject(packed, payloadOf(this.store.pack(term.first)), term.detail);
    this.text('{"kind":"complex"');
    this.close(packed);
  }

  private bitObject(bit: Packed, variable: number, index: number): void {
    this.phrase(OPEN_BIT);
    this.integer(index);
    this.phrase(BIT_KIND);
    this.close(bit, variable);
  }

  private close(term: Packed, variable?: number): void {
    this.phrase(PRINTABLE);
    this.packed(term);
    if (variable !== undefined) {
      this.phrase(VARIABLE);
      this.variable(variable);
    }
    this.phrase(CLOSE_OBJECT);
  }
}
