import fc from 'fast-check';
import { Analysis } from './analysis';

const TEXT = `// Holds a value.
class Reg<int number> { int Code = number; }
class Other { int Code = 0; }
class Loose { string Code = ""; }
class Op<Reg reg, int size = 4> { int Size = size; int Twice = !mul(Size, reg.Code); }
defvar Wide = 8;
def r0 : Reg<0>, Other;
multiclass Forms<int base> {
  foreach turn = [1, 2] in def _#turn : Op<r0, size = !add(base, turn)> { let Twice = !foldl(0, [1], sum, n, !add(sum, n)); }
}
let Size = Wide in defm add : Forms<Wide>;
def user { Op op = add_1; }
`;

function analyse(text = TEXT) {
  return new Analysis(
    { path: '/a.td', includePaths: [], documents: new Map([['/a.td', text]]) },
    { readFile: () => undefined, list: () => [] },
  );
}

/** The query is at the `|` in the first place where the rest of `marked` occurs. */
function ask(kind, marked, { analysis = analyse(), text = TEXT, newName = '', ...extra } = {}): never {
  const lines = text.slice(0, text.indexOf(marked.replace('|', '')) + marked.indexOf('|')).split('\n');
  const position = { line: lines.length - 1, character: lines.at(-1)!.length };
  return analysis.answer({
    kind,
    path: '/a.td',
    position,
    text: newName,
    edited: new Map([['/a.td', text]]),
    ...extra,
  }) as never;
}

const linesOf = (locations) => locations.map(({ range }) => range.start.line + 1);
const renamed = (marked, newName) => ask('rename', marked, { newName });
const labelsOf = ({ items }) => items.map(({ label }) => label);

it.each([
  ['Op<R|eg', [2]],
  ['= numb|er', [2]],
  ['reg.Co|de', [2]],
  ['!mul(|Size', [5]],
  ['let Size|', [5]],
  ['r0, si|ze', [5]],
  ['Forms<Wi|de', [6]],
  ['Op<r|0', [7]],
  [': For|ms', [8]],
  ['_#tu|rn', [9]],
  ['add(su|m', [9]],
  ['= add|_1', [9, 11]],
  ['Ho|lds', []],
])('finds the definition at %s', (marked, lines) => {
  expect(linesOf(ask('definition', marked))).toEqual(lines);
});

it('finds references, with fields that a def joins but not their namesakes', () => {
  expect(linesOf(ask('references', 'reg.Co|de'))).toEqual([2, 3, 5]);
  expect(linesOf(ask('references', 'int Si|ze', { withDeclaration: false }))).toEqual([5, 11]);
});

it.each([
  ['= add|_1', 'int Size = 8;'],
  ['int Si|ze', 'add_2.Size = 8'],
  ['Forms<Wi|de', 'int Wide = 8'],
  ['Op<R|eg', 'Holds a value.'],
  [': O|p<', 'class Op<Reg reg, int size = 4>'],
  ['defm a|dd', 'def add_2'],
])('shows resolved values at %s', (marked, expected) => {
  expect(ask('hover', marked).contents.value).toContain(expected);
});

it('renames all uses, and refuses what would break', () => {
  expect(linesOf(renamed('int ba|se', 'first').changes['file:///a.td'])).toEqual([8, 9]);
  expect(renamed('= add|_1', 'x')).toContain('put together');
  expect(renamed('class Re|g', 'Op')).toContain('is taken');
  expect(renamed('int ba|se', 'turn')).toContain('is taken');
  expect(renamed('class Re|g', 'let')).toContain('cannot be a name');
});

it.each([
  ['reg.Code)', 'reg.|)', ['Code']],
  ['let Twice =', 'let |; let Twice =', ['Size', 'Twice']],
  ['!add(base, turn)', '!add(ba|, turn)', ['base']],
  ['!mul(', '!listc| (', ['listconcat']],
  [': Forms<Wide>', ': |', ['Forms']],
  ['= add_1', '= add_|', ['add_1', 'add_2']],
])('completes where %s became %s, before and after the next analysis', (old, marked, expected) => {
  const text = TEXT.replace(old, marked.replace('|', ''));
  const context = TEXT.slice(TEXT.indexOf(old) - 8, TEXT.indexOf(old));
  expect(labelsOf(ask('completion', context + marked, { text }))).toEqual(expected);
  expect(labelsOf(ask('completion', context + marked, { text, analysis: analyse(text) }))).toEqual(expected);
});

it('follows edits that it has not analysed yet', () => {
  expect(linesOf(ask('definition', '= add|_1', { text: TEXT.replace('def r0', '\n\ndef r0') }))).toEqual([11, 13]);
});

it('outlines the file', () => {
  const outline = ask('outline', '|').map(({ name, children }) =>
    [name, ...children.map((child) => child.name)].join(' '),
  );
  expect(outline).toEqual([
    'Reg Code',
    'Other Code',
    'Loose Code',
    'Op Size Twice',
    'Wide',
    'r0',
    'Forms _#turn',
    'add',
    'user op',
  ]);
});

it('reports the first error, and knows the rest of the file', () => {
  const text = TEXT.replace('= number', '= numbr').replace('Wide = 8', 'Wide = oops');
  const analysis = analyse(text);
  expect(analysis.summary.diagnostics.map(({ diagnostic }) => diagnostic.message)).toEqual([
    "'numbr' is not defined; did you mean 'number'?",
  ]);
  expect(linesOf(ask('definition', 'Op<r|0', { text, analysis }))).toEqual([7]);
});

it('answers every query on damaged text', () => {
  const pieces = TEXT.match(/\w+|\s+|[^]/g)!;
  const edit = fc.tuple(
    fc.nat(pieces.length),
    fc.nat(3),
    fc.constantFrom('', '"', '/*', '#ifdef', 'include', ...pieces),
  );
  const place = fc.record({ line: fc.nat(14), character: fc.nat(90) });
  const property = fc.property(fc.array(edit, { maxLength: 4 }), fc.array(place, { minLength: 5 }), (edits, places) => {
    const analysis = analyse(
      edits.reduce((all, [at, count, piece]) => all.toSpliced(at, count, piece), pieces).join(''),
    );
    for (const kind of ['definition', 'references', 'hover', 'completion', 'rename', 'outline', 'search'] as const) {
      for (const position of places)
        expect(analysis.answer({ kind, path: '/a.td', position, text: 'x', edited: new Map() })).not.toBeUndefined();
    }
  });
  fc.assert(property, { seed: 1, numRuns: 120 });
});
