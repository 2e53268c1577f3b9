// How a record came to be: a list of steps, newest first, whose tail it shares with the record it was copied from.
import type { Position } from '../syntax/source-map';
import type { Name } from './names';
import type { AnyRecord } from './record';
import type { Class, Multiclass } from './templates';

export enum StepKind {
  Inherit,
  /** A declaration, or a `let` of some bits. */
  Set,
  /** A `let` of a whole field. */
  Let,
  Instantiate,
  /** As Instantiate, but not among the locations that llvm-tblgen lists: an inherited multiclass, or a def in a loop. */
  InstantiateUnlisted,
}

interface StepOf<K extends StepKind, Subject> {
  readonly kind: K;
  readonly subject: Subject;
  readonly position: Position;
  readonly previous: Step | undefined;
}

export type InheritStep = StepOf<StepKind.Inherit, Class>;
export type SetStep = StepOf<StepKind.Set | StepKind.Let, Name>;
export type InstantiateStep = StepOf<StepKind.Instantiate | StepKind.InstantiateUnlisted, Multiclass>;
export type Step = InheritStep | SetStep | InstantiateStep;

interface Traced {
  readonly history: Step | undefined;
}

/** The `defm`s that made the record, innermost first. */
export function instantiationsOf(record: Traced): InstantiateStep[] {
  const steps: InstantiateStep[] = [];
  for (let step = record.history; step !== undefined; step = step.previous) {
    if (isInstantiation(step)) steps.push(step);
  }
  return steps.reverse();
}

export function outermostInstantiation(record: Traced): InstantiateStep | undefined {
  let step = record.history;
  while (step !== undefined && !isInstantiation(step)) step = step.previous;
  return step;
}

function isInstantiation(step: Step): step is InstantiateStep {
  return step.kind === StepKind.Instantiate || step.kind === StepKind.InstantiateUnlisted;
}

/** The step that last set the field, and then each inheritance that brought it to the record. */
export function traceField(record: AnyRecord, field: Name): Step[] {
  return trace(record, (step) =>
    step.kind === StepKind.Inherit ? step.subject.body.shape.slotOf(field) >= 0 : step.subject === field,
  );
}

/** Each inheritance that brought the `assert` or `dump` at the position to the record, innermost first. */
export function traceCheck(record: AnyRecord, position: Position): Step[] {
  return trace(
    record,
    (step) => step.kind === StepKind.Inherit && step.subject.body.checks.some((check) => check.position === position),
  );
}

function trace(record: AnyRecord, isSource: (step: Step) => boolean): Step[] {
  const steps: Step[] = [];
  let step = record.history;
  while (step !== undefined) {
    const isFound = isSource(step);
    if (isFound) steps.push(step);
    if (!isFound) step = step.previous;
    else step = step.kind === StepKind.Inherit ? step.subject.body.history : undefined;
  }
  return steps.reverse();
}
