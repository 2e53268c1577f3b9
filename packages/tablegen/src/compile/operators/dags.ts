import * as Dags from '../../evaluation/operators/dags';
import type { Operator } from '../../model/operator';
import { type Term, UNSET } from '../../model/terms';
import { ANY_RECORD, DAG, INT, STRING, type Type, TypeKind } from '../../model/types';
import { isList } from './lists';
import { type OperatorUse, rule, type Rule, type Rules, TAKES_TYPE, TWO_OR_MORE, unary, uniform } from './operator-use';

export function dagRules(): Rules {
  const getOperator = rule(1, compileGetOperator, TAKES_TYPE);
  const setOperator = withDag(Dags.SET_OPERATOR, DAG, ANY_RECORD);
  return {
    '!con': uniform(Dags.CONCATENATE_DAGS, DAG, TWO_OR_MORE),
    '!dag': rule(3, compileBuild),
    '!getdagop': getOperator,
    '!getop': getOperator,
    '!setdagop': setOperator,
    '!setop': setOperator,
    '!getdagopname': unary(Dags.GET_OPERATOR_NAME, STRING),
    '!setdagopname': withDag(Dags.SET_OPERATOR_NAME, DAG, STRING),
    '!getdagname': withDag(Dags.GET_NAME, STRING, INT),
    '!getdagarg': rule(
      2,
      (use) => use.apply(Dags.GET_ARGUMENT, use.yields(use.statedType()), use.compatible(0, DAG), key(use)),
      TAKES_TYPE,
    ),
    '!setdagarg': rule(3, (use) => use.apply(Dags.SET_ARGUMENT, DAG, use.operand(0), key(use), use.operand(2))),
    '!setdagname': rule(3, (use) => {
      const [dag, which, name] = [use.operand(0), key(use), use.operand(2)];
      if (name !== UNSET && name.type !== STRING) use.rejectOperand(2, "a string or '?'", name);
      return use.apply(Dags.SET_NAME, DAG, dag, which, name);
    }),
  };
}

function withDag(operator: Operator, type: Type, secondType: Type): Rule {
  return rule(2, (use) => use.apply(operator, use.yields(type), use.compatible(0, DAG), use.compatible(1, secondType)));
}

function key(use: OperatorUse): Term {
  return use.satisfying(1, "an argument's number or name", (type) => type === STRING || type.convertsTo(INT));
}

function compileGetOperator(use: OperatorUse): Term {
  const type = use.node.type === undefined ? ANY_RECORD : use.statedType();
  if (type.kind !== TypeKind.Record)
    use.fail(`the type of '${use.node.operator}' has to be a class, not '${type.name}'`);
  return use.apply(Dags.GET_OPERATOR, type, use.operand(0));
}

function compileBuild(use: OperatorUse): Term {
  const [operator, args, names] = [use.operand(0), use.operand(1), use.operand(2)];
  if (args !== UNSET && !isList(args.type)) use.rejectOperand(1, "a list or '?'", args);
  if (names !== UNSET && names.type !== STRING.list) use.rejectOperand(2, "a list of strings or '?'", names);
  if (args === UNSET && names === UNSET) use.rejectOperand(1, 'arguments or names', args);
  return use.apply(Dags.BUILD_DAG, DAG, operator, args, names);
}
