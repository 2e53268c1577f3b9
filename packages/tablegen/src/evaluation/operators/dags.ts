import { didYouMean } from '@wavesmith/support';
import { filledArray, joined } from '../../model/conversions';
import { defineOperator, Notation } from '../../model/operator';
import { type DagNames, type DagTerm, isString, Kind, makeDag, makeString, type Term, UNSET } from '../../model/terms';
import { describe, excerpt } from '../../print/terms';
import { raise } from '../../problem';

function namesOf(dag: DagTerm): DagNames {
  return dag.detail ?? filledArray(dag.elements.length);
}

function nameAt(dag: DagTerm, index: number): Term {
  return dag.detail?.[index] ?? UNSET;
}

/** A name is never code. */
function asName(term: Term): Term {
  return term.kind === Kind.Code ? makeString(term.value) : term.kind === Kind.String ? term : UNSET;
}

/** The index among the dag's elements of the argument with that number or name; undefined while the key is unknown. */
function findArgument(dag: DagTerm, key: Term): number | undefined {
  if (key.kind === Kind.Int) {
    const count = dag.elements.length - 1;
    return key.value >= 0 && key.value < count
      ? Number(key.value) + 1
      : raise(`there is no argument ${key.value} in ${excerpt(dag)}`);
  }
  if (!isString(key)) return undefined;
  const names = namesOf(dag);
  const index = names.findIndex((name, place) => place > 0 && isString(name) && name.value === key.value);
  if (index >= 0) return index;
  const hint = didYouMean(
    key.value,
    names.filter(isString).map(({ value }) => value),
  );
  return raise(`there is no argument named '${key.value}' in ${excerpt(dag)}${hint}`);
}

export const CONCATENATE_DAGS = defineOperator('!con', 2, (left, right) => {
  if (left.kind !== Kind.Dag || right.kind !== Kind.Dag) return undefined;
  const leftOperator = left.elements[0];
  const rightOperator = right.elements[0];
  if (!isRecordOrUnset(leftOperator) || !isRecordOrUnset(rightOperator)) return undefined;
  if (leftOperator !== rightOperator && leftOperator !== UNSET && rightOperator !== UNSET) {
    raise(`'!con' needs dags with the same operator, not ${excerpt(left)} and ${excerpt(right)}`);
  }
  if (right.elements.length === 1 && leftOperator !== UNSET && right.detail === undefined) return left;
  const elements = joined(left.elements, right.elements, 1);
  if (leftOperator === UNSET) elements[0] = rightOperator;
  if (left.detail === undefined && right.detail === undefined) return makeDag(elements, undefined);
  const names = joined(namesOf(left), namesOf(right), 1);
  if (names[0] === UNSET) names[0] = nameAt(right, 0);
  return makeDag(elements, names);
});

function isRecordOrUnset(term: Term): boolean {
  return term.kind === Kind.Record || term === UNSET;
}

export const BUILD_DAG = defineOperator('!dag', 3, (operator, args, names) => {
  const given = args === UNSET ? names : args;
  if (given.kind !== Kind.List) return undefined;
  const elements = [operator].concat(args === UNSET ? given.elements.map(() => UNSET) : given.elements);
  if (names === UNSET) return makeDag(elements, undefined);
  if (names.kind !== Kind.List || names.elements.length !== given.elements.length) return undefined;
  if (!names.elements.every((name) => isString(name) || name === UNSET)) return undefined;
  return makeDag(elements, [UNSET, ...names.elements.map(asName)]);
});

export const GET_OPERATOR = defineOperator('!getdagop', 1, (dag, _second, _third, type) => {
  if (dag.kind !== Kind.Dag) return undefined;
  const operator = dag.elements[0];
  return operator.type.isA(type)
    ? operator
    : raise(`'!getdagop' expected an operator of type '${type.name}', not ${describe(operator)}`);
});

export const SET_OPERATOR = defineOperator('!setdagop', 2, (dag, operator) =>
  dag.kind === Kind.Dag && operator.kind === Kind.Record
    ? makeDag(dag.elements.with(0, operator), dag.detail?.with(0, UNSET))
    : undefined,
);

export const GET_OPERATOR_NAME = defineOperator('!getdagopname', 1, (dag) =>
  dag.kind === Kind.Dag ? nameAt(dag, 0) : undefined,
);

export const SET_OPERATOR_NAME = defineOperator('!setdagopname', 2, (dag, name) =>
  dag.kind === Kind.Dag && isString(name) ? makeDag(dag.elements, namesOf(dag).with(0, asName(name))) : undefined,
);

/** An argument of another type reads as `?`. */
export const GET_ARGUMENT = defineOperator(
  '!getdagarg',
  2,
  (dag, key, _third, type) => {
    if (dag.kind !== Kind.Dag) return undefined;
    const index = findArgument(dag, key);
    if (index === undefined) return undefined;
    return dag.elements[index].type.convertsTo(type) ? dag.elements[index] : UNSET;
  },
  { notation: Notation.TypedCall },
);

export const GET_NAME = defineOperator('!getdagname', 2, (dag, key) =>
  dag.kind === Kind.Dag && key.kind === Kind.Int ? nameAt(dag, findArgument(dag, key)!) : undefined,
);

export const SET_ARGUMENT = defineOperator('!setdagarg', 3, (dag, key, value) => {
  if (dag.kind !== Kind.Dag) return undefined;
  const index = findArgument(dag, key);
  return index === undefined ? undefined : makeDag(dag.elements.with(index, value), dag.detail);
});

export const SET_NAME = defineOperator('!setdagname', 3, (dag, key, name) => {
  if (dag.kind !== Kind.Dag) return undefined;
  const index = findArgument(dag, key);
  return index === undefined ? undefined : makeDag(dag.elements, namesOf(dag).with(index, asName(name)));
});
