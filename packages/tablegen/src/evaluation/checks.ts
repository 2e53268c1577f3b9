// `assert` and `dump`.
import { integerOf } from '../model/conversions';
import { instantiationsOf, traceCheck } from '../model/history';
import { NO_CHECKS, type Draft } from '../model/record';
import { Check } from '../model/templates';
import { isString } from '../model/terms';
import { describe, termText } from '../print/terms';
import { Problem } from '../problem';
import { noteSteps } from './blame';
import { evaluate } from './evaluate';
import type { Frame } from './frame';
import type { World } from './world';

export function evaluateCheck({ position, condition, message, trail }: Check, frame: Frame): Check {
  return new Check(position, condition && evaluate(condition, frame), evaluate(message, frame), trail);
}

/** They are then of no more use. */
export function runChecks(record: Draft, world: World): void {
  if (record.checks === NO_CHECKS) return;
  for (const check of record.checks) runCheck(check, world, record);
  record.checks = NO_CHECKS;
}

export function runCheck(check: Check, world: World, record?: Draft): void {
  const complaint = complaintOf(check, world);
  if (complaint === undefined) return;
  const classes = record === undefined ? [] : traceCheck(record, check.position);
  const defms = instantiationsOf({ history: world.defs.steps.read((record ?? check).trail) });
  world.addError(noteSteps(new Problem(complaint, check.position), [...classes, ...defms]));
}

function complaintOf({ position, condition, message }: Check, world: World): string | undefined {
  if (condition === undefined) {
    if (!isString(message)) return `'dump' needs a string, not ${describe(message)}`;
    return void world.report('note', new Problem(message.value, position));
  }
  const value = integerOf(condition);
  if (value === undefined) return `an assertion needs a known bit, bits or int, not ${describe(condition)}`;
  return value === 0 ? `assertion failed: ${isString(message) ? message.value : termText(message)}` : undefined;
}
