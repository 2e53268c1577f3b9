import { LIMITS, checkLimit } from '../../limits';
import { integerOf } from '../../model/conversions';
import type { Integer } from '../../model/integers';
import { defineOperator, type Operator } from '../../model/operator';
import {
  EMPTY_STRING,
  isString,
  Kind,
  makeBit,
  makeInt,
  makeString,
  makeVariable,
  Need,
  type StringTerm,
  type Term,
} from '../../model/terms';
import { STRING } from '../../model/types';
import { recordText } from '../../print/records';
import { termText } from '../../print/terms';
import { raise } from '../../problem';
import { compileRegex } from '../regex';

export const CONCATENATE_STRINGS = defineOperator('!strconcat', 2, (left, right) => {
  if (!isString(left) || !isString(right)) return undefined;
  if (left === EMPTY_STRING) return right;
  if (right === EMPTY_STRING) return left;
  return makeString(left.value + right.value, left.kind === Kind.Code ? Kind.Code : right.kind);
});

/** Only ASCII letters change. */
function caseChange(name: string, letters: RegExp, change: (text: string) => string): Operator {
  return defineOperator(name, 1, (text) =>
    isString(text) ? makeString(text.value.replace(letters, change)) : undefined,
  );
}

export const TO_LOWER = caseChange('!tolower', /[A-Z]+/g, (text) => text.toLowerCase());
export const TO_UPPER = caseChange('!toupper', /[a-z]+/g, (text) => text.toUpperCase());

export const REPRESENT = defineOperator('!repr', 1, (term) => {
  if (term.needs !== 0) return undefined;
  return makeString(term.kind === Kind.Record ? recordText(term) : termText(term));
});

export const INTERLEAVE = defineOperator('!interleave', 2, (list, separator) => {
  if (list.kind !== Kind.List || !isString(separator)) return undefined;
  let text = '';
  let kind: StringTerm['kind'] = Kind.String;
  for (let index = 0; index < list.elements.length; index++) {
    const element = list.elements[index];
    const part = list.type.element !== STRING ? integerOf(element) : isString(element) ? element.value : undefined;
    if (part === undefined) return undefined;
    text += index === 0 ? part : separator.value + part;
    checkLimit(text.length, LIMITS.stringBytes, 'bytes in a string');
    if (index > 0 && element.kind === Kind.Code) kind = Kind.Code;
  }
  return makeString(text, kind);
});

function checkStart(operator: string, start: Integer, text: StringTerm): number {
  if (start < 0 || start > text.value.length)
    raise(`'${operator}' cannot start at ${start}: the range is 0...${text.value.length}`);
  return Number(start);
}

export const SUBSTRING = defineOperator('!substr', 3, (text, start, length) => {
  if (!isString(text) || start.kind !== Kind.Int || length.kind !== Kind.Int) return undefined;
  const from = checkStart('!substr', start.value, text);
  if (length.value < 0) raise(`'!substr' cannot take the negative length ${length.value}`);
  return makeString(text.value.slice(from, Math.min(from + Number(length.value), text.value.length)), text.kind);
});

export const FIND = defineOperator('!find', 3, (text, wanted, start) => {
  if (!isString(text) || !isString(wanted) || start.kind !== Kind.Int) return undefined;
  return makeInt(text.value.indexOf(wanted.value, checkStart('!find', start.value, text)));
});

export const MATCH = defineOperator('!match', 2, (text, pattern) =>
  isString(text) && isString(pattern) ? makeBit(compileRegex(pattern.value).test(text.value)) : undefined,
);

/** It replaces text in a string, or one record with another. As in llvm-tblgen, three variables are taken by name. */
export const SUBSTITUTE = defineOperator('!subst', 3, (target, replacement, value, type) => {
  if (isString(target) && isString(replacement) && isString(value))
    return replaceAll(value, target.value, replacement.value);
  if (target.kind !== value.kind || replacement.kind !== value.kind) return undefined;
  if (value.kind === Kind.Record) return target === value ? replacement : value;
  if (value.kind !== Kind.Variable || target.kind !== Kind.Variable || replacement.kind !== Kind.Variable)
    return undefined;
  const chosen = target.detail === value.detail ? replacement : value;
  return makeVariable(chosen.detail, type, chosen.needs & Need.AnyVariable);
});

function replaceAll(whole: StringTerm, target: string, replacement: string): Term {
  const text = whole.value;
  if (target === '') raise("'!subst' cannot replace the empty string");
  let done = '';
  let start = 0;
  for (let found = text.indexOf(target); found >= 0; found = text.indexOf(target, start)) {
    done += text.slice(start, found) + replacement;
    checkLimit(done.length, LIMITS.stringBytes, 'bytes in a string');
    start = found + target.length;
  }
  return start === 0 && whole.kind === Kind.String ? whole : makeString(done + text.slice(start));
}
