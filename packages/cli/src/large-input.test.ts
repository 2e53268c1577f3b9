import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const KERNEL = readFileSync(join(__dirname, '../../../tools/example/collatz.ll'), 'utf8');
const PADDING = `; ${'-'.repeat(5_000_000)}\n`;

function llc(text: string, ...flags: string[]) {
  const folder = mkdtempSync(join(tmpdir(), 'large '));
  writeFileSync(join(folder, 'in.ll'), text);
  const args = [join(__dirname, '../dist/wavesmith.cjs'), 'llc', 'in.ll', '-mcpu=gfx1030', '-o', '-', ...flags];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
  rmSync(folder, { recursive: true });
  return { status, stdout, stderr };
}

it('writes the same code for a large file, with helpers or without', () => {
  const small = llc(KERNEL);
  expect(small.stdout).toContain('s_endpgm');
  expect(llc(KERNEL + PADDING)).toEqual(small);
  expect(llc(KERNEL + PADDING, '-threads=2')).toEqual(small);
});

it('reports the same mistake in a large file', () => {
  const small = llc('nonsense\n');
  expect(small).toMatchObject({ status: 1, stderr: expect.stringContaining('in.ll:1:1: error') });
  expect(llc(`nonsense\n${PADDING}`)).toEqual(small);
});
