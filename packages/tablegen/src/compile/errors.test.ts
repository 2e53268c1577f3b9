import { errorsOf } from '../test-support';

const PRELUDE =
  'class Register<int number> { int Encoding = number; } multiclass Pair { def _lo; } def zero : Register<0>;\n';

it.each([
  ['def a : Registr<1>;', "there is no class 'Registr'; did you mean 'Register'?"],
  ['defm a : Pear;', "there is no multiclass 'Pear'"],
  ['defm a : Register<1>;', "'Register' is a class, not a multiclass"],
  ['def a : Pair;', "'Pair' is a multiclass, not a class"],
  ['def a { Register r = zer0; }', "'zer0' is not defined; did you mean 'zero'?"],
  ['def a { int e = zero.Encodng; }', "did you mean 'Encoding'?"],
  ['def a : Register<1> { let encoding = 2; }', "did you mean 'Encoding'?"],
  ['def a : Register<numbr = 1>;', "did you mean 'number'?"],
  ['def a { int e = !lsitconcat([1], [2]); }', "did you mean '!listconcat'?"],
  ['def a { Register r = !cast<Register>("zera"); }', "undefined reference to record 'zera'; did you mean 'zero'?"],
  ['def a : Register;', "'Register:number' needs a value"],
  ['def a : Register<1, 2>;', 'too many template arguments'],
  ['def a : Register<"1">;', "has type 'int' and cannot take \"1\" of type 'string'"],
  ['def a : Register<1>, Register<2>;', 'is a superclass already'],
  ['def zero;', "def 'zero' is defined already"],
  ['class Register;', "class 'Register' is defined already"],
  ['def a { string s = 1; }', "field 's' has type 'string' and cannot hold 1"],
  ['def a { bits<2> b; let b{2} = 1; }', 'has no bit 2'],
  ['def a { bits<2> b; let b{1, 1} = 0; }', 'more than once'],
  ['def a { list<int> l = [1, "b"]; }', 'does not go with the values before it'],
  ['defvar l = [];', "this list's type is unknown"],
  ['defvar s = !sub(1, 2, 3);', "'!sub' takes 2 operands, not 3"],
  ['defvar zero = 1;', 'already a def or global variable'],
  ['multiclass M { class C; }', "'class' is not allowed inside a multiclass"],
  ['defset list<Register> all = { def a; }', 'cannot join a defset'],
  ['defvar d = (!head([zero]) 1);', "as the dag's operator"],
  ['deftype R = Register;', 'cannot rename the class'],
])('explains %s', (text, message) => {
  const [first] = errorsOf(PRELUDE + text);
  expect(first).toMatch(/^2: /);
  expect(first).toContain(message);
});

it('gives the chain of fields, classes and multiclasses that led to a failure', () => {
  const text = [
    'class Inverse<int n> { int value = !div(1, n); }',
    'class Scaled<int n> { int scale = Inverse<n>.value; }',
    'multiclass Inner<int n> { def _a : Scaled<n>; }',
    'multiclass Outer<int n> { defm _b : Inner<n>; }',
    'defm x : Outer<0>;',
  ];
  expect(errorsOf(text.join('\n'))).toEqual([
    '2: division by zero',
    "1: in the value of field 'value', set here",
    "2: in class 'Inverse', instantiated here",
    "2: in the value of field 'scale', set here",
    "3: in class 'Scaled', instantiated here",
    "4: in multiclass 'Inner', instantiated here",
    "5: in multiclass 'Outer', instantiated here",
  ]);
});

it.each([
  ['foreach i = 0...4000000000 in def a#i;', 'numbers in a range'],
  ['defvar l = !range(0x7fffffffffffffff);', 'elements in a list'],
  ['defvar l = [1][0...9999999999];', 'elements in a list'],
  ['defvar l = !listsplat(0, 9999999999);', 'elements in a list'],
  ['defvar l = !foldl([1], !range(40), l, i, l # l);', 'elements in a list'],
  ['defvar s = !foldl("a", !range(40), s, i, s # s);', 'bytes in a string'],
  ['def a { bits<9999999999> b; }', 'bits in a value'],
  ['foreach i = 0...99999 in foreach j = 0...99999 in def a#i#_#j;', 'loop iterations'],
  [`defvar l = ${'['.repeat(6000)};`, 'levels of nesting|nested too deeply'],
])('refuses what is beyond a limit (%#)', (text, what) => {
  expect(errorsOf(text)[0]).toMatch(new RegExp(`^1: .*(${what})`));
});
