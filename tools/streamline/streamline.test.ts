import ts from 'typescript';
import { createStreamliner } from './streamline';

const OPTIONS = { target: ts.ScriptTarget.ES2022, strict: true, types: [], lib: ['lib.es2022.d.ts'] };
const host = ts.createCompilerHost(OPTIONS);
const library = new Map<string, ts.SourceFile | undefined>();

function streamlined(text: string): string {
  const file = ts.createSourceFile('case.ts', text, OPTIONS.target, true);
  const getSourceFile = (name: string) => {
    if (name !== file.fileName && !library.has(name)) library.set(name, host.getSourceFile(name, OPTIONS.target));
    return library.get(name) ?? file;
  };
  return createStreamliner(ts.createProgram([file.fileName], OPTIONS, { ...host, getSourceFile }))(file);
}

function evaluate(text: string): unknown {
  return new Function(`${ts.transpile(text, OPTIONS)}; return result;`)();
}

const BOX = `
  enum Flag { Low = 1, High = Low << 1 }
  const LIMIT = 1 << 4;
  let count = 0;
  const next = () => ++count;
  function twice(value: number) { return value + value; }
  class Box {
    constructor(public flags: number) {}
    get isHigh() { return this.has(Flag.High) && this.flags < LIMIT; }
    has(flag: Flag) { return (this.flags & flag) !== 0; }
  }
  const box = new Box(2);`;

describe('streamlining', () => {
  it.each([
    ['a loop', 'let result = 0; for (const [a, , b = 5] of [[1, 2], [3, 4, 6]]) result += a * b;', / of |\[a/],
    ['a loop that grows', 'const result = [3]; for (const n of result) if (n) result.push(n - 1);', / of /],
    [
      'labels and closures',
      `const made = []; outer: for (const a of [1, 2]) for (const b of Uint8Array.of(3, 4)) {
         made.push(() => a * b); continue outer; }
       const result = made.map((make) => make());`,
      / of /,
    ],
    ['a closure in a field', 'const box = { get: () => 0 }; box.get = () => 7; const result = box.get();', /get = \(/],
    ['paired declarations', 'const [a, b] = [7, 2]; const result = a - b;', /\[a|0: a/],
    ['getters and methods', `${BOX} const result = [box.isHigh, !box.has(Flag.Low)];`, /box\.(isHigh|has)/],
    ['precedence', `${BOX} const result = 3 * twice(count) - -LIMIT / 2;`, /twice\(count|-LIMIT/],
  ])('keeps the meaning of %s', (_, text, gone) => {
    expect(streamlined(text)).not.toMatch(gone);
    expect(evaluate(streamlined(text))).toEqual(evaluate(text));
  });

  it.each([
    ['with no constructor', 'class Tally<T> implements Object { count = 1; name = "a"; }'],
    ['with fields that its constructor sets', 'class Tally { count: number; constructor() { this.count = 1; } }'],
    [
      'with a parent',
      `class Base { constructor(readonly start: number) {} }
       class Tally extends Base { count = 1; constructor() { super(5); } }`,
    ],
  ])('changes and restores the fields of a class %s', (_, declaration) => {
    const text = `${declaration} const result = [{ ...new Tally() }, { ...new Tally() }];`;
    expect(streamlined(text)).toContain('this.count = $kept');
    expect(evaluate(streamlined(text))).toEqual(evaluate(text));
  });

  it.each([
    ['an inherited constructor', `${BOX} class Big extends Box { size = 9; } const result = new Big(3).flags;`],
    ['other iterables', 'let result = ""; for (const a of new Set("ab")) result += a; const [c] = new Set([1]);'],
    ['an argument with an effect', `${BOX} const result = twice(next());`],
    ['a variable of the callee', `${BOX} function get() { return count; } const result = ((count) => get())(9);`],
    [
      'an override',
      `${BOX} class Full extends Box { override has() { return true; } }
       const full: Box = new Full(0); const result = full.has(Flag.Low);`,
    ],
    ['a stand-in', `${BOX} const fake: Pick<Box, 'isHigh'> = { isHigh: true }; const result = fake.isHigh;`],
    ['recursion', 'function sum(n: number): number { return n && n + sum(n - 1); } const result = sum(4);'],
    [
      'a name in capitals that changes',
      'let TOTAL = 1; const FIRST = TOTAL; TOTAL++; const result = { FIRST, a: FIRST };',
    ],
  ])('is not misled by %s', (_, text) => {
    expect(evaluate(streamlined(text))).toEqual(evaluate(text));
  });
});
