import type { Diagnostic } from '@wavesmith/support';
import { errorsOf, result, run, summary } from '../test-support';

const BOX = 'class Box<int n> { int v = n; }';

function boxes(text: string): string[] {
  return run(BOX + text)
    .derivedFrom('Box')
    .map((def) => `${def.name}=${def.int('v')}`);
}

function warningsOf(text: string): string[] {
  const reported: Diagnostic[] = [];
  run(text, { report: (diagnostic) => reported.push(diagnostic) });
  return reported.flatMap(summary);
}

describe('anonymous records', () => {
  it('makes one for each distinct call, in the order in which arguments become known', () => {
    expect(
      boxes(
        'class C<int a> { int f = 7; Box late = Box<f>; Box given = Box<a>; Box early = Box<1>; } def : C<2>; def : C<1>;',
      ),
    ).toEqual(['anonymous_0=1', 'anonymous_2=2', 'anonymous_3=7']);
  });

  it('runs only the chosen branch of !if, but all of !cond', () => {
    expect(boxes('class C<int a> { Box b = !if(a, Box<a>, Box<!add(a, 1)>); } def d : C<5>;')).toHaveLength(1);
    expect(boxes('class C<int a> { Box b = !cond(a: Box<a>, 1: Box<!add(a, 1)>); } def d : C<5>;')).toHaveLength(2);
  });

  it('does not evaluate a default that nothing reads', () => {
    expect(boxes('class C<int a, Box b = Box<a>>; def d : C<5>;')).toEqual([]);
  });

  it('numbers a repeated def again, and gives it its new name as NAME', () => {
    const records = run('class C { string n = NAME; } foreach i = 0...1 in def : C;');
    expect(records.defs.map((def) => [def.name, def.string('n')])).toEqual([
      ['anonymous_0', 'anonymous_0'],
      ['anonymous_1', 'anonymous_1'],
    ]);
  });

  it('tells a bit from an int that a multiclass passed to its parent', () => {
    const text =
      'class F<bit b>; multiclass M<bit b> { def _x { F f = F<b>; } } multiclass N : M<1>; defm m : M<1>; defm n : N;';
    expect(run(text).derivedFrom('F')).toHaveLength(2);
  });
});

describe('recursion', () => {
  it('ends on a test of an argument', () => {
    expect(result('class F<int n> { int r = !if(n, !mul(n, F<!sub(n, 1)>.r), 1); } def it { int x = F<20>.r; }')).toBe(
      '2432902008176640000',
    );
  });

  it('ends on a test of a field, when the last call repeats itself', () => {
    const text = 'class L<int v> { bit done = !eq(v, 0); int r = !if(done, 0, !add(1, L<!srl(v, 1)>.r)); }';
    expect(result(`${text} def it { int x = L<40>.r; }`)).toBe('6');
  });

  it('refuses a call that needs its own result', () => {
    expect(errorsOf('class C<int n> { int r = C<n>.r; } def it { int x = C<1>.r; }')[0]).toContain(
      'needs its own result',
    );
  });

  it('refuses one without end, with a short chain', () => {
    const errors = errorsOf('class C<int n> { int r = C<!add(n, 1)>.r; } def it { int x = C<1>.r; }');
    expect(errors[0]).toMatch(/does not end|nested too deeply/);
    expect(errors.length).toBeLessThan(20);
  });

  it('refuses fields that depend on each other, and classes that derive from each other', () => {
    expect(errorsOf('def it { int a; int b = a; let a = b; }')[0]).toContain('is unset or depends on itself');
    expect(errorsOf('class A; class B : A; class A : B;')).toEqual(["1: class 'A' cannot derive from itself"]);
  });
});

describe('fields', () => {
  it('applies parents, then outer lets, then the body, and reads fields last', () => {
    const text =
      'class A { int a = 1; int b = 1; int c = 1; list<int> x = [a, b, c]; } class B { int a = 2; int b = 2; }';
    expect(result(`${text} let b = 3, c = 3 in def it : A, B { let c = 4; }`)).toBe('[2, 3, 4]');
  });

  it('does not let an argument hide a def from its own default', () => {
    expect(result('class N; def store : N; class C<N store = store> { N x = store; } def it : C;')).toBe('store');
  });

  it('resolves a name inside !foreach as llvm-tblgen does, to the argument rather than the defvar', () => {
    const text = 'class C<int n> { defvar n = 7; list<int> x = [n] # !foreach(i, [1], n) # !foreach(n, [2], n); }';
    expect(result(`${text} def it : C<5>;`)).toBe('[7, 5, 2]');
  });

  it('keeps references to unset bits', () => {
    expect(result('def it { bits<2> r = {1, ?}; bits<4> x; let x{3-2} = r; let x{0} = x{3}; }')).toBe(
      '{ 1, r{0}, ?, 1 }',
    );
  });

  it.each(['!cond(wide: lanes, true: 0b01)', '!if(wide, lanes, 0b01)'])(
    'stores the int that %s chooses into some bits',
    (choice) => {
      expect(
        result(`class P<bit wide> { int lanes = 2; bits<3> x = 1; let x{2...1} = ${choice}; } def it : P<1>;`),
      ).toBe('{ 1, 0, 1 }');
    },
  );
});

it('takes an int from a !cond whose other value is a bit', () => {
  expect(result('def it { int n = 5; int x = !cond(true: n, false: !eq(1, 1)); }')).toBe('5');
});

describe('statements', () => {
  it('expands loops and conditions that wait for a multiclass argument', () => {
    const text = `multiclass M<list<int> l> { foreach i = l in if !and(i, 1) then def _odd#i : Box<i>; else def NAME#i : Box<0>; }
      defset list<Box> all = { defm m : M<[1, 2]>; } def it { list<Box> x = all; }`;
    expect(result(BOX + text)).toBe('[m_odd1, m2]');
  });

  it('sees the defs of earlier turns of a loop', () => {
    expect(boxes('foreach i = [1, 1, 2] in if !not(!exists<Box>("b" # i)) then def b#i : Box<i>;')).toEqual([
      'b1=1',
      'b2=2',
    ]);
  });

  it('reports every failed assertion, with the way there', () => {
    const text =
      'class C<int n> { assert n, "zero in " # NAME; }\nmulticlass M<int n> { def _a : C<n>; }\ndefm x : M<0>;\nassert 0, "top";';
    expect(errorsOf(text)).toEqual([
      '1: assertion failed: zero in x_a',
      "2: in class 'C', instantiated here",
      "3: in multiclass 'M', instantiated here",
      '4: assertion failed: top',
    ]);
  });

  it('looks names up for good in a dump outside any record', () => {
    expect(warningsOf('class P; dump "spare=" # !exists<P>("Spare");')).toEqual(['1: spare=0']);
  });
});

describe('warnings', () => {
  const sizes = 'class Op { int w = 0; }\nmulticlass M { let w = 1 in def _a : Op; }\n';

  it('tells once of a let that one around the defm replaces', () => {
    expect(warningsOf(`${sizes}let w = 2 in { defm x : M; defm y : M; }`)).toEqual([
      "3: this 'let' replaces the value 1 that the multiclass gives 'w'",
      "2: the 'let' that is lost is here",
    ]);
    expect(warningsOf(`${sizes}let w = 1 in defm x : M;`)).toEqual([]);
  });

  it("keeps quiet where the value that is replaced is not from a multiclass's let", () => {
    const plain = 'class Op { int w = 0; } multiclass M { def _a : Op; }';
    expect(warningsOf(`${plain} let w = 1 in let w = 2 in defm x : M;`)).toEqual([]);
    expect(warningsOf(`${sizes}class Wide { int w = 4; } let w = 2 in defm x : M, Wide;`)).toEqual([]);
  });

  it('tells of unused template arguments, and of defs that an unnamed defm repeats', () => {
    expect(warningsOf('class C<int a, int b = a>;')).toEqual(['1: unused template argument: C:b']);
    expect(warningsOf(`${sizes}foreach i = 0...1 in defm : M;`)[0]).toContain("def 'anonymous_0_a' exists already");
  });
});

describe('loops', () => {
  it('work out again only what each iterator changes', () => {
    const multiclass = `multiclass M<int n> { defvar twice = !add(n, n);
      foreach i = [10, 20] in foreach j = [1, 2] in def _#i#_#j : Box<!add(twice, !mul(i, 100), j)>; }`;
    expect(boxes(`${multiclass} foreach i = [1] in defm A : M<i>;`)).toEqual([
      'A_10_1=1003',
      'A_10_2=1004',
      'A_20_1=2003',
      'A_20_2=2004',
    ]);
  });

  it('see the defs that earlier turns made', () => {
    const loops = 'foreach k = [0] in foreach j = [0, 1] in if !not(!exists<Box>("D"#k)) then def D#k : Box<j>;';
    expect(boxes(loops)).toEqual(['D0=0']);
  });
});
