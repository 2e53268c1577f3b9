import { Operand, OperandFlag, OperandKind, WHOLE_REGISTER } from '@wavesmith/machine';
import { type Integer, toInteger } from './integer';
import type { ExpressionFunction } from './scope';

/** Constants are folded as an expression is built, so one that is not an `Integer` names a symbol. */
export type Expression = Integer | SymbolExpression | Operation;

export interface SymbolExpression {
  readonly kind: 'symbol';
  readonly name: string;
  /** As assembly writes it after the first `@`, such as `rel32@lo`; empty for the address itself. */
  readonly specifier: string;
}

export interface Operation {
  readonly kind: 'operation';
  readonly operator: Operator;
  readonly operands: readonly Expression[];
}

export interface Operator extends ExpressionFunction {
  /** How tightly an operator binds. A function has none. */
  readonly precedence?: number;
}

export const UNARY_PRECEDENCE = 7;

function unaryOperator(name: string, apply: (value: bigint) => bigint): [string, Operator] {
  return [name, { name, precedence: UNARY_PRECEDENCE, apply: ([value]) => apply(value) }];
}

function binaryOperator(name: string, precedence: number, apply: (a: bigint, b: bigint) => bigint): [string, Operator] {
  return [name, { name, precedence, apply: ([a, b]) => apply(a, b) }];
}

export const UNARY_OPERATORS: ReadonlyMap<string, Operator> = new Map([
  unaryOperator('-', (value) => -value),
  unaryOperator('+', (value) => value),
  unaryOperator('~', (value) => ~value),
  unaryOperator('!', (value) => BigInt(!value)),
]);

/** As in the GNU assembler, and not as in C: `&` binds tighter than `+`, and a true comparison is -1. */
export const BINARY_OPERATORS: ReadonlyMap<string, Operator> = new Map([
  binaryOperator('||', 1, (a, b) => BigInt(!!(a || b))),
  binaryOperator('&&', 2, (a, b) => BigInt(!!(a && b))),
  binaryOperator('==', 3, (a, b) => -BigInt(a === b)),
  binaryOperator('!=', 3, (a, b) => -BigInt(a !== b)),
  binaryOperator('<>', 3, (a, b) => -BigInt(a !== b)),
  binaryOperator('<', 3, (a, b) => -BigInt(a < b)),
  binaryOperator('<=', 3, (a, b) => -BigInt(a <= b)),
  binaryOperator('>', 3, (a, b) => -BigInt(a > b)),
  binaryOperator('>=', 3, (a, b) => -BigInt(a >= b)),
  binaryOperator('+', 4, (a, b) => a + b),
  binaryOperator('-', 4, (a, b) => a - b),
  binaryOperator('|', 5, (a, b) => a | b),
  binaryOperator('!', 5, (a, b) => a | ~b),
  binaryOperator('^', 5, (a, b) => a ^ b),
  binaryOperator('&', 5, (a, b) => a & b),
  binaryOperator('*', 6, (a, b) => a * b),
  binaryOperator('/', 6, (a, b) => a / b),
  binaryOperator('%', 6, (a, b) => a % b),
  binaryOperator('<<', 6, (a, b) => a << (b & 63n)),
  binaryOperator('>>', 6, (a, b) => BigInt.asUintN(64, a) >> (b & 63n)),
]);

export function isConstant(expression: Expression): expression is Integer {
  return typeof expression !== 'object';
}

export function symbolExpression(name: string, specifier = ''): SymbolExpression {
  return { kind: 'symbol', name, specifier };
}

/** That of the first symbol that has one. */
export function specifierOf(expression: Expression): string {
  if (isConstant(expression)) return '';
  return expression.kind === 'symbol'
    ? expression.specifier
    : (expression.operands.map(specifierOf).find(Boolean) ?? '');
}

export function dividesByZero({ name }: Operator, operands: readonly unknown[]): boolean {
  return (name === '/' || name === '%') && operands[1] === 0;
}

export function operation(operator: Operator, operands: readonly Expression[]): Expression {
  if (!operands.every(isConstant) || dividesByZero(operator, operands))
    return { kind: 'operation', operator, operands };
  return toInteger(operator.apply(operands.map(BigInt)));
}

/** Takes a key of `BINARY_OPERATORS`. */
export function binary(left: Expression, operator: string, right: Expression): Expression {
  return operation(BINARY_OPERATORS.get(operator)!, [left, right]);
}

export function expressionOperand(expression: Expression): Operand {
  return new Operand(OperandKind.Expression, 0, OperandFlag.None, WHOLE_REGISTER, expression);
}

/** The payload of an operand of kind Expression. */
export function expressionOf(operand: Operand): Expression {
  return operand.payload as Expression;
}
