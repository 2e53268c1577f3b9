import fc from 'fast-check';
import { errorsOf, result, run } from '../test-support';

const PRELUDE = 'class Op; class Other; def op : Op; def op2 : Op; def op10 : Op; def other : Other;';

// The result's type, the operation on `a`, the type and value of `a`, and the result.
// prettier-ignore
const CASES = [
  ['int', '!add(a, 2, 3)', 'int', '1', '6'],
  ['int', '!add(a, 1)', 'int', '0x7fffffffffffffff', '-9223372036854775808'],
  ['int', '!div(a, 2)', 'int', '-7', '-3'],
  ['int', '!srl(a, 60)', 'int', '-1', '15'],
  ['int', '!sra(a, 60)', 'int', '-1', '-1'],
  ['int', '!logtwo(a)', 'int', '0x7fffffffffffffff', '62'],
  ['int', '!not(a)', 'bits<2>', '0', '1'],
  ['int', 'a', 'bits<64>', '-2', '-2'],
  ['bits<4>', '{a{0...1}, 0b10}', 'bits<3>', '0b110', '{ 0, 1, 1, 0 }'],
  ['bit', '!lt(a, "a")', 'string', '"B"', '1'],
  ['bit', '!eq(a, op2)', 'Op', 'op', '0'],
  ['string', 'a # 1 # undefinedName', 'Op', 'op', '"op1undefinedName"'],
  ['string', '!toupper(a)', 'string', '"é-ab"', '"é-AB"'],
  ['int', '!size(a)', 'string', '"é"', '2'],
  ['string', '!substr(a, 1)', 'string', '"abc"', '"bc"'],
  ['int', '!find(a, "b", 2)', 'string', '"abcb"', '3'],
  ['string', '!subst("b", "$&", a)', 'string', '"abcb"', '"a$&c$&"'],
  ['Op', '!subst(op, op2, a)', 'Op', 'op', 'op2'],
  ['string', '!interleave(a, "+")', 'list<bits<2>>', '[1, 3]', '"1+3"'],
  ['bit', '!match(a, "^[[:alpha:]]+\\\\.[]x]$")', 'string', '"ab.]"', '1'],
  ['bit', '!match(a, "\\\\d")', 'string', '"1"', '0'],
  ['string', '!repr(a)', 'list<int>', '[1, 2]', '"[1, 2]"'],
  ['list<int>', '!tail(a) # [!head(a)]', 'list<int>', '[1, 2]', '[2, 1]'],
  ['list<int>', 'a[2...1, 0]', 'list<int>', '[5, 6, 7]', '[7, 6, 5]'],
  ['list<int>', '[5, 6][a,]', 'int', '1', '[6]'],
  ['list<int>', '!range(a, 0, -2)', 'int', '5', '[5, 3, 1]'],
  ['list<int>', '!range(a)', 'list<string>', '["a", "b"]', '[0, 1]'],
  ['list<int>', '!listsplat(7, a)', 'int', '2', '[7, 7]'],
  ['list<int>', '!listremove(a, [2])', 'list<int>', '[2, 1, 2]', '[1]'],
  ['list<int>', '!listflatten([a, a])', 'list<int>', '[1]', '[1, 1]'],
  ['list<int>', '!filter(i, !foreach(j, a, !mul(j, j)), !gt(i, 1))', 'list<int>', '[1, 2, 3]', '[4, 9]'],
  ['int', '!foldl(0, a, sum, row, !foldl(sum, row, s, i, !add(s, i)))', 'list<list<int>>', '[[1, 2], [3]]', '6'],
  ['int', '!if(a, !div(1, a), 9)', 'int', '0', '9'],
  ['string', '!cond(!lt(a, 0): "-", !eq(a, 0): "0", true: "+")', 'int', '0', '"0"'],
  ['dag', '!con(a, (? 2:$b))', 'dag', '(op:$n 1)', '(op:$n 1, 2:$b)'],
  ['dag', '!dag(op, ?, a)', 'list<string>', '["p", ?]', '(op ?:$p, ?)'],
  ['dag', '!foreach(n, a, !subst(op, op2, n))', 'dag', '(op (op other:$p))', '(op2 (op2 other:$p))'],
  ['dag', '!setdagname(!setdagarg(!setdagop(a, op2), "p", 5), 0, "q")', 'dag', '(op 1:$p)', '(op2 5:$q)'],
  ['string', '!getdagopname(!setdagopname(a, "n")) # !getdagname(a, 0)', 'dag', '(op 1:$p)', '"np"'],
  ['Op', '!getdagop<Op>(a)', 'dag', '(op)', 'op'],
  ['Op', '!getdagarg<Op>(a, 0)', 'dag', '(op other)', '?'],
  ['Op', '!cast<Op>("op" # a)', 'int', '2', 'op2'],
  ['list<int>', '[!exists<Op>(a), !exists<Other>(a), !exists<Op>(a # "x")]', 'string', '"op"', '[1, 0, 0]'],
  ['int', '!isa<Other>(a)', 'Op', 'op', '0'],
  ['list<Op>', '!instances<Op>(a)', 'string', '"[0-9]"', '[op2, op10]'],
  ['int', '!initialized(a)', 'int', '4', '1'],
];

describe.each(CASES)('%s %s', (type, operation, operandType, operand, expected) => {
  it('has one result, whenever its operand becomes known', () => {
    const field = `${type} x = ${operation};`;
    const stagings = [
      `class C<${operandType} a> { ${field} } def it : C<${operand}>;`,
      `class C<${operandType} a> { ${field} } def it { ${type} x = C<${operand}>.x; }`,
      `multiclass M<${operandType} a> { def t { ${field} } } defm i : M<${operand}>;`,
      `def it { ${operandType} a; ${field} let a = ${operand}; }`,
    ];
    expect(stagings.map((text) => result(PRELUDE + text))).toEqual(stagings.map(() => expected));
  });
});

it('computes as 64-bit integers do', () => {
  const integer = fc.oneof(
    fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n),
    fc.bigInt(-(2n ** 33n), 2n ** 33n),
    fc.bigInt(-3n, 3n),
  );
  const property = fc.property(integer, integer, fc.bigInt(0n, 63n), (a, b, count) => {
    const expected = {
      [`!add(${a}, ${b})`]: a + b,
      [`!sub(${a}, ${b})`]: a - b,
      [`!mul(${a}, ${b})`]: a * b,
      [`!div(${a}, ${b * b + 1n < 2n ** 62n ? b * b + 1n : 7})`]: a / (b * b + 1n < 2n ** 62n ? b * b + 1n : 7n),
      [`!and(${a}, ${b})`]: a & b,
      [`!or(${a}, ${b})`]: a | b,
      [`!xor(${a}, ${b})`]: a ^ b,
      [`!shl(${a}, ${count})`]: a << count,
      [`!sra(${a}, ${count})`]: a >> count,
      [`!srl(${a}, ${count})`]: BigInt.asUintN(64, a) >> count,
      [`!cast<int>(!cast<bits<64>>(${a}))`]: a,
      [`!lt(${a}, ${b})`]: a < b ? 1n : 0n,
    };
    const wrapped = Object.values(expected).map((value) => BigInt.asIntN(64, value));
    expect(result(`def it { list<int> x = [${Object.keys(expected).join(', ')}]; }`)).toBe(`[${wrapped.join(', ')}]`);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it.each([
  ['int', '!div(1, n)', 'division by zero'],
  ['int', '!div(-9223372036854775808, !sub(n, 1))', 'does not fit in 64 bits'],
  ['int', '!shl(1, !sub(n, 1))', 'cannot shift by -1'],
  ['int', '!logtwo(n)', 'needs a positive number'],
  ['int', '!head(!range(n))', 'needs a list that is not empty'],
  ['list<int>', '!tail(!range(n))', 'needs a list that is not empty'],
  ['list<int>', '!listsplat(1, !sub(n, 1))', 'negative count -1'],
  ['list<int>', '!range(0, 4, n)', 'cannot be 0'],
  ['int', '!range(1)[!add(n, 1)]', 'an index is out of range'],
  ['string', '!substr("", !add(n, 1))', 'cannot start at 1'],
  ['string', '!subst("", "a", "b" # n)', 'cannot replace the empty string'],
  ['bit', '!match("a", "(" # n)', 'not a valid regular expression'],
  ['int', '!cond(n: 1)', 'no condition is true'],
  ['bits<2>', '!add(n, 4)', "4 of type 'int' does not fit 'bits<2>'"],
  ['string', '!getdagname((op), n)', 'there is no argument 0'],
  ['dag', '!con((op), !if(n, (op), (op2)))', 'the same operator'],
  ['Op', '!getdagop<Op>(!if(n, (op), (?)))', "expected an operator of type 'Op'"],
  ['Other', '!cast<Other>(!if(n, "", "op"))', "has type 'Op', not 'Other'"],
])('refuses %s %s at the def', (type, operation, message) => {
  const [first] = errorsOf(`${PRELUDE} class C<int n> { ${type} x = ${operation}; }\ndef it : C<0>;`);
  expect(first).toMatch(/^2: /);
  expect(first).toContain(message);
});

it('lets a cast find a def that comes later, or the def itself', () => {
  const records = run('class N<string n> { N next = !cast<N>(n); } class M : N<"a">; def a : N<"a">; def b : M;');
  expect(records.defs.map((def) => def.def('next').name)).toEqual(['a', 'a']);
});
