import { SourceFile } from '@wavesmith/support';
import fc from 'fast-check';
import { printed, run } from '../../test-support';
import { format } from './index';

const formatted = (text: string) => format(new SourceFile('test.td', text));

const TIDY = `// A comment.
class Op<int n, list<bits<2>> l = [ {0, 1} ]> {
  // Inside.
  int N = n; // Trailing,
             // and more of it.
  list<bits<2>> L = l;
  code C = [{ kept  
      as it is }];
}

#ifndef OMIT
multiclass M {
  if true then {
    def _a : Op<1,
                [0b10]>;
  } else {
    def _b : Op<2> { let N = 3; }
  }
}
#endif

let N = 5 in {
def short   : Op< 1>;
def lengthy : Op<20>;
}

/* A block
     comment. */
foreach i = {1...2} in
  defm m#i : M;
`;

it('leaves tidy text as it is', () => {
  expect(formatted(TIDY)).toBe(TIDY);
  expect(formatted(TIDY.replaceAll('\n', '\r\n'))).toBe(TIDY.replaceAll('\n', '\r\n'));
});

it('puts indentation, spacing and blank lines right', () => {
  expect(formatted('\n\n  class A< int a,int b >{\n\tint x=a ;   \n\n\n// c\nint y=b;}\ndef d:A<1 ,b=2>{ }')).toBe(
    'class A<int a, int b> {\n  int x = a;\n\n  // c\n  int y = b; }\ndef d : A<1, b=2> {}\n',
  );
});

it('moves a continuation with its statement, and keeps the inside of a table', () => {
  expect(
    formatted('multiclass M {\ndef a:A<1,\n        2>;\n\n     def b  :A<1,20>;\n     def cc :A<1, 2>;\n}\n'),
  ).toBe('multiclass M {\n  def a:A<1,\n          2>;\n\n  def b  :A<1,20>;\n  def cc :A<1, 2>;\n}\n');
});

it('is idempotent and keeps the records and comments, whatever the white space', () => {
  const parts = TIDY.split(/(\[\{[^]*?\}\]|\/\*[^]*?\*\/|\/\/.*\n|\s+#.*\n|\s+)/);
  const change = fc.tuple(
    fc.nat(parts.length - 1),
    fc.constantFrom(' ', '  ', '\t', '\n', '\n\n\n     ', ' /* c\n */ ', ' // c\n', '\n  // c\n'),
  );
  const property = fc.property(fc.array(change, { maxLength: 30, size: 'max' }), (changes) => {
    const text = changes
      .reduce((all, [at, gap]) => (/^\s+$/.test(parts[at]) ? all.with(at, gap) : all), parts)
      .join('');
    const once = formatted(text);
    expect(formatted(once)).toBe(once);
    expect(once.replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
    expect(printed(run(once))).toBe(printed(run(TIDY)));
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

it.each(['def a {', 'def a; }', 'def a { string s = "; }'])('refuses %s', (text) => {
  expect(() => formatted(text)).toThrow(/test.td:1:\d+: error/);
});
