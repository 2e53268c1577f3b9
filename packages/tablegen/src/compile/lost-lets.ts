import { castToField } from '../evaluation/casts';
import type { Override } from '../evaluation/records';
import type { World } from '../evaluation/world';
import { instantiationsOf, type SetStep, StepKind, traceField } from '../model/history';
import type { Draft } from '../model/record';
import { excerpt } from '../print/terms';
import { Problem } from '../problem';

/**
 * A `let` around a `defm` wins over a `let` inside the multiclass, though everywhere else the inner one wins.
 * To be called before the outer one is applied. Each inner `let` is reported once.
 */
export function warnOfLostLet(record: Draft, outer: Override, world: World): void {
  const inner = outer.bits === undefined ? record.steps.newestAbout(outer.name, record.trail) : undefined;
  if (inner?.kind !== StepKind.Let || world.lostLets.has(inner.position) || !world.warnsOf('lost-let')) return;
  const lost = record.get(outer.name)!;
  const winner = castToField(outer.value, record.shape.find(outer.name)!.type);
  if (winner === undefined || world.identities.of(winner) === world.identities.of(lost)) return;
  if (!holdsFromMulticlass(inner, record)) return;
  world.lostLets.add(inner.position);
  const warning = new Problem(
    `this 'let' replaces the value ${excerpt(lost)} that the multiclass gives '${outer.name.text}'`,
    outer.position,
  );
  world.warn('lost-let', warning.note("the 'let' that is lost is here", inner.position));
}

/** Whether the `let` is within a multiclass that the record came from, and no later parent has replaced its value. */
function holdsFromMulticlass(step: SetStep, record: Draft): boolean {
  const isInside = instantiationsOf(record).length > instantiationsOf({ history: step }).length;
  return isInside && traceField(record, step.subject)[0].position === step.position;
}
