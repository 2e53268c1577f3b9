// A term is a value, or an expression that waits for something. Terms never change, so records share them freely.
// All kinds but the def have one object layout, so that V8 need not learn each place's kinds, and compile it anew for each.
import { lengthOf } from '../byte-strings';
import { LIMITS, checkLimit } from '../limits';
import { NOT_PACKED, type Packed } from '../store/packed';
import type { Position } from '../syntax/source-map';
import type { DefTerm } from './def';
import type { Integer } from './integers';
import type { Name } from './names';
import type { Operator } from './operator';
import type { Class } from './templates';
import { BIT, bitsType, DAG, INT, STRING, type Type, UNKNOWN } from './types';

export enum Kind {
  Unset,
  Bit,
  Int,
  String,
  /** A string written as `[{…}]`, which differs only in how it prints. */
  Code,
  Record,
  Bits,
  List,
  Dag,
  Call,
  Variable,
  BitOf,
  FieldOf,
  Operation,
}

/** What a term waits for, as a bit set. Evaluation skips every term that waits for nothing which it supplies. */
export enum Need {
  /** Set in any term that is or holds an expression, even one that nothing can help. */
  Unresolved = 1,
  /** The end of the record, when a look-up by name gets its last chance. */
  Finish = 2,
  /** Nothing: the next evaluation folds it. */
  AnyEvaluation = 4,
  ClassArgument = 8,
  MulticlassArgument = 16,
  Field = 32,
  AnonymousName = 64,
  /** The iterator of an outermost `foreach`. Each nested one takes the next bit, while there is one. */
  FirstIterator = 1 << 7,
  LastIterator = 1 << 10,
  /** The variables of an outermost `!foreach`, `!filter` or `!foldl`. Each nested one takes the next bit. */
  FirstLocal = 1 << 11,
  LastLocal = 1 << 29,
  AnyVariable = (1 << 30) - 8,
}

interface Common<K extends Kind> {
  readonly kind: K;
  readonly type: Type;
  readonly needs: number;
  /** Set once a def holds it. */
  packed: Packed;
  /** See Identities. Zero until asked for. */
  identity: number;
}

interface Scalar<K extends Kind, Value> extends Common<K> {
  readonly value: Value;
}

interface Composite<K extends Kind, Detail> extends Common<K> {
  readonly detail: Detail;
  /** The stamp of the frame that last evaluated it and, if it is shared, what it gave there, so that it costs once. */
  stamp: number;
  value: Term | undefined;
}

interface Aggregate<K extends Kind, Detail> extends Composite<K, Detail> {
  readonly elements: readonly Term[];
}

/** Operands that are not used are UNSET. */
interface Expression<K extends Kind, Detail> extends Composite<K, Detail> {
  readonly first: Term;
  readonly second: Term;
  readonly third: Term;
}

export type UnsetTerm = Scalar<Kind.Unset, undefined>;
export type BitTerm = Scalar<Kind.Bit, number>;
export type IntTerm = Scalar<Kind.Int, Integer>;
export type StringTerm = Scalar<Kind.String | Kind.Code, string>;
/** Least significant first. The detail is the expression of which these are all the bits in order, if there is one. */
export type BitsTerm = Aggregate<Kind.Bits, Term | undefined>;
export type ListTerm = Aggregate<Kind.List, undefined>;
/** The operator and then the arguments. The detail has their names, unless none has one. */
export type DagTerm = Aggregate<Kind.Dag, DagNames | undefined>;
/** Each is a string, or unset. */
export type DagNames = readonly Term[];
/** `Class<…>`, with the arguments as written. */
export type CallTerm = Aggregate<Kind.Call, CallSite>;
export interface VariableTerm extends Omit<Expression<Kind.Variable, Name>, 'value'> {
  /** Those of its bits that have been asked for. Every encoding names them, so each is made once. */
  value: BitOfTerm[] | undefined;
}
export type BitOfTerm = Expression<Kind.BitOf, number>;
export type FieldOfTerm = Expression<Kind.FieldOf, Name>;
export type OperationTerm = Expression<Kind.Operation, Operator>;

export type AggregateTerm = BitsTerm | ListTerm | DagTerm | CallTerm;
export type CompositeTerm = AggregateTerm | VariableTerm | BitOfTerm | FieldOfTerm | OperationTerm;
export type Term = UnsetTerm | BitTerm | IntTerm | StringTerm | DefTerm | CompositeTerm;

export interface CallSite {
  readonly target: Class;
  readonly position: Position;
  /** The parameters given by name. Their arguments come last. */
  readonly named: readonly Name[];
}

/** The one place where a term is made. The type of each kind shows only the fields that it uses. */
function make(
  kind: Kind,
  type: Type,
  needs: number,
  value: unknown,
  detail: unknown,
  elements: readonly Term[] | undefined,
  first: Term | undefined,
  second: Term | undefined,
  third: Term | undefined,
): unknown {
  // prettier-ignore
  return {
    kind, type, needs, packed: NOT_PACKED, value, elements, detail, stamp: 0, first, second, third, identity: 0,
  };
}

function scalar<K extends Kind, Value>(kind: K, type: Type, value: Value): Scalar<K, Value> {
  // A first detail that is a number tells V8 early that a detail may be one.
  return make(kind, type, 0, value, 0, undefined, undefined, undefined, undefined) as Scalar<K, Value>;
}

function aggregate<K extends Kind, Detail>(
  kind: K,
  type: Type,
  needs: number,
  detail: Detail,
  elements: readonly Term[],
): Aggregate<K, Detail> {
  for (let index = 0; index < elements.length; index++) needs |= elements[index].needs;
  return make(kind, type, needs, undefined, detail, elements, undefined, undefined, undefined) as Aggregate<K, Detail>;
}

function expression<K extends Kind, Detail>(
  kind: K,
  type: Type,
  needs: number,
  detail: Detail,
  first: Term,
  second: Term,
  third: Term,
): Expression<K, Detail> {
  needs |= Need.Unresolved;
  return make(kind, type, needs, undefined, detail, undefined, first, second, third) as Expression<K, Detail>;
}

export const UNSET: UnsetTerm = scalar(Kind.Unset, UNKNOWN, undefined);
export const ZERO_BIT: BitTerm = scalar(Kind.Bit, BIT, 0);
export const ONE_BIT: BitTerm = scalar(Kind.Bit, BIT, 1);
export const EMPTY_STRING: StringTerm = scalar(Kind.String, STRING, '');

const SMALL_INTS = Array.from({ length: 513 }, (_, index): IntTerm => scalar(Kind.Int, INT, index - 1));

export function makeBit(isSet: boolean): BitTerm {
  return isSet ? ONE_BIT : ZERO_BIT;
}

export function makeInt(value: Integer): IntTerm {
  return typeof value === 'number' && value >= -1 && value < 512 ? SMALL_INTS[value + 1] : scalar(Kind.Int, INT, value);
}

export function makeString(value: string, kind: StringTerm['kind'] = Kind.String): StringTerm {
  const length = lengthOf(value);
  checkLimit(length, LIMITS.stringBytes, 'bytes in a string');
  return length === 0 && kind === Kind.String ? EMPTY_STRING : scalar(kind, STRING, value);
}

export function makeBits(elements: readonly Term[], source?: Term, type = bitsType(elements.length)): BitsTerm {
  return aggregate(Kind.Bits, type, 0, source, elements);
}

export function makeList(elements: readonly Term[], type: Type): ListTerm {
  checkLimit(elements.length, LIMITS.elements, 'elements in a list');
  return aggregate(Kind.List, type, 0, undefined, elements);
}

export function makeDag(elements: readonly Term[], names: DagNames | undefined): DagTerm {
  checkLimit(elements.length, LIMITS.elements, 'arguments in a dag');
  return aggregate(Kind.Dag, DAG, 0, names, elements);
}

export function makeCall(site: CallSite, args: readonly Term[], needs = 0): CallTerm {
  return aggregate(Kind.Call, site.target.type, needs | Need.Unresolved, site, args);
}

export function makeVariable(name: Name, type: Type, need: number): VariableTerm {
  name.roles |= need;
  return expression(Kind.Variable, type, need, name, UNSET, UNSET, UNSET) as VariableTerm;
}

export function makeBitOf(source: Term, index: number): BitOfTerm {
  if (source.kind !== Kind.Variable) return newBitOf(source, index);
  return ((source.value ??= [])[index] ??= newBitOf(source, index));
}

function newBitOf(source: Term, index: number): BitOfTerm {
  return expression(Kind.BitOf, BIT, source.needs, index, source, UNSET, UNSET);
}

export function makeFieldOf(record: Term, name: Name, type: Type): FieldOfTerm {
  return expression(Kind.FieldOf, type, record.needs, name, record, UNSET, UNSET);
}

export function makeOperation(
  operator: Operator,
  type: Type,
  first: Term,
  second: Term = UNSET,
  third: Term = UNSET,
  needs = operator.needs | first.needs | second.needs | (third.needs & ~operator.binds),
): OperationTerm {
  return expression(Kind.Operation, type, needs, operator, first, second, third);
}

export function isString(term: Term): term is StringTerm {
  return term.type === STRING && term.needs === 0;
}

/** The terms directly inside. Too slow for the evaluator's inner loops. */
export function partsOf(term: Term): readonly Term[] {
  const { elements, first, second, third } = term as Partial<Aggregate<Kind, unknown> & Expression<Kind, unknown>>;
  return elements ?? (first === undefined ? [] : [first, second!, third!]);
}
