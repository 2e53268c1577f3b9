// Compiles an expression to a term: names are bound, types are checked, and whatever is constant is folded.
import { didYouMean } from '@wavesmith/support';
import { callClass } from '../evaluation/calls';
import { castTo } from '../evaluation/casts';
import { CAST_TO_RECORD } from '../evaluation/operators/records';
import { LIMITS, checkLimit } from '../limits';
import { bitAt, filledArray } from '../model/conversions';
import {
  Kind,
  makeBit,
  makeBits,
  makeDag,
  makeInt,
  makeList,
  makeOperation,
  makeString,
  type Term,
  UNSET,
} from '../model/terms';
import { BIT, commonType, type Type, TypeKind } from '../model/types';
import { describe } from '../print/terms';
import { raise } from '../problem';
import type * as Tree from '../syntax/tree';
import { compileArguments } from './arguments';
import { compileOperation } from './operators';
import type { Scope } from './scope';
import { compileSuffixes } from './suffixes';
import { compileType, findClass } from './types';

/** The expected type only guides what could have several, such as `[]`. Whoever takes the term still has to cast it. */
export function compileExpression(node: Tree.Expression, scope: Scope, expected: Type | undefined): Term {
  switch (node.kind) {
    case 'identifier':
      return compileIdentifier(node, scope);
    case 'integer':
      return makeInt(node.value);
    case 'string':
      return makeString(node.text);
    case 'dag':
      return compileDag(node, scope);
    case 'suffixed':
      return compileSuffixes(compileExpression(node.base, scope, expected), node, scope, expected);
    case 'list':
      return compileList(node, scope, expected);
    case 'operation':
      return compileOperation(node, scope, expected);
    case 'reference':
      return compileCall(node, scope);
    case 'binary':
      return compileBinary(node.text);
    case 'bits':
      return compileBits(node, scope);
    case 'code':
      return makeString(node.text, Kind.Code);
    case 'unset':
      return UNSET;
  }
}

/** In a record's name and after `#`, a leading identifier that is not local stands for its own text. */
export function compileName(node: Tree.Expression, scope: Scope, expected: Type | undefined): Term {
  if (node.kind === 'suffixed') return compileSuffixes(compileName(node.base, scope, expected), node, scope, expected);
  if (node.kind !== 'identifier') return compileExpression(node, scope, expected);
  const name = scope.world.knownName(node);
  const term = name && scope.find(name);
  if (term === undefined) return makeString(node.text);
  scope.world.observer?.valueUsed?.(node, name!, term, scope.record);
  return term;
}

function compileIdentifier(node: Tree.Identifier, scope: Scope): Term {
  const { text, start } = node;
  const name = scope.world.nameOf(node);
  const term = scope.find(name) ?? scope.world.global(name);
  const { record } = scope;
  if (term !== undefined) {
    scope.world.observer?.valueUsed?.(node, name, term, record);
    return term;
  }
  if (scope.canNameItself && record?.text === text) {
    scope.world.observer?.selfUsed?.(node, record);
    return makeOperation(CAST_TO_RECORD, record.lineage.type, record.name);
  }
  const hint =
    name.class === undefined
      ? didYouMean(text, scope.visibleNames())
      : `; to instantiate the class, write '${text}<...>'`;
  return raise(`'${text}' is not defined${hint}`, start);
}

function compileCall(node: Tree.Reference, scope: Scope): Term {
  const target = findClass(node.name, scope.world);
  const { values, named } = compileArguments(node, target, scope);
  return callClass({ target, position: node.start, named }, values, scope.frame);
}

function compileDag({ operator, args }: Tree.DagLiteral, scope: Scope): Term {
  const elements = filledArray(args.length + 1);
  let names: Term[] | undefined;
  for (let index = 0; index < elements.length; index++) {
    const { value, name } = index === 0 ? operator : args[index - 1];
    if (value !== undefined) elements[index] = compileExpression(value, scope, undefined);
    if (name !== undefined) (names ??= filledArray(elements.length))[index] = scope.world.dagName(name);
  }
  return makeDag(elements, names);
}

function compileBinary(digits: string): Term {
  const bits = filledArray(digits.length);
  for (let index = 0; index < bits.length; index++) bits[index] = makeBit(digits[bits.length - 1 - index] === '1');
  return makeBits(bits);
}

function compileBits(node: Tree.BitsLiteral, scope: Scope): Term {
  const bits: Term[] = [];
  for (const element of node.elements) {
    const term = compileExpression(element, scope, undefined);
    if (term.kind === Kind.Bits || (term.kind === Kind.Variable && term.type.kind === TypeKind.Bits)) {
      checkLimit(bits.length + term.type.width, LIMITS.elements, 'bits in a value', node.start);
      for (let index = term.type.width - 1; index >= 0; index--) bits.push(bitAt(term, index));
    } else {
      bits.push(castTo(term, BIT) ?? raise(`${describe(term)} cannot be a bit`, node.start));
    }
  }
  return makeBits(bits.reverse());
}

function compileList(node: Tree.ListLiteral, scope: Scope, expected: Type | undefined): Term {
  if (expected !== undefined && expected.kind !== TypeKind.List) {
    scope.refuse(
      { start: node.start, end: node.start + 1 },
      `expected a value of type '${expected.name}', but found a list`,
    );
  }
  const wanted = expected?.element;
  const elements = filledArray(node.elements.length);
  for (let index = 0; index < elements.length; index++)
    elements[index] = compileExpression(node.elements[index], scope, wanted);
  const found = commonTypeOf(elements, node, scope);
  const stated = node.elementType && compileType(node.elementType, scope.world);
  if (stated !== undefined && found?.convertsTo(stated) === false) {
    scope.refuse(node, `this list is said to hold '${stated.name}', but holds '${found.name}'`);
  }
  const type = stated ?? found ?? wanted ?? scope.refuse(node, "this list's type is unknown; state it, as in []<int>");
  if (wanted !== undefined && !type.convertsTo(wanted))
    scope.refuse(node, `expected a list of '${wanted.name}', not of '${type.name}'`);
  return makeList(elements, type.list);
}

/** Gives undefined when all are unset. */
export function commonTypeOf(terms: readonly Term[], node: Tree.Span, scope: Scope): Type | undefined {
  let type: Type | undefined;
  for (let index = 0; index < terms.length; index++) {
    const term = terms[index];
    if (term === UNSET || term.type === type) continue;
    type =
      type === undefined
        ? term.type
        : (commonType(type, term.type) ??
          scope.refuse(node, `${describe(term)} does not go with the values before it, of type '${type.name}'`));
  }
  return type;
}
