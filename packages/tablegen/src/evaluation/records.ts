// What can be done to a record before it is finished.
import { didYouMean } from '@wavesmith/support';
import { bitAt, filledArray, joined } from '../model/conversions';
import { StepKind } from '../model/history';
import type { Name } from '../model/names';
import { type Draft, NO_CHECKS } from '../model/record';
import type { Field } from '../model/shape';
import type { Check, Class } from '../model/templates';
import { Kind, makeBits, type Term } from '../model/terms';
import { bitsType } from '../model/types';
import { describe } from '../print/terms';
import { raise } from '../problem';
import type { Position } from '../syntax/source-map';
import { blame } from './blame';
import { castTo, castToField } from './casts';
import { evaluateCheck } from './checks';
import { evaluate } from './evaluate';
import type { Frame } from './frame';
import type { World } from './world';

/** Evaluates the name, the open slots and the checks, in that order. The other slots are never looked at. */
export function evaluateRecord(record: Draft, frame: Frame): void {
  const { values, shape, openSlots } = record;
  let slot = -1;
  try {
    record.name = evaluate(record.name, frame);
    let needs = 0;
    for (let index = 0; index < openSlots.length; index++) {
      const value = values[(slot = openSlots[index])];
      const result = evaluate(value, frame);
      needs |= (result === value ? value : (values[slot] = suit(result, shape.fieldAt(slot)))).needs;
    }
    slot = -1;
    if (needs === 0) record.close();
    if (record.checks !== NO_CHECKS) record.checks = evaluateChecks(record.checks, frame);
  } catch (problem) {
    throw blame(problem, record, slot);
  }
}

function evaluateChecks(checks: readonly Check[], frame: Frame): Check[] {
  return checks.map((check) => evaluateCheck(check, frame));
}

function suit(value: Term, { name, type }: Field, position?: Position): Term {
  return (
    castToField(value, type) ??
    raise(`field '${name.text}' has type '${type.name}' and cannot hold ${describe(value)}`, position)
  );
}

/** The frame holds the parent's arguments. */
export function inherit(record: Draft, parent: Class, position: Position, frame: Frame): void {
  frame.world.observer?.inheriting?.(record, parent, position, frame);
  addParent(record, parent, position);
  if (record.values.length > 0 || record.checks !== NO_CHECKS) return mergeBody(record, parent.body, position, frame);
  record.takeFieldsOf(parent.body);
  record.checks = parent.body.checks;
  evaluateRecord(record, frame);
}

function addParent(record: Draft, parent: Class, position: Position): void {
  if (record === parent.body || (record.isExtended && isAncestorOf(record, parent))) {
    raise(`class '${record.text}' cannot derive from itself`, position);
  }
  record.lineage = record.lineage.with(parent) ?? raise(`'${parent.name}' is a superclass already`, position);
  parent.body.isExtended = true;
  record.steps.add(record, StepKind.Inherit, parent, position);
}

function isAncestorOf(record: Draft, { body }: Class): boolean {
  return body.lineage.ancestors().some((ancestor) => ancestor.body === record);
}

function mergeBody(record: Draft, body: Draft, position: Position, frame: Frame): void {
  const { shape, sources } = record.shape.mergedWith(body.shape);
  if (shape.size > record.values.length)
    record.values = joined(record.values, filledArray(shape.size - record.values.length));
  record.shape = shape;
  let slot = 0;
  try {
    for (; slot < sources.length; slot++) {
      const source = sources[slot];
      if (source < 0) continue;
      const field = shape.fieldAt(slot);
      const value =
        field.type === body.shape.fieldAt(source).type
          ? body.values[source]
          : suit(body.values[source], field, position);
      const result = evaluate(value, frame);
      record.set(slot, result === value ? value : suit(result, field));
    }
    slot = -1;
    if (body.checks !== NO_CHECKS) record.checks = [...record.checks, ...evaluateChecks(body.checks, frame)];
  } catch (problem) {
    throw blame(problem, record, slot);
  }
}

/** Declaring a field again unsets it, and it keeps its first type. */
export function declareField(record: Draft, field: Field, position: Position): void {
  const slot = record.shape.slotOf(field.name);
  if (slot < 0) {
    record.shape = record.shape.with(field);
    record.values.push(field.unsetValue);
  } else {
    record.set(slot, suit(field.unsetValue, record.shape.fieldAt(slot), position));
  }
  record.steps.add(record, StepKind.Set, field.name, position);
}

export function slotOfField(record: Draft, name: Name, position: Position): number {
  const slot = record.shape.slotOf(name);
  if (slot >= 0) return slot;
  return raise(`there is no field '${name.text}' to set${didYouMean(name.text, record.shape.fieldNames)}`, position);
}

export function setField(record: Draft, slot: number, value: Term, position: Position): void {
  const field = record.shape.fieldAt(slot);
  if (value.kind === Kind.Variable && value.detail === field.name) {
    raise(`field '${field.name.text}' cannot be set to itself`, position);
  }
  record.set(slot, suit(value, field, position));
}

/** A `let`. Its bits are the field's, listed from the one that takes the value's least significant. */
export interface Override {
  readonly name: Name;
  readonly bits: readonly number[] | undefined;
  readonly value: Term;
  readonly position: Position;
}

export function override(record: Draft, change: Override, world: World): void {
  const { name, bits, value, position } = change;
  const slot = slotOfField(record, name, position);
  world.observer?.overriding?.(record, change);
  if (bits === undefined) setField(record, slot, value, position);
  else record.set(slot, replaceBits(record.values[slot], bits, value, name, position));
  record.steps.add(record, bits === undefined ? StepKind.Let : StepKind.Set, name, position);
}

function replaceBits(old: Term, indices: readonly number[], value: Term, name: Name, position: Position): Term {
  if (old.kind !== Kind.Bits) raise(`field '${name.text}' is not of a bits type`, position);
  const source =
    castTo(value, bitsType(indices.length)) ?? raise(`${indices.length} bits cannot hold ${describe(value)}`, position);
  const bits = old.elements.slice();
  for (let place = 0; place < indices.length; place++) {
    const index = indices[place];
    if (index >= bits.length)
      raise(`field '${name.text}' has no bit ${index}: its type is '${old.type.name}'`, position);
    bits[index] = bitAt(source, place);
  }
  return makeBits(bits, undefined, old.type);
}
