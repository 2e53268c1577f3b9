// `.field`, `{bits}`, `[elements]` and `#`.
import { didYouMean } from '@wavesmith/support';
import { apply, selectField } from '../evaluation/evaluate';
import { CLOSED_RANGE, CONCATENATE_LISTS, ELEMENT, SLICE } from '../evaluation/operators/lists';
import { CAST } from '../evaluation/operators/records';
import { CONCATENATE_STRINGS } from '../evaluation/operators/strings';
import { LIMITS, checkLimit } from '../limits';
import { bitAt } from '../model/conversions';
import { EMPTY_STRING, Kind, makeBitOf, makeBits, makeList, type Term, UNSET } from '../model/terms';
import { INT, STRING, type Type, TypeKind } from '../model/types';
import { describe } from '../print/terms';
import { raise } from '../problem';
import type * as Tree from '../syntax/tree';
import { compileExpression, compileName } from './expressions';
import type { Scope } from './scope';

export function compileSuffixes(term: Term, node: Tree.Suffixed, scope: Scope, expected: Type | undefined): Term {
  try {
    for (let index = 0; index < node.suffixes.length; index++) {
      const suffix = node.suffixes[index];
      if (suffix.kind === 'identifier') term = compileField(term, suffix, scope);
      else if (suffix.kind === 'paste') term = compilePaste(term, suffix, scope, expected);
      else if (suffix.kind === 'bit-selection') term = compileBitSelection(term, suffix, scope);
      else term = compileListSelection(term, suffix, scope);
    }
    return term;
  } catch (problem) {
    throw scope.blameFolding(problem, node);
  }
}

function compileField(record: Term, node: Tree.Identifier, scope: Scope): Term {
  const { text, start } = node;
  const name = scope.world.nameOf(node);
  const type = record.kind === Kind.Record ? record.shape.find(name)?.type : record.type.fieldType(name);
  if (type !== undefined) {
    scope.world.observer?.fieldSelected?.(node, name, record);
    return selectField(record, name, type);
  }
  const owners = record.kind === Kind.Record ? [record] : record.type.classes.map(({ body }) => body);
  const fieldNames = owners.flatMap(({ shape }) => shape.fieldNames);
  return raise(`${describe(record)} has no field '${text}'${didYouMean(text, fieldNames)}`, start);
}

function compilePaste(left: Term, { right, start }: Tree.Paste, scope: Scope, expected: Type | undefined): Term {
  if (left.type.kind === TypeKind.List) {
    if (right === undefined) return left;
    const list = compileExpression(right, scope, expected);
    if (list.type.kind !== TypeKind.List) raise(`'#' cannot join a list with ${describe(list)}`, start);
    return apply(scope.frame, CONCATENATE_LISTS, left.type, left, list);
  }
  const asString = (term: Term): Term => {
    if (term === UNSET) raise("'#' cannot join '?'", start);
    return term.type === STRING ? term : apply(scope.frame, CAST, STRING, term);
  };
  return concatenate(
    asString(left),
    right === undefined ? EMPTY_STRING : asString(compileName(right, scope, undefined)),
    scope,
  );
}

export function concatenate(left: Term, right: Term, scope: Scope): Term {
  return apply(scope.frame, CONCATENATE_STRINGS, STRING, left, right);
}

function compileBitSelection(source: Term, { ranges, start }: Tree.BitSelection, scope: Scope): Term {
  const indices = compileRanges(ranges, scope).reverse();
  if (source.kind !== Kind.Int && source.type.kind !== TypeKind.Bits)
    raise(`cannot select bits of ${describe(source)}`, start);
  const width = source.kind === Kind.Int ? 64 : source.type.width;
  const bits: Term[] = [];
  for (const index of indices) {
    if (index >= width) raise(`${describe(source)} has no bit ${index}`, start);
    bits.push(source.kind === Kind.Int || source.kind === Kind.Bits ? bitAt(source, index) : makeBitOf(source, index));
  }
  return makeBits(bits);
}

/** The numbers in constant ranges, in the order written. */
export function compileRanges(ranges: readonly Tree.Range[], scope: Scope): number[] {
  const numbers: number[] = [];
  for (const range of ranges) appendRange(numbers, compileExpression(range.first, scope, undefined), range, scope);
  return numbers;
}

export function appendRange(numbers: number[], firstTerm: Term, range: Tree.Range, scope: Scope): void {
  const first = rangeBound(firstTerm, range.first, scope);
  const last =
    range.last === undefined ? first : rangeBound(compileExpression(range.last, scope, undefined), range.last, scope);
  const count = Math.abs(last - first) + 1;
  checkLimit(numbers.length + count, LIMITS.elements, 'numbers in a range', range.first.start);
  for (let step = 0; step < count; step++) numbers.push(first < last ? first + step : first - step);
}

function rangeBound(term: Term, node: Tree.Span, scope: Scope): number {
  if (term.kind !== Kind.Int) scope.refuse(node, `a range needs a constant int here, not ${describe(term)}`);
  return term.value < 0 || term.value >= 2 ** 32
    ? scope.refuse(node, `a range cannot reach ${term.value}`)
    : Number(term.value);
}

function compileListSelection(list: Term, { ranges, hasComma, start }: Tree.ListSelection, scope: Scope): Term {
  if (list.type.kind !== TypeKind.List) raise(`cannot select elements of ${describe(list)}`, start);
  const parts = ranges.map((range) => compileIndices(range, scope));
  if (!hasComma && parts[0].type === INT) return apply(scope.frame, ELEMENT, list.type.element!, list, parts[0]);
  const runs: Term[] = [];
  for (let index = 0; index < parts.length;) {
    let end = index;
    while (end < parts.length && parts[end].type === INT) end++;
    runs.push(end === index ? parts[end++] : makeList(parts.slice(index, end), INT.list));
    index = end;
  }
  const indices = runs.reduce((left, right) => apply(scope.frame, CONCATENATE_LISTS, INT.list, left, right));
  return apply(scope.frame, SLICE, list.type, list, indices);
}

/** An int, or a list of them. */
function compileIndices({ first, last }: Tree.Range, scope: Scope): Term {
  const index = (node: Tree.Expression, allowsList: boolean): Term => {
    const term = compileExpression(node, scope, undefined);
    if (term.type === INT || (allowsList && term.type === INT.list)) return term;
    return raise(
      `expected an int${allowsList ? ' or a list of ints' : ''} as an index, not ${describe(term)}`,
      node.start,
    );
  };
  if (last === undefined) return index(first, true);
  if (last.kind === 'integer' && last.value < 0) raise(`a range cannot reach ${last.value}`, last.start);
  return apply(scope.frame, CLOSED_RANGE, INT.list, index(first, false), index(last, false));
}
