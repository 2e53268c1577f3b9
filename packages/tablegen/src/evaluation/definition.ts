// The last step of a `def`: its fields see one another, it is checked, and it gets its name.
import { instantiationsOf } from '../model/history';
import type { Draft } from '../model/record';
import { type BitsTerm, isString, Kind, makeString, type Term } from '../model/terms';
import { termText } from '../print/terms';
import { Problem } from '../problem';
import { blame, noteSteps } from './blame';
import { runChecks } from './checks';
import { Frame } from './frame';
import { evaluateRecord } from './records';
import { explainUnresolved } from './unresolved';
import type { World } from './world';

/** Gives the def's index, or -1 if it is dropped. */
export function define(record: Draft, world: World): number {
  const isNameKnown = isString(record.name) || record.name.kind === Kind.Variable;
  evaluateRecord(record, finishingFrame(record, world));
  if (!isString(record.name)) {
    throw blame(
      new Problem(`the name of this def cannot be resolved: ${termText(record.name)}`, undefined),
      record,
      -1,
    );
  }
  checkResolved(record, world);
  runChecks(record, world);
  const index = world.addDef(record);
  if (index >= 0) return index;
  if (isNameKnown) {
    const earlier = world.defs.find(record.text)!;
    const problem = blame(new Problem(`def '${record.text}' is defined already`, undefined), record, -1);
    throw noteSteps(problem.note('the first definition is here', earlier.position), instantiationsOf(earlier));
  }
  // An unnamed defm in a loop gives the same names each time. llvm-tblgen keeps the first without a word.
  const warning = new Problem(
    `def '${record.text}' exists already and this one is dropped; name the defm`,
    record.position,
  );
  world.warn('dropped-def', noteSteps(warning, instantiationsOf(record)));
  return -1;
}

/** An unnamed def is numbered where it is written, and again each time that it is repeated. */
function finishingFrame(record: Draft, world: World): Frame {
  const { name } = record;
  const frame = Frame.forFinish(world, record);
  if (!record.isAnonymous || name.kind !== Kind.Variable || world.global(name.detail) === undefined) return frame;
  const renaming = frame.binding(name.detail);
  renaming.assign(makeString(world.newAnonymousName()));
  return renaming;
}

function checkResolved(record: Draft, world: World): void {
  const { values, shape, openSlots } = record;
  for (let index = 0; index < openSlots.length; index++) {
    const slot = openSlots[index];
    if (values[slot].needs === 0 || shape.fieldAt(slot).hasKeyword) continue;
    const value = values[slot];
    const culprit = value.kind === Kind.Bits ? firstUnacceptableBit(value, record) : value;
    if (culprit === undefined) continue;
    const message = `field '${shape.fieldAt(slot).name.text}' of '${record.text}' cannot be resolved: ${explainUnresolved(culprit)}`;
    world.addError(blame(new Problem(message, undefined), record, slot));
  }
}

/** A bit may go on referring to a field. */
function firstUnacceptableBit({ elements }: BitsTerm, { shape }: Draft): Term | undefined {
  for (let index = 0; index < elements.length; index++) {
    const bit = elements[index];
    if (bit.needs === 0 || bit.kind === Kind.Variable) continue;
    if (bit.kind !== Kind.BitOf || bit.first.kind !== Kind.Variable || shape.slotOf(bit.first.detail) < 0) return bit;
  }
  return undefined;
}
