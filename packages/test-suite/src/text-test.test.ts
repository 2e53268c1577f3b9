import { SourceFile } from '@wavesmith/support';
import { regenerate, runTextTest } from './index';

const INPUT = 'first:\n  add v1, v2\n  sub v3, v1\n\nsecond:\n  mul v[0:1], [[x]]\n';

const environment = {
  readFile: (path) => (path === 'tests/input' ? new TextEncoder().encode(INPUT) : undefined),
  findCommand: (name) => (name === 'complain' ? async (_, host) => (host.writeError('oops\n'), 1) : undefined),
};

const outcomeOf = (text) =>
  runTextTest(new SourceFile('tests/a b.s', text), environment).then(
    () => 'passed',
    (error) => error.message,
  );
const checking = (...lines) => ['RUN: cat %S/input | FileCheck %s', ...lines].map((line) => `; ${line}\n`).join('');

describe('FileCheck', () => {
  it.each([
    [['CHECK: add   v1', 'CHECK-SAME: v2', 'CHECK-NEXT: sub', 'CHECK-EMPTY:', 'CHECK-NEXT: second']],
    [['CHECK: add [[R:v[0-9]+]],', 'CHECK: sub {{v[0-9]{1}}}, [[R]]']],
    [['CHECK: mul v[[[LOW:[0-9]]]:1]']],
    [['CHECK-DAG: sub', 'CHECK-DAG: add', 'CHECK-NOT: add', 'CHECK: mul']],
    [['CHECK-LABEL: first:', 'CHECK-NOT: mul', 'CHECK-LABEL: second:', 'CHECK-NEXT: mul']],
    [['CHECK-COUNT-2: v1', 'CHECK-NOT: v1']],
  ])('accepts %j', async (lines) => {
    expect(await outcomeOf(checking(...lines))).toBe('passed');
    expect(await outcomeOf(checking(...lines).replaceAll('\n', '\r\n'))).toBe('passed');
  });

  it.each([
    [['CHECK: sub', 'CHECK: add'], 'a b.s:3:3: error: CHECK: no match'],
    [['CHECK: first', 'CHECK-NEXT: sub'], 'not on the next line'],
    [['CHECK: add', 'CHECK-SAME: sub'], 'not on the same line'],
    [['CHECK: add', 'CHECK-EMPTY:'], 'the next line is not empty'],
    [['CHECK: first', 'CHECK-NOT: sub', 'CHECK: mul'], 'CHECK-NOT: the input has this text'],
    [['CHECK: first', 'CHECK-NOT: mul'], 'CHECK-NOT: the input has this text'],
    [['CHECK-DAG: add', 'CHECK-DAG: add'], 'CHECK-DAG: no match'],
    [['CHECK-LABEL: first:', 'CHECK: mul', 'CHECK-LABEL: second:'], 'CHECK: no match'],
    [['CHECK: add [[R:v.]]', 'CHECK: sub [[R]]'], 'no match'],
    [['CHECK: [[R]]'], "the variable 'R' has no value yet"],
    [['CHECK-NXT: add'], "unknown directive 'CHECK-NXT'"],
    [[], "has the prefix 'CHECK'"],
    [['CHECK: add', 'OTHER-NEXT: sub'], "no RUN line uses the prefix 'OTHER'"],
  ])('rejects %j', async (lines, message) => {
    expect(await outcomeOf(checking(...lines))).toContain(message);
  });
});

describe('RUN lines', () => {
  it.each([
    ['RUN: not complain 2>&1 | FileCheck %s -check-prefixes=A,B\nA: oo\nB: ps', 'passed'],
    ["RUN: echo 'a | b' > %t && FileCheck %s \\\nRUN: --match-full-lines < %t\nCHECK: a | b", 'passed'],
    ['RUN: not complain 2> %t\nRUN: echo oops | cmp - %t', 'passed'],
    ['RUN: echo abc | words | grep 174285409', 'passed'],
    ['RUN: complain | echo', "'complain' failed"],
    ['RUN: not echo', "'echo' should have failed"],
    ['RUN: nonesuch', "unknown command 'nonesuch'"],
    ['RUN: echo |', 'incomplete'],
    ['nothing', 'has no RUN line'],
  ])('%j gives %j', async (text, outcome) => {
    expect(await outcomeOf(text)).toContain(outcome);
  });
});

it('rewrites a generated test, which then passes until it is out of date', async () => {
  const stale = checking('GENERATED', 'CHECK: sub');
  expect(await outcomeOf(stale)).toContain('out of date');
  const fresh = await regenerate(new SourceFile('tests/a b.s', stale), environment);
  expect(fresh).toContain('; CHECK:      first:\n; CHECK-NEXT:   add v1, v2\n');
  expect(await outcomeOf(fresh)).toBe('passed');
});
