import { SourceFile } from '@wavesmith/support';
import { summary } from '../test-support';
import { diff } from './diff';
import { explain } from './explain';
import { lint } from './lint';

const source = (...lines: string[]) => new SourceFile('test.td', lines.join('\n'));

describe('explain', () => {
  const file = source(
    'class Base { int Size = 0; int Extra = 1; bits<4> Code; }',
    'class Sized<int words, int bytes = !mul(words, 4)> : Base {',
    '  let Size = !add(bytes, Extra); }',
    'multiclass Forms<int least> { foreach more = [0, 1] in',
    '  def _#more : Sized<!add(least, more)> { let Code{3-2} = 1; let Code{0} = more; } }',
    'defm add : Forms<2>;',
    'let Size = 3 in defm sub : Forms<2>;',
  );
  const story = (subject) =>
    explain(file, subject).flatMap(({ value, steps }) => [
      value,
      ...steps.map(
        ({ text, location, isOverridden }) =>
          `${file.position(location.offset).line}${isOverridden ? ' x' : ''} ${text}`,
      ),
    ]);

  it('follows a value through lets, arguments, defaults, loops and defms', () => {
    expect(story('add_1.Size')).toEqual([
      '13',
      '1 x declared = 0',
      '2 x inherited from class Base',
      '3 let = !add(Sized:bytes, Extra)',
      '5 inherited from class Sized',
      '2 default argument Sized:bytes = !mul(Sized:words, 4)',
      '5 argument Sized:words = !add(Forms::least, more)',
      '4 foreach more = 1',
      '6 defm of multiclass Forms',
      '6 argument Forms::least = 2',
      '1 reads the field Extra = 1',
    ]);
  });

  it('shows that a let around a defm wins, and that a let of some bits keeps the rest', () => {
    expect(story('sub_0.Size').slice(-3)).toEqual([
      '7 x defm of multiclass Forms',
      '7 x argument Forms::least = 2',
      '7 let = 3',
    ]);
    expect(story('add_1.Code').filter((line) => line.includes('let'))).toEqual([
      '5 let {3...2} = 1',
      '5 let {0} = more',
    ]);
  });

  it('explains all fields, and those of a class, and suggests near names', () => {
    expect(explain(file, 'Base').map(({ field }) => field)).toEqual(['Size', 'Extra', 'Code']);
    expect(() => explain(file, 'add_1.Sise')).toThrow("did you mean 'Size'");
    expect(() => explain(file, 'add1.Size')).toThrow("did you mean 'add_1'");
  });
});

describe('diff', () => {
  const classes = 'class Box<int n> { int v = n; string name = NAME; } class Mark; class Wrap<int n> { int v = n; }';
  const changes = (before, after) =>
    diff({ file: source(classes, before) }, { file: source(classes, after) }).map(({ kind, name, fields }) =>
      [kind, name, ...fields.map((field) => `${field.name}: ${field.before} -> ${field.after}`)].join(' '),
    );

  it('lists the defs and fields that differ', () => {
    expect(
      changes(
        'def a : Box<1> { int t; int gone; } def b; def same;',
        'def a : Box<2>, Mark { bit t; } def c; def same;',
      ),
    ).toEqual([
      'changed a (superclasses): Box -> Box Mark v: 1 -> 2 t: int ? -> bit ? gone: ? -> undefined',
      'removed b',
      'added c',
    ]);
  });

  it('sees through the renumbering of anonymous defs', () => {
    const rest = '\ndef : Box<1>; def a { Wrap w = Wrap<2>; }';
    expect(changes(rest, `def : Mark;${rest}`)).toEqual(['added anonymous_0']);
  });

  it('tells of a change in an anonymous def, and in what refers to it', () => {
    expect(changes('def a { Wrap w = Wrap<2>; }', 'def a { Wrap w = Wrap<3>; }')).toEqual([
      'changed a w: anonymous_0 -> anonymous_0',
      'changed anonymous_0 v: 2 -> 3',
    ]);
  });
});

describe('lint', () => {
  const warnings = (...lines) => lint(source('class Op { int w = 0; } def used : Op;', ...lines)).flatMap(summary);

  it('finds lets that do nothing', () => {
    expect(
      warnings('let w = 1 in {}', 'let w = 1 in', 'def a : Op { let w = 2; }', 'def b : Op { let w = 0; }'),
    ).toEqual([
      "2: this 'let' of 'w' has no effect: it reaches no record",
      "3: this 'let' of 'w' has no effect: it is always overridden",
      '4: overridden here',
      "5: this 'let' of 'w' has no effect: the field has that value already",
    ]);
  });

  it('accepts a let that matters to any record', () => {
    expect(
      warnings(
        'let w = 1 in { def a : Op { let w = 0; } def b : Op; }',
        'class C : Op { let w = 1; } def c : C { let w = 2; }',
      ),
    ).toEqual([]);
  });

  it('finds a lost let, and what is never used', () => {
    expect(
      warnings(
        'multiclass M<int n> { let w = 1 in def _a : Op; }',
        'let w = 2 in defm m : M<0>;',
        'class C; multiclass N : M<0>;',
      ),
    ).toEqual([
      '2: unused template argument: M::n',
      "3: this 'let' replaces the value 1 that the multiclass gives 'w'",
      "2: the 'let' that is lost is here",
      '4: unused class: C',
      '4: unused multiclass: N',
    ]);
  });

  it('is silenced by a comment', () => {
    expect(
      warnings('class A; // lint: allow', 'class B;', '// lint: allow, since the generator reads it', 'class C;'),
    ).toEqual(['3: unused class: B']);
  });
});
