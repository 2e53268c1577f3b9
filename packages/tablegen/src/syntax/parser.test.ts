import { decodeSource } from '@wavesmith/support';
import fc from 'fast-check';
import { evaluate } from '../index';
import { errorsOf, printed, result, run, withFiles } from '../test-support';
import { Parser } from './parser';
import { WindowLexer } from './lexer';

const SAMPLE = `class Op<int n, list<string> names = ["a", "b"]> { // café
  field bits<4> Inst = {1, 0b0, ?, true};
  let Inst{1-0} = n;
  dag Operands = !dag(?, ?, names);
  code Body = [{ x }];
  defvar last = !sub(!size(names), 1);
  string Last = !cond(!lt(last, 0): "", true: names[last] # "_" # n);
  assert !ge(n, 0), "negative";
}
/* nested /* comment */ */
#ifndef OMIT
multiclass Sizes<int n> { foreach i = {0...1} in if !eq(i, n) then def _#i : Op<i>; else def NAME#8bit : Op<n = 3>; }
#endif
deftype Names = list<string>;
defset list<Op> All = { let Inst<3> = 0 in defm Add : Sizes<1>; }
def it { Names x = !foreach(op, All, op.Last); dag d = (it:$n Op<2>:$a, $b); int s = !foldl(0, [1, -2], a, b, !add(a, b)); }
`;

it('has a valid lexer and grammar', () => {
  expect(() => new WindowLexer(true)).not.toThrow();
  expect(() => new Parser(true)).not.toThrow();
});

it('reads every kind of statement', () => {
  expect(result(SAMPLE)).toBe('["b_3", "b_1"]');
});

it('reads files as people save them', () => {
  const variants = [
    SAMPLE.replaceAll('\n', '\r\n'),
    `\ufeff${SAMPLE}`,
    SAMPLE.trimEnd(),
    SAMPLE.replace(/^ +/gm, '\t'),
  ];
  for (const text of variants) {
    expect(printed(evaluate(decodeSource('a b.td', new TextEncoder().encode(text))))).toBe(printed(run(SAMPLE)));
  }
});

it('reads comments, code and directives wherever they fall in a long file', () => {
  const block = (index) =>
    `/* a\n${'b\n'.repeat(index)}*/ def d${index} { code c = [{${'\n'.repeat(index * 3)}}]; }\n#define M${index}\n`;
  const { defs } = run(Array.from({ length: 300 }, (_, index) => block(index)).join('') + block(9000));
  expect(defs.map((def) => def.string('c').length)).toEqual(defs.map(({ name }) => Number(name.slice(1)) * 3));
  expect(defs).toHaveLength(301);
});

it('gives a result or a located error for any damage to a file', () => {
  const pieces = SAMPLE.match(/\w+|\s+|[^]/g)!;
  const edit = fc.record({ at: fc.nat(pieces.length), remove: fc.nat(2), insert: fc.constantFrom('', '?', ...pieces) });
  const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
    const text = edits.reduce((all, { at, remove, insert }) => all.toSpliced(at, remove, insert), pieces).join('');
    const [first] = errorsOf(text);
    if (first === undefined) expect(() => JSON.parse(printed(run(text), 'json'))).not.toThrow();
    else expect(first).toMatch(/^\d+: /);
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

it('reports several syntax errors, and nothing that follows from them', () => {
  const text = [
    'def a : ;',
    'def b { bits<2> x = {1,}; int y = 1 }',
    'let z = 1 in {',
    '  def c, D;',
    '  def ok : Unknown;',
    '}',
    'clas E;',
    'def f { string s = "open; }',
  ];
  expect(errorsOf(text.join('\n')).slice(0, 6)).toEqual([
    "1: expected a name, but found ';'",
    "2: expected a value, but found '}'",
    "2: expected ';', but found '}'",
    "4: expected ':', '{' or ';', but found ','",
    "7: expected a statement, but found 'clas'; did you mean 'class'?",
    '8: this string does not end on its line',
  ]);
});

it.each([
  ['/* open', "no closing '*/'"],
  ['defvar c = [{ open', "no closing '}]'"],
  ['defvar s = "\\q";', 'invalid escape'],
  ['defvar n = 18446744073709551616;', 'does not fit in 64 bits'],
  ['def é;', "unexpected character 'é'"],
  ['defvar d = (op $1);', "expected a name after '$'"],
  ['defvar d = (op $', "expected a name after '$'"],
  ['def a#, b;', "expected a value, but found ','"],
  ['def a {};', "takes no ';'"],
  ['#ifdef A', "without an '#endif'"],
  ['#else', "without '#ifdef'"],
  ['#define A 1', 'only a comment may follow'],
  ['include "missing.td"', 'cannot find the included file'],
])('explains %s', (text, message) => {
  expect(errorsOf(text)[0]).toContain(message);
});

describe('includes', () => {
  it('searches the folders in order, anywhere between two tokens, and shares macros', () => {
    const files = withFiles({ 'b/n.td': '#define SEEN\n2', 'c/n.td': '3' });
    const text = 'def it { int x = include "n.td"\n#ifdef SEEN\n; }\n#else\n" not tokens\n#endif';
    const records = run(text, { ...files, includePaths: ['a', 'b/', 'c'] });
    expect(records.def('it')!.int('x')).toBe(2);
    expect(records.files.map(({ name }) => name)).toEqual(['test.td', 'b/n.td']);
  });

  it('allows a guarded cycle and refuses an endless one', () => {
    const guarded = withFiles({ 'a.td': '#ifndef A\n#define A\ninclude "a.td"\ndef a;\n#endif' });
    expect(run('include "a.td"', guarded).defs).toHaveLength(1);
    const endless = withFiles({ 'a.td': 'include "b.td"', 'b.td': '\ninclude "a.td"' });
    expect(errorsOf('include "a.td"', endless)[0]).toContain('includes itself without end');
  });

  it('takes a directive only at the start of a line, and not inside code', () => {
    expect(result('def it { string x = "a" #define # [{\n#else\n}]; }')).toBe('"adefine\n#else\n"');
  });
});
