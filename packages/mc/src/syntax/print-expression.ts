import { type Expression, isConstant, UNARY_PRECEDENCE } from './expression';
import { printSymbolName } from './strings';

export function printExpression(expression: Expression): string {
  if (isConstant(expression)) return `${expression}`;
  if (expression.kind === 'symbol') {
    return printSymbolName(expression.name) + (expression.specifier && `@${expression.specifier}`);
  }
  const { operator, operands } = expression;
  if (operator.precedence === undefined) return `${operator.name}(${operands.map(printExpression).join(', ')})`;
  const [left, right] = operands;
  if (operator.precedence === UNARY_PRECEDENCE) return operator.name + printOperand(left);
  const continuesSum = isSum(expression) && isSum(left);
  const sign = operator.name === '+' && isConstant(right) && right < 0 ? '' : operator.name;
  return (continuesSum ? printExpression(left) : printOperand(left)) + sign + printOperand(right);
}

function printOperand(operand: Expression): string {
  const isInfix = !isConstant(operand) && operand.kind === 'operation' && operand.operator.precedence !== undefined;
  return isInfix && operand.operands.length > 1 ? `(${printExpression(operand)})` : printExpression(operand);
}

function isSum(expression: Expression): boolean {
  if (isConstant(expression) || expression.kind === 'symbol') return false;
  return expression.operands.length === 2 && (expression.operator.name === '+' || expression.operator.name === '-');
}
