// The parts of a class or def: template arguments, parents, fields and checks.
import { placeArguments } from '../evaluation/calls';
import { castToField } from '../evaluation/casts';
import { apply } from '../evaluation/evaluate';
import { Frame } from '../evaluation/frame';
import { REPRESENT } from '../evaluation/operators/strings';
import { declareField, inherit, override, type Override, setField, slotOfField } from '../evaluation/records';
import type { Name } from '../model/names';
import type { Draft } from '../model/record';
import { Field } from '../model/shape';
import { Check, type Class, NAME_ARGUMENT, type Template } from '../model/templates';
import { Kind, type Term, UNSET } from '../model/terms';
import { bitsType, STRING, TypeKind } from '../model/types';
import { describe } from '../print/terms';
import { Problem, raise } from '../problem';
import type * as Tree from '../syntax/tree';
import { type Arguments, compileArguments } from './arguments';
import { compileExpression } from './expressions';
import type { Scope } from './scope';
import { compileRanges } from './suffixes';
import { compileType, findClass } from './types';

/** Declares `NAME` and the template arguments in the scope that is open. */
export function compileParameters(declarations: readonly Tree.Declaration[], template: Template, scope: Scope): void {
  scope.declare(scope.world.name('NAME'), template.nameVariable, undefined);
  for (const declaration of declarations) {
    const type = compileType(declaration.type, scope.world);
    const name = declaredName(declaration.name, scope);
    const { start: position } = declaration.name;
    if (scope.isDeclaredHere(name)) raise(`there is already a template argument '${name.text}'`, position);
    const variable = template.variableFor(name.text, type, template.defaults.length);
    const given = declaration.value === undefined ? UNSET : compileExpression(declaration.value, scope, type);
    const value =
      castToField(given, type) ??
      raise(
        `template argument '${name.text}' has type '${type.name}' and cannot take ${describe(given)}`,
        declaration.value!.start,
      );
    scope.declare(name, variable, position);
    template.defaults.push(value);
    template.parameters.push({
      name,
      variable,
      position,
      hasKeyword: declaration.hasFieldKeyword,
      isRequired: hasUnsetPart(value),
    });
  }
}

function hasUnsetPart(term: Term): boolean {
  return term === UNSET || ((term.kind === Kind.Bits || term.kind === Kind.List) && term.elements.some(hasUnsetPart));
}

/** To be called while the scope of the template arguments is the innermost. */
export function warnOfUnusedParameters({ parameters }: Template, scope: Scope): void {
  for (const { name, variable, position } of parameters) {
    if (!name.local!.isUsed)
      scope.world.warn(
        'unused-template-argument',
        new Problem(`unused template argument: ${variable.detail.text}`, position),
      );
  }
}

function declaredName(node: Tree.Identifier, scope: Scope): Name {
  if (node.text === 'NAME') raise("'NAME' is reserved for the name of the record", node.start);
  return scope.world.nameOf(node);
}

export function frameFor(template: Template, { values, named }: Arguments, name: Term, scope: Scope): Frame {
  const args = placeArguments(template, values, named);
  args[NAME_ARGUMENT] = name;
  return Frame.forArguments(scope.world, template, args);
}

/** `name` is what the parents get as `NAME`. The `let`s around the record apply after its parents and before its body. */
export function compileRecordBody(
  record: Draft,
  name: Term,
  { parents, items }: Tree.RecordBody,
  outerLets: readonly Override[],
  scope: Scope,
): void {
  for (let index = 0; index < parents.length; index++) {
    const reference = parents[index];
    const parent: Class = findClass(reference.name, scope.world);
    inherit(record, parent, reference.start, frameFor(parent, compileArguments(reference, parent, scope), name, scope));
  }
  for (let index = 0; index < outerLets.length; index++) override(record, outerLets[index], scope.world);
  const checks: Check[] = [];
  for (let index = 0; index < items.length; index++) {
    if (scope.world.observer?.isTolerant)
      scope.attempt(compileItem.bind(undefined, record, items[index], checks, scope));
    else compileItem(record, items[index], checks, scope);
  }
  if (checks.length > 0) record.checks = record.checks.concat(checks);
}

function compileItem(record: Draft, item: Tree.BodyItem, checks: Check[], scope: Scope): void {
  if (item.kind === 'assignment') compileAssignment(record, item, scope);
  else if (item.kind === 'declaration') compileDeclaration(record, item, scope);
  else if (item.kind === 'defvar') compileDefvar(item, scope);
  else checks.push(compileCheck(item, scope));
}

function compileDeclaration(record: Draft, node: Tree.Declaration, scope: Scope): void {
  const type = compileType(node.type, scope.world);
  const name = declaredName(node.name, scope);
  if (scope.isDeclaredHere(name)) raise(`there is already a local variable '${name.text}'`, node.name.start);
  declareField(record, Field.of(name, type, node.hasFieldKeyword), node.name.start);
  if (node.value !== undefined) {
    setField(record, record.shape.slotOf(name), compileExpression(node.value, scope, type), node.value.start);
  }
  scope.world.observer?.fieldDeclared?.(record, name, node);
}

function compileAssignment(record: Draft, node: Tree.Assignment, scope: Scope): void {
  const name = scope.world.nameOf(node.name);
  const bits = compileBitList(node, scope);
  const { type } = record.shape.fieldAt(slotOfField(record, name, node.start));
  const expected = bits !== undefined && type.kind === TypeKind.Bits ? bitsType(bits.length) : type;
  override(
    record,
    { name, bits, value: compileExpression(node.value, scope, expected), position: node.start },
    scope.world,
  );
}

/** A `let` outside any record, which knows no field's type. */
export function compileOuterLet(node: Tree.Assignment, scope: Scope): Override {
  const bits = compileBitList(node, scope);
  return {
    name: scope.world.nameOf(node.name),
    bits,
    value: compileExpression(node.value, scope, undefined),
    position: node.start,
  };
}

function compileBitList({ bits: ranges, name }: Tree.Assignment, scope: Scope): number[] | undefined {
  if (ranges === undefined) return undefined;
  const bits = compileRanges(ranges, scope).reverse();
  if (ranges.length > 1 && new Set(bits).size < bits.length)
    raise(`this sets a bit of '${name.text}' more than once`, name.start);
  return bits;
}

export function compileDefvar({ name: node, value }: Tree.DefvarStatement, scope: Scope): void {
  const { text, start } = node;
  const name = scope.world.nameOf(node);
  if (scope.isDeclaredHere(name)) raise(`there is already a local variable '${text}'`, start);
  if (scope.record?.shape.find(name) !== undefined) raise(`there is already a field '${text}'`, start);
  if (scope.isOutermost) checkNewGlobal(name, start, scope);
  const term = compileExpression(value, scope, undefined);
  if (scope.isOutermost) name.global = term;
  else scope.declare(name, term, start);
}

export function checkNewGlobal(name: Name, position: number, scope: Scope): void {
  if (scope.world.global(name) !== undefined)
    raise(`there is already a def or global variable '${name.text}'`, position);
}

export function compileCheck(node: Tree.AssertStatement | Tree.DumpStatement, scope: Scope): Check {
  if (node.kind === 'assert') {
    return new Check(
      node.condition.start,
      compileExpression(node.condition, scope, undefined),
      compileExpression(node.message, scope, undefined),
    );
  }
  const message = compileExpression(node.message, scope, undefined);
  return new Check(
    node.start,
    undefined,
    message.kind === Kind.Record ? apply(scope.frame, REPRESENT, STRING, message) : message,
  );
}
