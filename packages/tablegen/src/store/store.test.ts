import fc from 'fast-check';
import { formatValue } from '../index';
import { LIMITS } from '../limits';
import { printed, run } from '../test-support';
import { Words } from './words';

const VALUES = [
  ['int', '-134217728'],
  ['int', '-134217727'],
  ['int', '134217727'],
  ['int', '134217728'],
  ['int', '-9223372036854775808'],
  ['string', '""'],
  ['string', '"abcde"'],
  ['bits<3>', '{ 1, ?, 0 }'],
  ['bits<12>', `{ ${Array(12).fill(1).join(', ')} }`],
  ['bits<13>', `{ ${Array(13).fill(1).join(', ')} }`],
  ['list<list<int>>', '[[], [1, ?]]'],
  ['dag', '(op:$o op, ?:$a, (op "s":$b))'],
];

it.each(VALUES)('gives back the %s %s', (type, value) => {
  const records = run(`def op; def first { ${type} x = ${value}; } def second { ${type} x = first.x; }`);
  expect(formatValue(records.def('second')!.value('x'))).toBe(value);
  expect(printed(records).split(`  ${type} x = ${value};\n`)).toHaveLength(3);
});

it('keeps a reference to any bit of a wide field', () => {
  const records = run('def it { bits<300> wide; bits<3> x = { wide{299}, wide{256}, wide{255} }; }');
  expect(formatValue(records.def('it')!.value('x'))).toBe('{ wide{299}, wide{256}, wide{255} }');
  expect(JSON.parse(printed(records, 'json')).it.x).toEqual(
    [255, 256, 299].map((index) => ({ index, kind: 'varbit', printable: `wide{${index}}`, var: 'wide' })),
  );
});

it('lets a def hold itself', () => {
  const records = run('class C { list<C> all = [!cast<C>(NAME)]; } def it : C;');
  expect(records.def('it')!.defs('all')[0]).toBe(records.def('it'));
  expect(printed(records)).toContain('list<C> all = [it];');
});

it('keeps a dropped def in its defset, with its own values', () => {
  const records = run(`class C<int n> { int N = n; } multiclass M<int n> { def _a : C<n>; }
    defset list<C> all = { foreach i = [1, 2] in defm : M<i>; }
    def it { list<C> members = all; }`);
  const members = records.def('it')!.defs('members');
  expect(members.map((member) => member.int('N'))).toEqual([1, 2]);
  expect(printed(records)).toContain('members = [anonymous_0_a, anonymous_0_a];');
});

it('finds the defs of a class that were added since it was last asked', () => {
  const count = (name) => `def ${name} { int n = !size(!instances<C>("a")); }`;
  const records = run(`class C; def a1 : C; def b : C; ${count('early')} def a2 : C; ${count('late')}`);
  expect(['early', 'late'].map((name) => records.def(name)!.int('n'))).toEqual([1, 2]);
});

it('shares nothing between evaluations that either would misread', () => {
  const text = `class C<string s, bits<2> b> { string Rest = !substr(s, 0); string S = s; bits<2> B = b; }
    def it { list<C> l = [C<"", 1>, C<"ab", 1>, C<"", 1>, C<"ab", 2>]; int big = 500; }`;
  const alone = printed(run(text));
  printed(run(`class D<string s> { string S = s; } def other { D d = D<"xyz">; } ${text}`));
  expect(printed(run(text))).toBe(alone);
  expect(alone).toContain('l = [anonymous_0, anonymous_1, anonymous_0, anonymous_2];');
});

it('makes one record for each distinct list of arguments', () => {
  const lists = fc.array(fc.array(fc.integer({ min: -2, max: 40 }), { maxLength: 3 }), {
    maxLength: 3000,
    size: 'max',
  });
  const property = fc.property(lists, (all) => {
    const calls = all.map((list) => `C<[${list}]>`);
    const records = run(`class C<list<int> l> { list<int> L = l; } def it { list<C> all = [${calls}]; }`);
    expect(
      records
        .def('it')!
        .defs('all')
        .map((def) => def.ints('L')),
    ).toEqual(all);
    expect(records.derivedFrom('C')).toHaveLength(new Set(calls).size);
  });
  fc.assert(property, { seed: 1, numRuns: 5 });
});

it('refuses to grow past its limit', () => {
  expect(() => new Words(2).allocate(LIMITS.storedBytes / 4 + 1)).toThrow('too many bytes in the values of all defs');
});
