import fc from 'fast-check';
import { formatValue, isBits, isDag, isDef, isList } from '../index';
import { printed, run } from '../test-support';

const records = run(`class Base; class Inst<int op> : Base {
  bits<2> src;
  bits<4> Inst = {src, 1, ?};
  bits<64> Mask = -1;
  int Op = op;
  bit Flag = 1;
  string Text = "é";
  list<int> Sizes = [1, 2];
  Base Other;
  dag Ins = (? ?:$a, [Op]);
}
multiclass Two { def _b : Inst<2>;
  let Flag = 0 in def _a : Inst<1>; }
defm x : Two;
def : Base;`);
const def = records.def('x_a')!;

const lineOf = ({ file, offset }) => file.position(offset).line;

it('lists defs in the order of definition, as one object each', () => {
  expect(records.derivedFrom('Base').map(({ name }) => name)).toEqual(['x_b', 'x_a', 'anonymous_0']);
  expect(records.derivedFrom('Inst')[1]).toBe(def);
  expect(records.defs[def.id]).toBe(def);
  expect([records.derivedFrom('Missing'), records.hasClass('Missing'), records.hasClass('Base')]).toEqual([
    [],
    false,
    true,
  ]);
  expect([def.superclasses, def.isA('Base'), def.isAnonymous]).toEqual([['Base', 'Inst'], true, false]);
});

it('reads typed values', () => {
  expect([def.int('Op'), def.bit('Flag'), def.string('Text'), def.ints('Sizes')]).toEqual([1, false, 'é', [1, 2]]);
  expect([def.bigInt('Mask'), def.typeOf('Mask')]).toEqual([2n ** 64n - 1n, 'bits<64>']);
  expect(def.bits('Inst')).toEqual([undefined, 1, { field: 'src', index: 0 }, { field: 'src', index: 1 }]);
  expect([def.optionalDef('Other'), def.optionalInt('src'), def.optionalBit('Missing')]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect([isBits(def.value('Inst')), isBits(def.value('Op'))]).toEqual([true, false]);
  expect(formatValue(def.dag('Ins'))).toBe('(? ?:$a, [1])');
  expect([isDag(def.value('Ins')), isList(def.value('Sizes')), isDef(def.value('Op'))]).toEqual([true, true, false]);
});

it('knows where things were written', () => {
  const places = [def.location, ...def.instantiations, def.declaration, def.locationOf('Op'), def.locationOf('Flag')];
  expect(places.map(lineOf)).toEqual([13, 14, 14, 5, 13]);
});

it('blames the def for a field that is missing, unset or of another type', () => {
  expect(() => def.int('Sises')).toThrow(/test.td:13:\d+: error: 'x_a' has no field 'Sises'; did you mean 'Sizes'/);
  expect(() => def.def('Other')).toThrow("has to be a def, not '?'");
  expect(() => def.int('Mask')).toThrow('at most 53 bits');
  expect(() => def.optionalString('Op')).toThrow('has to be a string');
});

it('escapes any text in JSON', () => {
  const text = fc.string({ unit: fc.constantFrom('a', '"', '\\', '\n', '\r\n', '\t', '\b', '\x7f', 'é') });
  const property = fc.property(text, (value) => {
    const { it } = JSON.parse(printed(run(`def op; def it { code c = [{${value}}]; dag d = (op c); }`), 'json'));
    expect([it.c, it.d.printable]).toEqual([value, `(op [{${value}}])`]);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

it('prints output of many chunks as it would print each def alone', () => {
  const source = (range) => `class C<int i> { string Same = "${'s'.repeat(300)}"; int Slow = !div(i, 7); bit Last = 1; }
    foreach i = ${range} in def d#i : C<i>;`;
  const defsOf = (range) =>
    printed(run(source(range)))
      .split(/^(?=def )/m)
      .slice(1);
  const all = defsOf('1000...9999');
  expect(all).toHaveLength(9000);
  all.forEach((text, index) => {
    if (index % 97 === 0) expect(text).toBe(defsOf(`${1000 + index}`)[0]);
  });
  const json = JSON.parse(printed(run(source('1000...9999')), 'json'));
  expect(json['!instanceof'].C.every((name) => json[name].Slow === Math.floor(Number(name.slice(1)) / 7))).toBe(true);
});

it('names the fields in which two defs may differ', () => {
  const [first, second, third] = run(`class C<int n> { int Same = 1; int N = n; }
    def a : C<1>; def b : C<2>; def c : C<2> { bit Own = 0; }`).defs;
  expect([first.fieldsUnlike(second), second.fieldsUnlike(third), third.fieldsUnlike(second)]).toEqual([
    ['N'],
    ['Own'],
    ['Own'],
  ]);
});

it('keeps wide characters in literals, in a file that has them in comments too', () => {
  const it = run('// …\ndef it { string s = "a…\x7fé"; code c = [{😀}]; string plain = "\x7f"; }').def('it')!;
  expect([it.string('s'), it.string('c'), it.string('plain')]).toEqual(['a…\x7fé', '😀', '\x7f']);
});

it('puts defs with any names in their places in JSON', () => {
  const json = printed(run('def "a\\"b"; def " "; def "!j"; def "!instanceof";'), 'json');
  expect(Object.keys(JSON.parse(json))).toEqual([' ', '!instanceof', '!j', '!tablegen_json_version', 'a"b']);
});
