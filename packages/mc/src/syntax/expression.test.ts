import { SourceFile } from '@wavesmith/support';
import fc from 'fast-check';
import { BINARY_OPERATORS, operation, symbolExpression, UNARY_OPERATORS } from './expression';
import { toInteger } from './integer';
import { parseExpression } from './parse-expression';
import { printExpression } from './print-expression';
import { Scanner, Token } from './scanner';
import { parseStringBytes, parseSymbolName, printSymbolName, quoteBytes } from './strings';

const scan = (text) => new Scanner(new SourceFile('test.s', text), { comment: ';', separator: '\n' });
const seeded = { seed: 1, numRuns: 300 };

/** With every symbol set to 3; nothing on a division by zero. */
function valueOf(expression) {
  if (typeof expression !== 'object') return expression;
  if (expression.kind === 'symbol') return 3;
  const values = expression.operands.map(valueOf);
  const value = values.includes(undefined) ? undefined : operation(expression.operator, values);
  return typeof value === 'object' ? undefined : value;
}

it('reads back the value of any expression that it prints', () => {
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 5 },
      fc.constant(symbolExpression('x')),
      fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }).map(toInteger),
      fc.tuple(fc.constantFrom(...UNARY_OPERATORS.values()), tie('tree')).map(([op, a]) => operation(op, [a])),
      fc
        .tuple(fc.constantFrom(...BINARY_OPERATORS.values()), tie('tree'), tie('tree'))
        .map(([op, ...ab]) => operation(op, ab)),
    ),
  }));
  const check = (expression) => {
    fc.pre(valueOf(expression) !== undefined);
    expect(valueOf(parseExpression(scan(printExpression(expression))))).toBe(valueOf(expression));
  };
  fc.assert(fc.property(tree, check), seeded);
});

it('reads back any string and any symbol name that it prints', () => {
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => void expect(parseStringBytes(scan(quoteBytes(bytes)))).toEqual(bytes)),
    seeded,
  );
  const names = fc.oneof(fc.string({ unit: 'binary-ascii' }), fc.string({ unit: 'grapheme' }));
  fc.assert(
    fc.property(names, (name) => void expect(parseSymbolName(scan(printSymbolName(name)))).toBe(name)),
    seeded,
  );
});

it.each([
  ['0x10', Token.Integer, 16],
  ['18446744073709551615', Token.Integer, -1],
  ['7ULL', Token.Integer, 7],
  ['.5', Token.Real, 0.5],
  ['1e3', Token.Real, 1000],
  ['0x1.8p1', Token.Real, 3],
  ['18446744073709551616', Token.Invalid, 0],
  ['09', Token.Invalid, 0],
])('scans %s', (text, token, value) => {
  expect(scan(text)).toMatchObject({ token, value, end: text.length });
});

it('stays at the end of a statement', () => {
  const scanner = scan('a ; comment\nb');
  for (let step = 0; step < 3; step++) scanner.next();
  expect(scanner.token).toBe(Token.End);
  scanner.nextStatement();
  expect(scanner.spelling).toBe('b');
});
