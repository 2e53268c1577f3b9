import { didYouMean } from '@wavesmith/support';
import type { Term } from '../../model/terms';
import type { Type } from '../../model/types';
import { raise } from '../../problem';
import type { Operation } from '../../syntax/tree';
import type { Scope } from '../scope';
import { controlRules } from './control';
import { dagRules } from './dags';
import { listRules } from './lists';
import { OperatorUse, type Rule } from './operator-use';
import { scalarRules } from './scalars';

let rulesByName: Map<string, Rule> | undefined;

/** Made on first use, since the modules of the rules and this one import each other. */
export function operatorRules(): ReadonlyMap<string, Rule> {
  return (rulesByName ??= new Map(
    Object.entries({ ...scalarRules(), ...listRules(), ...dagRules(), ...controlRules() }),
  ));
}

export function compileOperation(node: Operation, scope: Scope, expected: Type | undefined): Term {
  const rules = operatorRules();
  const { operator, operands, type, start } = node;
  const rule =
    rules.get(operator) ?? raise(`there is no operator '${operator}'${didYouMean(operator, rules.keys())}`, start);
  if (type !== undefined && !rule.takesType) raise(`'${operator}' takes no type in angle brackets`, type.start);
  if (operands.length < rule.fewest || operands.length > rule.most) {
    raise(`'${operator}' takes ${describeCount(rule)}, not ${operands.length}`, start);
  }
  try {
    return rule.compile(new OperatorUse(node, scope, expected));
  } catch (problem) {
    throw scope.blameFolding(problem, node);
  }
}

function describeCount({ fewest, most }: Rule): string {
  if (fewest === most) return most === 1 ? '1 operand' : `${most} operands`;
  return most === Infinity ? `${fewest} or more operands` : `${fewest} to ${most} operands`;
}
