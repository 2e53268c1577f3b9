import { flatMap } from '@wavesmith/support';
import { LIMITS, checkLimit } from '../../limits';
import { filledArray, joined } from '../../model/conversions';
import { type Integer, wrapInteger } from '../../model/integers';
import { defineOperator, Notation } from '../../model/operator';
import { isString, Kind, type ListTerm, makeInt, makeList, type Term, UNSET } from '../../model/terms';
import { INT, TypeKind } from '../../model/types';
import { raise } from '../../problem';
import { comparisonKey } from './arithmetic';

function checkLength(length: Integer): number {
  checkLimit(Number(length), LIMITS.elements, 'elements in a list');
  return Number(length);
}

function nonEmpty(list: ListTerm, operator: string): readonly Term[] {
  return list.elements.length > 0 ? list.elements : raise(`'${operator}' needs a list that is not empty`);
}

export const HEAD = defineOperator('!head', 1, (list) =>
  list.kind === Kind.List ? nonEmpty(list, '!head')[0] : undefined,
);

export const TAIL = defineOperator('!tail', 1, (list) =>
  list.kind === Kind.List ? makeList(nonEmpty(list, '!tail').slice(1), list.type) : undefined,
);

function sizeOf(term: Term): number | undefined {
  if (term.kind === Kind.List) return term.elements.length;
  if (term.kind === Kind.Dag) return term.elements.length - 1;
  return isString(term) ? term.value.length : undefined;
}

export const SIZE = defineOperator('!size', 1, (term) => {
  const size = sizeOf(term);
  return size === undefined ? undefined : makeInt(size);
});

export const EMPTY = defineOperator('!empty', 1, (term) => {
  const size = sizeOf(term);
  return size === undefined ? undefined : makeInt(size === 0 ? 1 : 0);
});

export const CONCATENATE_LISTS = defineOperator('!listconcat', 2, (left, right) => {
  if (left.kind !== Kind.List || right.kind !== Kind.List) return undefined;
  if (right.elements.length === 0) return left;
  if (left.elements.length === 0 && left.type === right.type) return right;
  return makeList(joined(left.elements, right.elements), left.type);
});

export const SPLAT = defineOperator('!listsplat', 2, (element, count) => {
  if (element === UNSET || count.kind !== Kind.Int) return undefined;
  if (count.value < 0) raise(`'!listsplat' cannot take the negative count ${count.value}`);
  return makeList(filledArray(checkLength(count.value)).fill(element), element.type.list);
});

export const REMOVE = defineOperator('!listremove', 2, (list, unwanted) => {
  if (list.kind !== Kind.List || unwanted.kind !== Kind.List) return undefined;
  if (list.elements.length === 0 || unwanted.elements.length === 0) return list;
  const kept = without(list.elements, unwanted.elements);
  return kept.length === list.elements.length ? list : makeList(kept, list.type);
});

/** A search of so few is quicker than making a set of them. */
const FEW = 8;

function without(elements: readonly Term[], unwanted: readonly Term[]): Term[] {
  const keys = unwanted.map(comparisonKey);
  const keySet = keys.length > FEW ? new Set(keys) : undefined;
  return elements.filter((element) => {
    const key = comparisonKey(element);
    return key === undefined || !(keySet?.has(key) ?? keys.includes(key));
  });
}

export const FLATTEN = defineOperator('!listflatten', 1, (list) => {
  if (list.kind !== Kind.List) return undefined;
  if (list.type.element!.kind !== TypeKind.List) return list;
  if (!list.elements.every((inner) => inner.kind === Kind.List)) return undefined;
  checkLength(list.elements.reduce((length, inner) => length + inner.elements.length, 0));
  return makeList(
    flatMap(list.elements, (inner) => inner.elements),
    list.type.element!,
  );
});

function elementAt(list: ListTerm, index: Term): Term | undefined {
  return index.kind === Kind.Int && index.value >= 0 && index.value < list.elements.length
    ? list.elements[Number(index.value)]
    : undefined;
}

export const ELEMENT = defineOperator(
  '[]',
  2,
  (list, index) => (list.kind === Kind.List ? elementAt(list, index) : undefined),
  { notation: Notation.Index },
);

export const SLICE = defineOperator(
  '[,]',
  2,
  (list, indices) => {
    if (list.kind !== Kind.List || indices.kind !== Kind.List) return undefined;
    const elements = indices.elements.map((index) => elementAt(list, index));
    return elements.every((element) => element !== undefined) ? makeList(elements, list.type) : undefined;
  },
  { notation: Notation.Index },
);

function progression(start: Integer, step: Integer, count: Integer): ListTerm {
  const elements = filledArray(checkLength(count));
  for (let index = 0; index < elements.length; index++) {
    const distance = index * Number(step);
    const isExact =
      typeof start === 'number' && Number.isSafeInteger(distance) && Number.isSafeInteger(start + distance);
    elements[index] = makeInt(isExact ? start + distance : wrapInteger(BigInt(start) + BigInt(index) * BigInt(step)));
  }
  return makeList(elements, INT.list);
}

/** Both ends belong to it, and it may run downwards. */
export const CLOSED_RANGE = defineOperator(
  '...',
  2,
  (first, last) => {
    if (first.kind !== Kind.Int || last.kind !== Kind.Int) return undefined;
    const distance = BigInt(last.value) - BigInt(first.value);
    return progression(first.value, distance < 0n ? -1 : 1, (distance < 0n ? -distance : distance) + 1n);
  },
  { notation: Notation.Range },
);

export const RANGE = defineOperator('!range', 3, (start, end, step) => {
  if (start.kind !== Kind.Int || end.kind !== Kind.Int || step.kind !== Kind.Int) return undefined;
  if (step.value === 0) raise("the step of '!range' cannot be 0");
  if (start.value === 0 && step.value === 1) return progression(0, 1, end.value > 0 ? end.value : 0);
  const sign = step.value < 0 ? -1n : 1n;
  const [distance, stride] = [(BigInt(end.value) - BigInt(start.value)) * sign, BigInt(step.value) * sign];
  return progression(start.value, step.value, distance > 0n ? (distance + stride - 1n) / stride : 0n);
});
