import * as Lists from '../../evaluation/operators/lists';
import type { Operator } from '../../model/operator';
import { Kind, makeInt, type Term, UNSET } from '../../model/terms';
import { DAG, INT, STRING, type Type, TypeKind } from '../../model/types';
import { type OperatorUse, rule, type Rule, type Rules, TWO_OR_MORE } from './operator-use';

export function listRules(): Rules {
  return {
    '!size': measure(Lists.SIZE),
    '!empty': measure(Lists.EMPTY),
    '!head': rule(1, (use) => {
      const list = use.satisfying(0, 'a list', isList);
      return use.apply(Lists.HEAD, firstElementType(list, use), list);
    }),
    '!tail': rule(1, (use) => {
      const list = use.satisfying(0, 'a list', isList);
      return use.apply(Lists.TAIL, firstElementType(list, use).list, list);
    }),
    '!listflatten': rule(1, (use) => {
      const list = use.satisfying(0, 'a list', isList);
      return use.apply(Lists.FLATTEN, isList(list.type.element!) ? list.type.element! : list.type, list);
    }),
    '!listconcat': combination(Lists.CONCATENATE_LISTS, TWO_OR_MORE),
    '!listremove': combination(Lists.REMOVE, 2),
    '!listsplat': rule(2, (use) => {
      const element = use.typed(0);
      const type = use.yields(element.type.list);
      return use.apply(Lists.SPLAT, type, element, use.satisfying(1, 'an int', isInt));
    }),
    '!range': rule([1, 3], compileRange),
  };
}

export function isList(type: Type): boolean {
  return type.kind === TypeKind.List;
}

function isInt(type: Type): boolean {
  return type === INT;
}

function measure(operator: Operator): Rule {
  const hasSize = (type: Type): boolean => isList(type) || type === STRING || type === DAG;
  return rule(1, (use) => use.apply(operator, INT, use.satisfying(0, 'a list, string or dag', hasSize)));
}

function firstElementType(list: Term, use: OperatorUse): Type {
  if (list.kind !== Kind.List) return list.type.element!;
  const first = list.elements.at(0) ?? UNSET;
  return first === UNSET ? use.rejectOperand(0, 'a list that starts with a value', list) : first.type;
}

/** Each list guides the type of the next, and the result has the type that they share. */
function combination(operator: Operator, count: Parameters<typeof rule>[0]): Rule {
  return rule(count, (use) => {
    let type = use.expected;
    const lists = use.node.operands.map((_, index) => {
      const list = use.typed(index, type);
      if (!isList(list.type)) use.rejectOperand(index, 'a list', list);
      type = type === undefined ? list.type : use.unify(index, type, list);
      return list;
    });
    return use.applyFromRight(operator, type!, lists);
  });
}

function compileRange(use: OperatorUse): Term {
  const range = (start: Term, end: Term, step: Term = makeInt(1)): Term =>
    use.apply(Lists.RANGE, INT.list, start, end, step);
  if (use.count > 1) {
    const [start, end, step] = use.node.operands.map((_, index) => use.satisfying(index, 'an int', isInt));
    return range(start, end, step);
  }
  const extent = use.satisfying(0, 'an int or a list', (type) => isInt(type) || isList(type));
  return range(makeInt(0), isInt(extent.type) ? extent : use.apply(Lists.SIZE, INT, extent));
}
