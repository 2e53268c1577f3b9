import { apply } from '../../evaluation/evaluate';
import type { Operator } from '../../model/operator';
import { type Term, UNSET } from '../../model/terms';
import { commonType, type Type } from '../../model/types';
import { describe } from '../../print/terms';
import { raise } from '../../problem';
import type { Operation } from '../../syntax/tree';
import { compileExpression } from '../expressions';
import type { Scope } from '../scope';
import { compileType } from '../types';

/** How an operator is written and typed. */
export interface Rule {
  readonly fewest: number;
  readonly most: number;
  readonly takesType: boolean;
  readonly compile: (use: OperatorUse) => Term;
}

export type Rules = Readonly<Record<string, Rule>>;

export function rule(
  count: number | readonly [fewest: number, most: number],
  compile: Rule['compile'],
  takesType = false,
): Rule {
  const [fewest, most] = typeof count === 'number' ? [count, count] : count;
  return { fewest, most, takesType, compile };
}

export const TWO_OR_MORE = [2, Infinity] as const;
export const TAKES_TYPE = true;

/** One `!operator(…)` in the source. Its rule compiles each operand once, from left to right. */
export class OperatorUse {
  constructor(
    readonly node: Operation,
    readonly scope: Scope,
    readonly expected: Type | undefined,
  ) {}

  get count(): number {
    return this.node.operands.length;
  }

  /** The type in angle brackets. */
  statedType(): Type {
    const { type, operator, start } = this.node;
    return type === undefined
      ? raise(`'${operator}' needs a type, as in ${operator}<T>(...)`, start)
      : compileType(type, this.scope.world);
  }

  operand(index: number, expected?: Type): Term {
    return compileExpression(this.node.operands[index], this.scope, expected);
  }

  /** An operand that is not `?`. */
  typed(index: number, expected?: Type): Term {
    const term = this.operand(index, expected);
    return term === UNSET ? this.fail(`'${this.node.operator}' cannot take '?'`) : term;
  }

  /** An operand that has a type in common with the given one. */
  compatible(index: number, type: Type): Term {
    const term = this.typed(index, type);
    this.unify(index, type, term);
    return term;
  }

  unify(index: number, type: Type, term: Term): Type {
    return commonType(type, term.type) ?? this.rejectOperand(index, `a value of type '${type.name}'`, term);
  }

  /** An operand whose type passes the test. */
  satisfying(index: number, what: string, test: (type: Type) => boolean): Term {
    const term = this.typed(index);
    return test(term.type) ? term : this.rejectOperand(index, what, term);
  }

  rejectOperand(index: number, what: string, term: Term): never {
    return raise(`'${this.node.operator}' needs ${what} here, not ${describe(term)}`, this.node.operands[index].start);
  }

  /** Checks the result's type against what the context expects. */
  yields(type: Type): Type {
    if (this.expected === undefined || type.convertsTo(this.expected)) return type;
    return this.fail(
      `expected a value of type '${this.expected.name}', but '${this.node.operator}' gives '${type.name}'`,
    );
  }

  fail(message: string): never {
    return raise(message, this.node.start);
  }

  apply(operator: Operator, type: Type, first: Term, second?: Term, third?: Term): Term {
    return apply(this.scope.frame, operator, type, first, second, third);
  }

  /** `a op (b op c)`. */
  applyFromRight(operator: Operator, type: Type, operands: readonly Term[]): Term {
    let result = operands[operands.length - 1];
    for (let index = operands.length - 2; index >= 0; index--)
      result = this.apply(operator, type, operands[index], result);
    return result;
  }
}

/** All operands are compatible with one type. */
export function uniform(
  operator: Operator,
  operandType: Type,
  count: Parameters<typeof rule>[0],
  type = operandType,
): Rule {
  return rule(count, (use) => {
    use.yields(type);
    return use.applyFromRight(
      operator,
      type,
      use.node.operands.map((_, index) => use.compatible(index, operandType)),
    );
  });
}

export function unary(operator: Operator, type: Type): Rule {
  return rule(1, (use) => use.apply(operator, type, use.operand(0)));
}
