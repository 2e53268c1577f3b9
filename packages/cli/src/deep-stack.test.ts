import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

function tblgen(input: string) {
  return spawnSync(process.execPath, [join(__dirname, '../dist/wavesmith.cjs'), 'tblgen'], { input, encoding: 'utf8' });
}

const SUM = 'dump "once"; class Sum<int n> { int r = !if(n, !add(n, Sum<!sub(n, 1)>.r), 0); }';

it('evaluates recursion and nesting up to the limits, and says each thing once', () => {
  const nested = `${'!not('.repeat(4990)}1${')'.repeat(4990)}`;
  const { status, stdout, stderr } = tblgen(`${SUM} def it { int x = Sum<9999>.r; int y = ${nested}; }`);
  expect(stdout).toContain('def it {\n  int x = 49995000;\n  int y = 1;');
  expect([status, stderr.match(/note: once/g)]).toEqual([0, ['note: once']]);
});

it('names the limit beyond them', () => {
  const { status, stderr } = tblgen(`${SUM} def it { int x = Sum<-1>.r; }`);
  expect(stderr).toContain("error: the recursion of 'Sum' does not end: the limit is 10000");
  expect(status).toBe(1);
});
