// A term as one number: its form, and above that a payload. Equal numbers from one store are equal terms.

export type Packed = number;

export enum Form {
  Unset,
  /** The payload is the value. */
  Bit,
  Int,
  /** The payload is the value with a 1 put above it. */
  NarrowBits,
  /** The payload is the def's index. */
  Def,
  /** The payload is its number among the store's variables. */
  Variable,
  /** A bit of a variable; see `packedBitOf`. */
  BitOf,
  /** Anything that has no other form, which the store keeps as the object that it is. The payload is its number there. */
  Other,
  // For the rest, the payload is where their entry starts.
  String,
  Code,
  Bits,
  List,
  Dag,
}

const FORM_BITS = 4;
export const PAYLOAD_LIMIT = 1 << (31 - FORM_BITS);
/** What a term holds until a store has packed it. */
export const NOT_PACKED = -1;

/** The words of an entry. */
export enum Entry {
  /** Of bytes or elements. */
  Count,
  /** The number of the term that was unpacked from it, or 0. */
  Unpacked,
  /** For a list, the number of its type. */
  Type,
  /** The bytes, or the elements. In a dag each is followed by its name, a string or unset. */
  Content,
}

export function packed(form: Form, payload: number): Packed {
  return (payload << FORM_BITS) | form;
}

export function formOf(term: Packed): Form {
  return term & ((1 << FORM_BITS) - 1);
}

export function payloadOf(term: Packed): number {
  return term >> FORM_BITS;
}

const BIT_INDEX_BITS = 8;

/** Gives NOT_PACKED when the two do not fit. */
export function packedBitOf(variable: number, index: number): Packed {
  const fits = index < 1 << BIT_INDEX_BITS && variable < PAYLOAD_LIMIT >> BIT_INDEX_BITS;
  return fits ? packed(Form.BitOf, (variable << BIT_INDEX_BITS) | index) : NOT_PACKED;
}

export function variableOfBit(bit: Packed): number {
  return payloadOf(bit) >> BIT_INDEX_BITS;
}

export function indexOfBit(bit: Packed): number {
  return payloadOf(bit) & ((1 << BIT_INDEX_BITS) - 1);
}
