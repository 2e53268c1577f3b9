// Integers are 64 bits wide and wrap. Each operator tries plain numbers first, and bigints where those would be inexact.
import { integerOf } from '../../model/conversions';
import { type Integer, isInt32, wrapInteger } from '../../model/integers';
import { defineOperator, type Operator, Strategy } from '../../model/operator';
import type { DefTerm } from '../../model/def';
import { isString, Kind, makeBit, makeInt, type Term } from '../../model/terms';
import { raise } from '../../problem';

function unary(name: string, compute: (value: Integer) => Integer): Operator {
  return defineOperator(name, 1, (operand) => {
    const value = integerOf(operand);
    return value === undefined ? undefined : makeInt(compute(value));
  });
}

function binary(
  name: string,
  narrow: (left: number, right: number) => number,
  wide: (left: bigint, right: bigint) => bigint,
  traits?: Partial<Operator>,
): Operator {
  const fold = (first: Term, second: Term): Term | undefined => {
    const left = integerOf(first);
    const right = integerOf(second);
    if (left === undefined || right === undefined) return undefined;
    const quick = isInt32(left) && isInt32(right) ? narrow(left, right) : NaN;
    return makeInt(Number.isSafeInteger(quick) ? quick || 0 : wrapInteger(wide(BigInt(left), BigInt(right))));
  };
  return defineOperator(name, 2, fold, traits);
}

const INT64_MIN = -(1n << 63n);

function divide(left: bigint, right: bigint): bigint {
  if (right === 0n) raise('division by zero');
  return left === INT64_MIN && right === -1n
    ? raise('the result of this division does not fit in 64 bits')
    : left / right;
}

function shift(
  name: string,
  narrow: (left: number, right: number) => number,
  wide: (left: bigint, right: bigint) => bigint,
): Operator {
  return binary(
    name,
    (value, count) => (count >= 0 && count < 31 ? narrow(value, count) : NaN),
    (value, count) =>
      count >= 0n && count < 64n
        ? wide(value, count)
        : raise(`'${name}' cannot shift by ${count}: the range is 0...63`),
  );
}

export const ADD = binary(
  '!add',
  (left, right) => left + right,
  (left, right) => left + right,
);
export const SUBTRACT = binary(
  '!sub',
  (left, right) => left - right,
  (left, right) => left - right,
);
export const MULTIPLY = binary(
  '!mul',
  (left, right) => left * right,
  (left, right) => left * right,
);
export const DIVIDE = binary('!div', (left, right) => Math.trunc(left / right), divide);
export const AND = binary(
  '!and',
  (left, right) => left & right,
  (left, right) => left & right,
  { strategy: Strategy.ShortCircuit, absorbs: 0 },
);
export const OR = binary(
  '!or',
  (left, right) => left | right,
  (left, right) => left | right,
  { strategy: Strategy.ShortCircuit, absorbs: -1 },
);
export const XOR = binary(
  '!xor',
  (left, right) => left ^ right,
  (left, right) => left ^ right,
);
export const SHIFT_LEFT = shift(
  '!shl',
  (value, count) => value * (1 << count),
  (value, count) => value << count,
);
export const SHIFT_RIGHT_ARITHMETIC = shift(
  '!sra',
  (value, count) => value >> count,
  (value, count) => value >> count,
);
export const SHIFT_RIGHT_LOGICAL = shift(
  '!srl',
  (value, count) => (value < 0 ? NaN : value >> count),
  (value, count) => BigInt.asUintN(64, value) >> count,
);

export const NOT = unary('!not', (value) => (value === 0 ? 1 : 0));
export const LOG_TWO = unary('!logtwo', (value) =>
  value > 0 ? value.toString(2).length - 1 : raise(`'!logtwo' needs a positive number, not ${value}`),
);

type ComparisonKey = Integer | string | DefTerm;

/** What `===` and `<` can compare in the term's place, once it is known. */
export function comparisonKey(term: Term): ComparisonKey | undefined {
  return term.kind === Kind.Record ? term : isString(term) ? term.value : integerOf(term);
}

function comparison(name: string, holds: (left: ComparisonKey, right: ComparisonKey) => boolean): Operator {
  return defineOperator(name, 2, (first, second) => {
    const left = comparisonKey(first);
    const right = comparisonKey(second);
    return left === undefined || right === undefined ? undefined : makeBit(holds(left, right));
  });
}

export const EQUAL = comparison('!eq', (left, right) => left === right);
export const NOT_EQUAL = comparison('!ne', (left, right) => left !== right);
export const LESS = comparison('!lt', (left, right) => left < right);
export const LESS_OR_EQUAL = comparison('!le', (left, right) => left <= right);
export const GREATER = comparison('!gt', (left, right) => left > right);
export const GREATER_OR_EQUAL = comparison('!ge', (left, right) => left >= right);
