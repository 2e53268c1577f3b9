// Runs the entries of a multiclass or loop.
import { LIMITS, checkLimit } from '../limits';
import { StepKind } from '../model/history';
import { Draft } from '../model/record';
import { type Check, type Entry, Loop, type Multiclass } from '../model/templates';
import { Kind, type Term } from '../model/terms';
import { locate, raise } from '../problem';
import type { Position } from '../syntax/source-map';
import { evaluateCheck } from './checks';
import { evaluate } from './evaluate';
import { Frame } from './frame';
import { evaluateRecord } from './records';
import { explainUnresolved } from './unresolved';

/** The `defm`, or the multiclass that inherits. */
export interface Origin {
  readonly multiclass: Multiclass;
  readonly position: Position;
  readonly isListed: boolean;
}

export interface Expansion {
  /** Whether no multiclass or loop encloses it, so that every loop has to run now. */
  readonly isOutermost: boolean;
  readonly origin: Origin | undefined;
  readonly emit: (entry: Entry) => void;
}

/** `repeats` is the product of the lengths of the loops around the entries, and 0 outside any. */
export function expand(entries: readonly Entry[], frame: Frame, expansion: Expansion, repeats = 0): void {
  for (let index = 0; index < entries.length; index++) {
    const entry = entries[index];
    if (entry instanceof Loop) {
      expandLoop(entry, frame, expansion, repeats);
    } else if (entry instanceof Draft) {
      const record = frame.world.copyRecord(entry);
      frame.world.observer?.copying?.(entry, record, frame, expansion.origin);
      noteOrigin(record, frame, expansion, repeats);
      evaluateRecord(record, frame);
      expansion.emit(record);
      // Without a defm the record may have been defined at once, which changes what a name finds.
      if (expansion.origin === undefined) frame.forgetAll();
    } else {
      const check = evaluateCheckAt(entry, frame);
      noteOrigin(check, frame, expansion, repeats);
      expansion.emit(check);
    }
  }
}

function noteOrigin(entry: Draft | Check, { world }: Frame, { origin }: Expansion, repeats: number): void {
  if (origin === undefined) return;
  const kind = origin.isListed && repeats === 0 ? StepKind.Instantiate : StepKind.InstantiateUnlisted;
  world.defs.steps.add(entry, kind, origin.multiclass, origin.position);
}

export function evaluateCheckAt(check: Check, frame: Frame): Check {
  try {
    return evaluateCheck(check, frame);
  } catch (problem) {
    throw locate(problem, check.position);
  }
}

function expandLoop(loop: Loop, frame: Frame, expansion: Expansion, repeats: number): void {
  const list = listOf(loop, frame, expansion, repeats);
  if (list.kind !== Kind.List) {
    const waiting = new Loop(loop.position, loop.iterator, list);
    const emit = (entry: Entry): void => void waiting.entries.push(entry);
    expand(loop.entries, frame, { isOutermost: false, origin: expansion.origin, emit }, repeats || 1);
    return expansion.emit(waiting);
  }
  const { elements } = list;
  const inner = loop.iterator === undefined ? frame : frame.looping(loop.iterator, loop.position);
  for (let index = 0; index < elements.length; index++) {
    if (inner !== frame) inner.assign(elements[index]);
    expand(loop.entries, inner, expansion, (repeats || 1) * elements.length);
  }
}

function listOf(loop: Loop, frame: Frame, { isOutermost, origin }: Expansion, repeats: number): Term {
  try {
    let list = evaluate(loop.list, frame);
    if (isOutermost && list.kind !== Kind.List) list = evaluate(list, Frame.forFinish(frame.world));
    if (list.kind === Kind.List) {
      checkLimit(repeats * list.elements.length, LIMITS.iterations, 'loop iterations');
      frame.world.countIterations(list.elements.length);
    } else if (isOutermost) {
      raise(
        `the ${loop.iterator ? "list of this 'foreach'" : "condition of this 'if'"} cannot be resolved: ${explainUnresolved(list)}`,
      );
    }
    return list;
  } catch (caught) {
    const problem = locate(caught, loop.position);
    throw origin === undefined
      ? problem
      : problem.note(`in multiclass '${origin.multiclass.name}', instantiated here`, origin.position);
  }
}
