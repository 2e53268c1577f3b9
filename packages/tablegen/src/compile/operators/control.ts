import { COND, filterOperator, foldOperator, forEachOperator, IF } from '../../evaluation/operators/control';
import { Kind, makeList, makeVariable, Need, type Term, UNSET, type VariableTerm } from '../../model/terms';
import { DAG, INT, type Type } from '../../model/types';
import { describe } from '../../print/terms';
import { raise } from '../../problem';
import { commonTypeOf } from '../expressions';
import { isList } from './lists';
import { type OperatorUse, rule, type Rules, TWO_OR_MORE } from './operator-use';

export function controlRules(): Rules {
  return {
    '!if': rule(3, (use) => {
      const condition = use.operand(0);
      const branches = [use.operand(1, use.expected), use.operand(2, use.expected)];
      return use.apply(IF, typeOfBranches(branches, use), condition, branches[0], branches[1]);
    }),
    '!cond': rule(TWO_OR_MORE, (use) => {
      const clauses = use.node.operands.map((_, index) =>
        use.operand(index, index % 2 === 0 ? undefined : use.expected),
      );
      const type = typeOfBranches(
        clauses.filter((_, index) => index % 2 === 1),
        use,
      );
      return use.apply(COND, type, makeList(clauses, type.list));
    }),
    '!foreach': rule(3, compileForEach),
    '!filter': rule(3, compileFilter),
    '!foldl': rule(5, compileFold),
  };
}

function typeOfBranches(branches: readonly Term[], { node, scope }: OperatorUse): Type {
  return (
    commonTypeOf(branches, node, scope) ??
    scope.refuse(node, `this '${node.operator}' has no type, since each of its values is '?'`)
  );
}

function compileForEach(use: OperatorUse): Term {
  const sequence = use.satisfying(1, 'a list or dag', (type) => isList(type) || type === DAG);
  const isDag = sequence.type === DAG;
  if (isDag) use.yields(DAG);
  const item = localVariable(use, 0, sequence.type.element ?? DAG);
  const body = compileBody(use, 2, [item], isDag ? undefined : expectedElement(use));
  if (body === UNSET && !isDag) use.rejectOperand(2, 'a value', body);
  return use.apply(forEachOperator(item, boundNeed(use)), isDag ? DAG : body.type.list, sequence, UNSET, body);
}

function compileFilter(use: OperatorUse): Term {
  const list = use.satisfying(1, 'a list', isList);
  const item = localVariable(use, 0, list.type.element!);
  const body = compileBody(use, 2, [item], expectedElement(use) && INT);
  return use.apply(filterOperator(item, boundNeed(use)), list.type, list, UNSET, body);
}

function compileFold(use: OperatorUse): Term {
  const [start, list] = [use.typed(0), use.satisfying(1, 'a list', isList)];
  const [accumulator, item] = [localVariable(use, 2, start.type), localVariable(use, 3, list.type.element!)];
  const body = compileBody(use, 4, [accumulator, item], undefined);
  if (body.type !== start.type) {
    use.scope.refuse(
      use.node.operands[4],
      `'!foldl' starts with type '${start.type.name}' and cannot go on with ${describe(body)}`,
    );
  }
  return use.apply(foldOperator(accumulator, item, boundNeed(use)), start.type, start, list, body);
}

function expectedElement(use: OperatorUse): Type | undefined {
  if (use.expected === undefined) return undefined;
  return (
    use.expected.element ??
    use.fail(`expected a value of type '${use.expected.name}', but '${use.node.operator}' gives a list`)
  );
}

/** Binders too deep for a bit of their own share the last, which only the outermost of them clears. */
const LAST_LOCAL_DEPTH = Math.log2(Need.LastLocal / Need.FirstLocal);

function localNeed({ scope }: OperatorUse): number {
  return Need.FirstLocal << Math.min(scope.binderDepth, LAST_LOCAL_DEPTH);
}

function boundNeed(use: OperatorUse): number {
  return use.scope.binderDepth > LAST_LOCAL_DEPTH ? 0 : localNeed(use);
}

function localVariable(use: OperatorUse, index: number, type: Type): VariableTerm {
  const { node, scope } = use;
  const operand = node.operands[index];
  if (operand.kind !== 'identifier') raise(`'${node.operator}' needs the name of a variable here`, operand.start);
  const name = scope.world.nameOf(operand);
  const outer = name.local?.value;
  if (
    scope.record?.shape.find(name) !== undefined ||
    (outer?.kind === Kind.Variable && outer.needs >= Need.FirstLocal)
  ) {
    raise(`'${name.text}' is already a field or variable; choose another name`, operand.start);
  }
  return makeVariable(name, type, localNeed(use));
}

function compileBody(
  use: OperatorUse,
  index: number,
  variables: readonly VariableTerm[],
  expected: Type | undefined,
): Term {
  const { scope } = use;
  scope.open();
  scope.binderDepth++;
  // One variable is the first operand, and two are those just before the body.
  const first = variables.length === 1 ? 0 : index - variables.length;
  variables.forEach((variable, place) =>
    scope.declare(variable.detail, variable, use.node.operands[first + place].start),
  );
  const body = use.operand(index, expected);
  scope.binderDepth--;
  scope.close();
  return body;
}
