// `def`, `defm`, and the parents of a multiclass.
import { didYouMean } from '@wavesmith/support';
import { noteSteps } from '../evaluation/blame';
import { expand } from '../evaluation/expansion';
import { inherit, override, type Override } from '../evaluation/records';
import type { World } from '../evaluation/world';
import { instantiationsOf } from '../model/history';
import { Name } from '../model/names';
import { Draft } from '../model/record';
import { type Entry, Loop, type Multiclass } from '../model/templates';
import { Kind, makeVariable, Need, partsOf, type Term, UNSET } from '../model/terms';
import { STRING } from '../model/types';
import { describe } from '../print/terms';
import { locate, raise } from '../problem';
import type * as Tree from '../syntax/tree';
import { compileArguments } from './arguments';
import { compileRecordBody, frameFor } from './bodies';
import type { Destination } from './destination';
import { compileName } from './expressions';
import { warnOfLostLet } from './lost-lets';
import type { Scope } from './scope';
import { concatenate } from './suffixes';
import { findClass } from './types';

export interface Context {
  readonly scope: Scope;
  readonly destination: Destination;
  /** The `let`s around the statement, outermost first. */
  readonly lets: Override[];
}

export function compileDef(node: Tree.DefStatement, { scope, destination, lets }: Context): void {
  const { multiclass } = destination;
  const given = compileRecordName(node.name, multiclass, scope);
  const name = given ?? anonymousName(scope.world);
  const position = given !== undefined && startsWithIdentifier(node.name!) ? node.name!.start : node.start;
  const record = scope.world.newRecord(name, position, given === undefined);
  scope.world.observer?.recordOpened?.(record, node);
  scope.openRecord(record, multiclass === undefined);
  compileRecordBody(record, name, node.body, lets, scope);
  scope.closeRecord();
  destination.add(record);
}

function startsWithIdentifier(node: Tree.Expression): boolean {
  const { kind } = node.kind === 'suffixed' ? node.base : node;
  return kind === 'identifier' || kind === 'reference';
}

/** It becomes a string only when its record is finished, since a def that is repeated needs a new number each time. */
function anonymousName(world: World): Term {
  return makeVariable(new Name(world.newAnonymousName()), STRING, Need.AnonymousName);
}

/** In a multiclass, a name that does not mention `NAME` follows it. Gives undefined for an anonymous record. */
function compileRecordName(
  node: Tree.Expression | undefined,
  multiclass: Multiclass | undefined,
  scope: Scope,
): Term | undefined {
  const name = node === undefined ? UNSET : compileName(node, scope, STRING);
  if (name === UNSET) return undefined;
  if (name.type !== STRING) raise(`a record's name has to be a string, not ${describe(name)}`);
  if (multiclass === undefined || mentions(name, multiclass.nameVariable.detail, new Set())) return name;
  return concatenate(multiclass.nameVariable, name, scope);
}

function mentions(term: Term, argument: Name, seen: Set<Term>): boolean {
  if ((term.needs & Need.MulticlassArgument) === 0 || seen.has(term)) return false;
  if (term.kind === Kind.Variable) return term.detail === argument;
  seen.add(term);
  return partsOf(term).some((part) => mentions(part, argument, seen));
}

export function compileDefm(node: Tree.DefmStatement, context: Context): void {
  const { scope, destination, lets } = context;
  const name = compileRecordName(node.name, destination.multiclass, scope) ?? anonymousDefmName(context);
  const entries: Entry[] = [];
  let isAmongClasses = false;
  for (let index = 0; index < node.parents.length; index++) {
    const reference = node.parents[index];
    isAmongClasses ||= index > 0 && scope.world.nameOf(reference.name).class !== undefined;
    if (isAmongClasses) inheritInAll(entries, reference, scope);
    else instantiate(reference, name, destination.isOutermost, entries, scope);
  }
  const applyLets = (record: Draft): void => applyOuterLets(record, lets, scope.world);
  for (let index = 0; index < entries.length; index++) {
    if (lets.length > 0) forEachRecord(entries[index], applyLets);
    destination.add(entries[index]);
  }
}

function anonymousDefmName({ scope, destination: { multiclass } }: Context): Term {
  const name = anonymousName(scope.world);
  return multiclass === undefined ? name : concatenate(multiclass.nameVariable, name, scope);
}

/** Appends the entries of the multiclass, evaluated with its arguments. */
export function instantiate(
  reference: Tree.Reference,
  name: Term,
  isOutermost: boolean,
  entries: Entry[],
  scope: Scope,
  isInherited = false,
): void {
  const multiclass = findMulticlass(reference.name, scope.world);
  const frame = frameFor(multiclass, compileArguments(reference, multiclass, scope, !isInherited), name, scope);
  const origin = { multiclass, position: reference.start, isListed: !isInherited };
  const source = multiclass.entries === entries ? entries.slice() : multiclass.entries;
  expand(source, frame, { isOutermost, origin, emit: (entry) => void entries.push(entry) });
}

function findMulticlass(node: Tree.Identifier, world: World): Multiclass {
  const { text, start } = node;
  const name = world.nameOf(node);
  if (name.multiclass !== undefined) {
    world.observer?.typeUsed?.(node, name, 'multiclass');
    return name.multiclass;
  }
  if (name.class !== undefined) raise(`'${text}' is a class, not a multiclass; instantiate it with 'def'`, start);
  const known = world.textsOfNames(({ multiclass }) => multiclass !== undefined);
  return raise(`there is no multiclass '${text}'${didYouMean(text, known)}`, start);
}

function inheritInAll(entries: readonly Entry[], reference: Tree.Reference, scope: Scope): void {
  const parent = findClass(reference.name, scope.world);
  const args = compileArguments(reference, parent, scope);
  const inheritIn = (record: Draft): void =>
    inherit(record, parent, reference.start, frameFor(parent, args, record.name, scope));
  for (const entry of entries) forEachRecord(entry, inheritIn);
}

function applyOuterLets(record: Draft, lets: readonly Override[], world: World): void {
  try {
    for (let index = 0; index < lets.length; index++) {
      warnOfLostLet(record, lets[index], world);
      override(record, lets[index], world);
    }
  } catch (caught) {
    throw noteSteps(locate(caught, record.position).note('in this def', record.position), instantiationsOf(record));
  }
}

function forEachRecord(entry: Entry, visit: (record: Draft) => void): void {
  if (entry instanceof Draft) visit(entry);
  else if (entry instanceof Loop) for (const inner of entry.entries) forEachRecord(inner, visit);
}
