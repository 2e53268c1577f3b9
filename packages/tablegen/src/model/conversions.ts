import { fitsInBits, type Integer, integerBit, wrapInteger } from './integers';
import {
  type BitsTerm,
  Kind,
  type ListTerm,
  makeBit,
  makeBitOf,
  makeBits,
  makeInt,
  makeList,
  ONE_BIT,
  type Term,
  UNSET,
  ZERO_BIT,
} from './terms';
import { BIT, bitsType, INT, type Type, TypeKind } from './types';

/** The same value as the other type, if that takes no evaluation. */
export function convert(term: Term, type: Type): Term | undefined {
  if (term.type === type) return term;
  switch (term.kind) {
    case Kind.Unset:
      return term;
    case Kind.Int:
      if (type === BIT) return term.value === 0 || term.value === 1 ? makeBit(term.value === 1) : undefined;
      return type.kind === TypeKind.Bits && fitsInBits(term.value, type.width)
        ? integerBits(term.value, type)
        : undefined;
    case Kind.Bits:
      if (type === BIT) return term.elements.length === 1 ? term.elements[0] : undefined;
      return type === INT ? convertToInt(term) : undefined;
    case Kind.List:
      return type.kind === TypeKind.List ? convertList(term, type) : undefined;
    default:
      if (term.type !== BIT) return term.type.isA(type) ? term : undefined;
      if (type === INT) return convertToInt(term);
      return type.width === 1 ? spreadBits(term, type) : undefined;
  }
}

function convertToInt(term: Term): Term | undefined {
  const value = integerOf(term);
  return value === undefined ? undefined : makeInt(value);
}

/** A list whose elements all suit the type keeps its own, narrower one. */
function convertList(list: ListTerm, type: Type): Term | undefined {
  let converted: Term[] | undefined;
  for (let index = 0; index < list.elements.length; index++) {
    const element = convert(list.elements[index], type.element!);
    if (element === undefined) return undefined;
    if (element !== list.elements[index]) (converted ??= list.elements.slice())[index] = element;
  }
  return converted === undefined ? list : makeList(converted, type);
}

/** The value of an int, a bit, or bits that are all known. */
export function integerOf(term: Term): Integer | undefined {
  if (term.kind === Kind.Int || term.kind === Kind.Bit) return term.value;
  return term.kind === Kind.Bits && term.needs === 0 ? bitsValue(term.elements) : undefined;
}

const SAFE_BITS = 53;

function bitsValue(bits: readonly Term[]): Integer | undefined {
  let value = 0;
  for (let index = bits.length - 1; index >= 0; index--) {
    if (bits[index] === UNSET) return undefined;
    value = value * 2 + (bits[index] === ONE_BIT ? 1 : 0);
  }
  return value < 2 ** SAFE_BITS ? value : wrapInteger(unsignedValue(bits.slice(0, 64)));
}

/** The value of bits that are all known, however many. */
export function unsignedValue(bits: readonly Term[]): bigint {
  return bits.reduceRight((value, bit) => value * 2n + (bit === ONE_BIT ? 1n : 0n), 0n);
}

/** Narrow constants are made once each, by their pattern: their value with a 1 put above it. */
const INTERNED_WIDTH = 12;
const internedBits = new Array<BitsTerm | undefined>(2 << INTERNED_WIDTH).fill(undefined);

function integerBits(value: Integer, type: Type): BitsTerm {
  if (type.width > INTERNED_WIDTH || typeof value === 'bigint') return buildIntegerBits(value, type);
  const limit = 1 << type.width;
  return narrowBits(limit | (value & (limit - 1)));
}

export function narrowBits(pattern: number): BitsTerm {
  return (internedBits[pattern] ??= buildIntegerBits(pattern, bitsType(widthOfPattern(pattern))));
}

export function widthOfPattern(pattern: number): number {
  return 31 - Math.clz32(pattern);
}

/** Gives 0 unless the bits are a narrow constant. */
export function narrowPatternOf({ elements }: BitsTerm): number {
  if (elements.length > INTERNED_WIDTH) return 0;
  let pattern = 1;
  for (let index = elements.length - 1; index >= 0; index--) {
    if (elements[index] !== ZERO_BIT && elements[index] !== ONE_BIT) return 0;
    pattern = pattern * 2 + (elements[index] === ONE_BIT ? 1 : 0);
  }
  return pattern;
}

function buildIntegerBits(value: Integer, type: Type): BitsTerm {
  const bits = filledArray(type.width);
  for (let index = 0; index < type.width; index++) bits[index] = makeBit(integerBit(value, index));
  return makeBits(bits, undefined, type);
}

export function bitAt(term: Term, index: number): Term {
  if (term.kind === Kind.Bits) return index < term.elements.length ? term.elements[index] : UNSET;
  if (term.kind === Kind.Int) return makeBit(integerBit(term.value, index));
  return term.type === BIT || term === UNSET ? term : makeBitOf(term, index);
}

/** Any term as separate bits, which is how a `bits` field holds it. */
export function spreadBits(term: Term, type: Type): BitsTerm {
  if (term.kind === Kind.Int) return integerBits(term.value, type);
  if (term.kind === Kind.Bit && type.width === 1) return integerBits(term.value, type);
  const bits = filledArray(type.width);
  for (let index = 0; index < type.width; index++) bits[index] = bitAt(term, index);
  return makeBits(bits, term.needs !== 0 && term.kind !== Kind.Bits ? term : undefined, type);
}

/** As `concat`, which V8 leaves to its runtime. It passes over the first `skipped` on the right. */
export function joined(left: readonly Term[], right: readonly Term[], skipped = 0): Term[] {
  const terms = filledArray(left.length + right.length - skipped);
  for (let index = 0; index < left.length; index++) terms[index] = left[index];
  for (let index = skipped; index < right.length; index++) terms[left.length + index - skipped] = right[index];
  return terms;
}

const UNSET_TERMS: Term[] = [];
/** By length. V8 copies a whole array faster than a part of one. */
const SHORT_ARRAYS = Array.from({ length: 65 }, (_, length) => partOfUnset(length));

/** An array with no holes and no spare room, since a hole slows every later read and most arrays are kept. */
export function filledArray(length: number): Term[] {
  return length < SHORT_ARRAYS.length ? SHORT_ARRAYS[length].slice() : partOfUnset(length);
}

function partOfUnset(length: number): Term[] {
  while (UNSET_TERMS.length < length) UNSET_TERMS.push(UNSET);
  return UNSET_TERMS.slice(0, length);
}
