// Says how evaluation reached a mistake: through which field, classes and multiclasses.
import { instantiationsOf, type Step, StepKind, traceField } from '../model/history';
import type { Draft } from '../model/record';
import { locate, type Problem } from '../problem';

/** Places what was caught at the record, unless it has a place, and adds the chain. The slot is -1 when no field is to blame. */
export function blame(caught: unknown, record: Draft, slot: number): Problem {
  const steps = slot < 0 ? [] : traceField(record, record.shape.fieldAt(slot).name);
  return noteSteps(locate(caught, record.position), [...steps, ...instantiationsOf(record)]);
}

export function noteSteps(problem: Problem, steps: readonly Step[]): Problem {
  for (const step of steps) problem.note(explain(step), step.position);
  return problem;
}

function explain(step: Step): string {
  switch (step.kind) {
    case StepKind.Inherit:
      return `in class '${step.subject.name}', instantiated here`;
    case StepKind.Set:
    case StepKind.Let:
      return `in the value of field '${step.subject.text}', set here`;
    default:
      return `in multiclass '${step.subject.name}', instantiated here`;
  }
}
