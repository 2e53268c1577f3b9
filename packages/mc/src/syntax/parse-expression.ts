import { isNameCharacter } from './characters';
import {
  BINARY_OPERATORS,
  dividesByZero,
  type Expression,
  isConstant,
  operation,
  type Operator,
  symbolExpression,
  UNARY_OPERATORS,
} from './expression';
import { type Integer, toInteger } from './integer';
import { type Scanner, Token } from './scanner';
import type { ExpressionFunction } from './scope';
import { parseSymbolName } from './strings';

/** How deep the tree of an expression may be. Constants fold, so a long sum of them does not count. */
export const MAX_EXPRESSION_DEPTH = 500;

const STARTS_OPERATOR = new Uint8Array(128);
for (const name of BINARY_OPERATORS.keys()) STARTS_OPERATOR[name.charCodeAt(0)] = 1;

/** Gives an `Integer` when every symbol in it is set to a constant. A lone number allocates nothing. */
export function parseExpression(scanner: Scanner): Expression {
  return parseBinary(scanner, 1, 0);
}

/** An expression that stops before any binary operator, as between the bars of `|x|`. */
export function parsePrimary(scanner: Scanner): Expression {
  return parseOperand(scanner, 0);
}

/** An expression whose value has to be known here. */
export function parseAbsolute(scanner: Scanner): Integer {
  const { start } = scanner;
  const expression = parseExpression(scanner);
  if (isConstant(expression)) return expression;
  return scanner.scope.evaluate(expression) ?? scanner.fail('expected a value that is known at this point', start);
}

/** The same, within a range. */
export function parseInRange(scanner: Scanner, what: string, least: number, most: number): number {
  const { start } = scanner;
  const value = parseAbsolute(scanner);
  if (value < least || value > most) scanner.fail(`${what} must be from ${least} to ${most}, not ${value}`, start);
  return Number(value);
}

function parseBinary(scanner: Scanner, leastPrecedence: number, depth: number): Expression {
  let left = parseOperand(scanner, depth);
  while (STARTS_OPERATOR[scanner.token] === 1) {
    const { start, text } = scanner;
    const operator = BINARY_OPERATORS.get(text.slice(start, start + 2)) ?? BINARY_OPERATORS.get(text[start]);
    if (operator === undefined || operator.precedence! < leastPrecedence) break;
    scanner.seek(start + operator.name.length);
    const operands = [left, parseBinary(scanner, operator.precedence! + 1, depth + 1)];
    if (dividesByZero(operator, operands)) scanner.fail('division by zero', start);
    left = operation(operator, operands);
    if (!isConstant(left)) depth++;
  }
  return left;
}

function parseOperand(scanner: Scanner, depth: number): Expression {
  if (depth > MAX_EXPRESSION_DEPTH) scanner.fail(`an expression may nest ${MAX_EXPRESSION_DEPTH} deep at most`);
  switch (scanner.token) {
    case Token.Integer:
      return parseNumberOrLocalLabel(scanner);
    case Token.Real:
      return parseBitsOfReal(scanner);
    case Token.Name:
    case Token.String:
      return parseReference(scanner, depth);
    case Token.LeftParen: {
      scanner.next();
      const inner = parseBinary(scanner, 1, depth + 1);
      scanner.expect(Token.RightParen);
      return inner;
    }
    default:
      return parseUnary(scanner, UNARY_OPERATORS.get(scanner.spelling) ?? scanner.failExpected('an expression'), depth);
  }
}

function parseUnary(scanner: Scanner, operator: Operator, depth: number): Expression {
  scanner.next();
  const operand = parseOperand(scanner, depth + 1);
  return operator.name === '-' && typeof operand === 'number' ? 0 - operand : operation(operator, [operand]);
}

function parseNumberOrLocalLabel(scanner: Scanner): Expression {
  const { integer, start, end } = scanner;
  scanner.next();
  if (scanner.start !== end || !(scanner.atName('b') || scanner.atName('f'))) return integer;
  return resolve(scanner, `${integer}${scanner.expectName()}`, start);
}

function parseBitsOfReal(scanner: Scanner): Integer {
  const [bits] = new BigInt64Array(Float64Array.of(scanner.value).buffer);
  scanner.next();
  return toInteger(bits);
}

function parseReference(scanner: Scanner, depth: number): Expression {
  const { start } = scanner;
  const name = parseSymbolName(scanner);
  const called = scanner.at(Token.LeftParen) ? scanner.scope.findFunction(name) : undefined;
  if (called) return parseCall(scanner, called, depth);
  const reference = resolve(scanner, name, start);
  if (!scanner.at(Token.At)) return reference;
  const specifier = parseSpecifier(scanner);
  return symbolExpression(!isConstant(reference) && reference.kind === 'symbol' ? reference.name : name, specifier);
}

function resolve(scanner: Scanner, name: string, start: number): Expression {
  return scanner.scope.resolve(name) ?? scanner.fail(`no label '${name.slice(0, -1)}' comes before this`, start);
}

function parseSpecifier(scanner: Scanner): string {
  const start = scanner.end;
  let end = start;
  while (isNameCharacter(scanner.codeAt(end)) || scanner.codeAt(end) === Token.At) end++;
  const specifier = scanner.text.slice(start, end).toLowerCase();
  if (!scanner.scope.isSpecifier(specifier)) scanner.fail(`unknown relocation specifier '@${specifier}'`);
  scanner.seek(end);
  return specifier;
}

function parseCall(scanner: Scanner, called: ExpressionFunction, depth: number): Expression {
  const { start } = scanner;
  const { name, arity } = called;
  const operands: Expression[] = [];
  scanner.expect(Token.LeftParen);
  do operands.push(parseBinary(scanner, 1, depth + 1));
  while (scanner.accept(Token.Comma));
  scanner.expect(Token.RightParen);
  if (arity !== undefined && operands.length !== arity) scanner.fail(`'${name}' takes ${arity} arguments`, start);
  return operation(called, operands);
}
