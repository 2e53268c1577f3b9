import { apply, evaluate } from '../evaluation/evaluate';
import { IF } from '../evaluation/operators/control';
import type { Name } from '../model/names';
import { Class, Loop, Multiclass } from '../model/templates';
import { makeInt, makeList, makeString, makeVariable, Need, ONE_BIT, type Term } from '../model/terms';
import { BIT, INT, type Type, TypeKind } from '../model/types';
import { locate, Problem, raise } from '../problem';
import type { Position } from '../syntax/source-map';
import type * as Tree from '../syntax/tree';
import {
  checkNewGlobal,
  compileCheck,
  compileDefvar,
  compileOuterLet,
  compileParameters,
  compileRecordBody,
  warnOfUnusedParameters,
} from './bodies';
import { compileExpression } from './expressions';
import { compileDef, compileDefm, type Context, instantiate } from './instantiation';
import type { Scope } from './scope';
import { appendRange, compileRanges } from './suffixes';
import { compileType } from './types';

export function compileStatement(node: Tree.Statement, context: Context): void {
  const { observer } = context.scope.world;
  observer?.statementStarted?.(node);
  if (observer?.isTolerant) attemptStatement(node, context);
  else dispatch(node, context);
}

function attemptStatement(node: Tree.Statement, context: Context): void {
  const { scope, lets, destination } = context;
  const { loops, defsets, multiclass } = destination;
  const depths = [lets.length, loops.length, defsets.length];
  const undo = (): void => {
    [lets.length, loops.length, defsets.length] = depths;
    destination.multiclass = multiclass;
  };
  scope.attempt(() => dispatch(node, context), undo);
}

function dispatch(node: Tree.Statement, context: Context): void {
  try {
    switch (node.kind) {
      case 'def':
        return compileDef(node, context);
      case 'defm':
        return compileDefm(node, context);
      case 'let':
        return compileLet(node, context);
      case 'class':
        return compileClass(node, context);
      case 'multiclass':
        return compileMulticlass(node, context);
      case 'foreach':
        return compileForeach(node, context);
      case 'if':
        return compileIf(node, context);
      case 'defvar':
        return compileDefvar(node, context.scope);
      case 'defset':
        return compileDefset(node, context);
      case 'deftype':
        return compileDeftype(node, context);
      default:
        return context.destination.add(compileCheck(node, context.scope));
    }
  } catch (problem) {
    throw locate(problem, node.start);
  }
}

function compileStatements({ statements }: Tree.Block, context: Context): void {
  for (let index = 0; index < statements.length; index++) compileStatement(statements[index], context);
}

function compileInScope(block: Tree.Block, context: Context): void {
  context.scope.open();
  compileStatements(block, context);
  context.scope.close();
}

function compileLet({ assignments, body }: Tree.LetStatement, context: Context): void {
  const { lets, scope } = context;
  const outerCount = lets.length;
  for (const assignment of assignments) {
    const override = compileOuterLet(assignment, scope);
    scope.world.observer?.outerLetCompiled?.(override);
    lets.push(override);
  }
  if (body.hasBraces) compileInScope(body, context);
  else compileStatements(body, context);
  lets.length = outerCount;
}

function checkPlace({ kind, start }: Tree.Statement, { destination }: Context, isAllowedInLoop: boolean): void {
  if (destination.multiclass !== undefined) raise(`'${kind}' is not allowed inside a multiclass`, start);
  if (destination.loops.length > 0 && !isAllowedInLoop)
    raise(`'${kind}' is not allowed inside 'foreach' or 'if'`, start);
}

function compileClass(node: Tree.ClassStatement, context: Context): void {
  const { scope, lets } = context;
  checkPlace(node, context, false);
  const declared = declareClass(node.name, scope);
  scope.world.observer?.recordOpened?.(declared.body, node);
  scope.open();
  scope.record = declared.body;
  compileParameters(node.parameters, declared, scope);
  // In llvm-tblgen, inheriting evaluates the defaults too, which shows where one has a short circuit.
  if (node.body.parents.length > 0) {
    declared.defaults.forEach((value, index, all) => (all[index] = value && evaluate(value, scope.frame)));
  }
  scope.openRecord(declared.body, false);
  compileRecordBody(declared.body, declared.nameVariable, node.body, lets, scope);
  scope.closeRecord();
  warnOfUnusedParameters(declared, scope);
  scope.close();
}

/** A class with nothing in it is only a declaration, and may be defined later. */
function declareClass(node: Tree.Identifier, { world }: Scope): Class {
  const { text, start } = node;
  const name = world.nameOf(node);
  if (name.typeAlias !== undefined) raise(`there is already a type '${text}'`, start);
  if (name.class === undefined)
    world.classes.push(
      (name.class = new Class(text, world.classes.length, world.newRecord(makeString(text), start, false))),
    );
  const { body, parameters } = name.class;
  if (body.values.length > 0 || body.lineage.parents.length > 0 || parameters.length > 0) {
    throw new Problem(`class '${text}' is defined already`, start).note('the first definition is here', body.position);
  }
  body.position = start;
  return name.class;
}

function compileMulticlass(node: Tree.MulticlassStatement, context: Context): void {
  const { scope, destination } = context;
  checkPlace(node, context, false);
  const name = scope.world.nameOf(node.name);
  if (name.multiclass !== undefined) raise(`multiclass '${name.text}' is defined already`, node.name.start);
  if (node.body === undefined && node.parents.length === 0)
    raise('a multiclass needs a body or a parent', node.end - 1);
  if (node.body?.statements.length === 0) raise("a multiclass's body cannot be empty", node.body.end - 1);
  const multiclass = (destination.multiclass = name.multiclass = new Multiclass(name.text));
  scope.open();
  compileParameters(node.parameters, multiclass, scope);
  for (const parent of node.parents)
    instantiate(parent, multiclass.nameVariable, false, multiclass.entries, scope, true);
  if (node.body !== undefined) compileInScope(node.body, context);
  warnOfUnusedParameters(multiclass, scope);
  scope.close();
  destination.multiclass = undefined;
}

function compileForeach({ name, over, body, start }: Tree.ForeachStatement, context: Context): void {
  const { scope } = context;
  const list = compileIteration(over, scope);
  const iterator = scope.world.nameOf(name);
  const depth = context.destination.loops.filter((loop) => loop.iterator !== undefined).length;
  const need = Math.min(Need.FirstIterator * 2 ** depth, Need.LastIterator);
  scope.open();
  scope.declare(iterator, makeVariable(iterator, list.type.element!, need), name.start);
  compileLoop(start, iterator, list, body, context);
  scope.close();
}

function compileIteration(over: Tree.ForeachStatement['over'], scope: Scope): Term {
  const listOf = (numbers: number[]): Term => makeList(numbers.map(makeInt), INT.list);
  if ('ranges' in over) return listOf(compileRanges(over.ranges, scope));
  const first = compileExpression(over.first, scope, undefined);
  if (first.type.kind === TypeKind.List && over.last === undefined) return first;
  const numbers: number[] = [];
  appendRange(numbers, first, over, scope);
  return listOf(numbers);
}

function compileIf({ condition, consequent, alternative, start }: Tree.IfStatement, context: Context): void {
  const test = compileExpression(condition, context.scope, undefined);
  const [once, never] = [makeList([ONE_BIT], BIT.list), makeList([], BIT.list)];
  const branch = (block: Tree.Block, whenTrue: Term, whenFalse: Term): void =>
    compileLoop(start, undefined, apply(context.scope.frame, IF, BIT.list, test, whenTrue, whenFalse), block, context);
  branch(consequent, once, never);
  if (alternative !== undefined) branch(alternative, never, once);
}

function compileLoop(
  position: Position,
  iterator: Name | undefined,
  list: Term,
  body: Tree.Block,
  context: Context,
): void {
  const { destination } = context;
  destination.loops.push(new Loop(position, iterator, list));
  compileInScope(body, context);
  destination.add(destination.loops.pop()!);
}

function compileDefset(node: Tree.DefsetStatement, context: Context): void {
  const { scope, destination } = context;
  checkPlace(node, context, true);
  const type: Type = compileType(node.type, scope.world);
  if (type.element === undefined) raise(`a defset needs a list type, not '${type.name}'`, node.type.start);
  const name = scope.world.nameOf(node.name);
  checkNewGlobal(name, node.name.start, scope);
  destination.defsets.push({ elementType: type.element, position: node.type.start, defs: [] });
  compileStatements(node.body, context);
  name.global = makeList(destination.defsets.pop()!.defs, type);
}

function compileDeftype(node: Tree.DeftypeStatement, { scope: { world } }: Context): void {
  const name = world.nameOf(node.name);
  if (name.typeAlias !== undefined || name.class !== undefined)
    raise(`there is already a type '${name.text}'`, node.name.start);
  const type = compileType(node.type, world);
  if (type.kind === TypeKind.Record) raise(`'deftype' cannot rename the class '${type.name}'`, node.type.start);
  name.typeAlias = type;
}
