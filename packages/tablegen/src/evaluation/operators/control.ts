// Choices and loops.
import { convert, integerOf } from '../../model/conversions';
import { defineOperator, type Fold, Notation, type Operator, Strategy } from '../../model/operator';
import {
  type DagTerm,
  Kind,
  type ListTerm,
  makeDag,
  makeList,
  makeOperation,
  type Term,
  type VariableTerm,
} from '../../model/terms';
import { BIT } from '../../model/types';
import { excerpt } from '../../print/terms';
import { raise } from '../../problem';
import { castTo } from '../casts';
import { evaluate } from '../evaluate';
import type { Frame } from '../frame';

export const IF = defineOperator(
  '!if',
  3,
  (condition, consequent, alternative) => {
    const value = integerOf(condition);
    return value === undefined ? undefined : value === 0 ? alternative : consequent;
  },
  { strategy: Strategy.Branch },
);

export const COND: Operator = defineOperator(
  '!cond',
  1,
  (clauses, _second, _third, type) => {
    const { elements } = clauses as ListTerm;
    for (let index = 0; index < elements.length; index += 2) {
      const condition = integerOf(elements[index]);
      if (condition === undefined) return undefined;
      const value = elements[index + 1];
      // An int followed by a bit has the type bit, which is no reason to refuse the int.
      if (condition !== 0) return convert(value, type) ?? (type === BIT ? value : castTo(value, type));
    }
    return raise(`no condition is true in ${excerpt(makeOperation(COND, type, clauses))}`);
  },
  { notation: Notation.Clauses },
);

function binder(name: string, variables: readonly VariableTerm[], binds: number, fold: Fold): Operator {
  return defineOperator(name, 3, fold, { strategy: Strategy.Binder, variables, binds });
}

/** By the time a binder runs, its body has had all that the frame around it supplies. */
function frameFor(variable: VariableTerm, turns: number, { world }: Frame): Frame {
  world.countIterations(turns);
  return world.emptyFrame.binding(variable.detail);
}

function run(body: Term, item: Term, frame: Frame): Term {
  frame.assign(item);
  return evaluate(body, frame);
}

export function forEachOperator(item: VariableTerm, binds: number): Operator {
  return binder('!foreach', [item], binds, (sequence, _second, body, type, outer) => {
    if (sequence.kind !== Kind.List && sequence.kind !== Kind.Dag) return undefined;
    const frame = frameFor(item, sequence.elements.length, outer);
    if (sequence.kind === Kind.Dag) return mapDag(sequence, body, frame);
    const results = sequence.elements.slice();
    for (let index = 0; index < results.length; index++) results[index] = run(body, results[index], frame);
    return makeList(results, type);
  });
}

/** Maps the operator and the leaves. */
function mapDag(dag: DagTerm, body: Term, frame: Frame): Term {
  const results = dag.elements.slice();
  frame.world.countIterations(results.length);
  for (let index = 0; index < results.length; index++) {
    const element = results[index];
    results[index] = index > 0 && element.kind === Kind.Dag ? mapDag(element, body, frame) : run(body, element, frame);
  }
  return makeDag(results, dag.detail);
}

export function filterOperator(item: VariableTerm, binds: number): Operator {
  return binder('!filter', [item], binds, (list, _second, body, type, outer) => {
    if (list.kind !== Kind.List) return undefined;
    const frame = frameFor(item, list.elements.length, outer);
    const kept: Term[] = [];
    for (const element of list.elements) {
      const verdict = integerOf(run(body, element, frame));
      if (verdict === undefined) return undefined;
      if (verdict !== 0) kept.push(element);
    }
    return makeList(kept, type);
  });
}

export function foldOperator(accumulator: VariableTerm, item: VariableTerm, binds: number): Operator {
  return binder('!foldl', [accumulator, item], binds, (start, list, body, _type, outer) => {
    if (list.kind !== Kind.List) return undefined;
    const accumulated = frameFor(accumulator, list.elements.length, outer);
    const frame = accumulated.binding(item.detail);
    let result = start;
    for (const element of list.elements) {
      accumulated.assign(result);
      result = run(body, element, frame);
    }
    return result;
  });
}
