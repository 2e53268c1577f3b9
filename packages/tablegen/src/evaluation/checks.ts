// `assert` and `dump`.
import { integerOf } from '../model/conversions';
import { instantiationsOf, type Step, traceCheck } from '../model/history';
import type { RecordTerm } from '../model/record';
import { Check } from '../model/templates';
import { isString } from '../model/terms';
import { describe, termText } from '../print/terms';
import { Problem } from '../problem';
import { noteSteps } from './blame';
import { evaluate } from './evaluate';
import type { Frame } from './frame';
import type { World } from './world';

export function evaluateCheck({ position, condition, message, history }: Check, frame: Frame): Check {
  return new Check(position, condition && evaluate(condition, frame), evaluate(message, frame), history);
}

export function runChecks(record: RecordTerm, world: World): void {
  for (let index = 0; index < record.checks.length; index++) {
    const check = record.checks[index];
    runCheck(check, world, () => [...traceCheck(record, check.position), ...instantiationsOf(record)]);
  }
}

export function runCheck({ position, condition, message }: Check, world: World, steps: () => readonly Step[]): void {
  const complain = (text: string): void => world.addError(noteSteps(new Problem(text, position), steps()));
  if (condition === undefined) {
    if (isString(message)) world.report('note', new Problem(message.value, position));
    else complain(`'dump' needs a string, not ${describe(message)}`);
    return;
  }
  const value = integerOf(condition);
  if (value === undefined) complain(`an assertion needs a known bit, bits or int, not ${describe(condition)}`);
  else if (value === 0) complain(`assertion failed: ${isString(message) ? message.value : termText(message)}`);
}
