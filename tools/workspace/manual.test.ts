// Runs what the manual shows, each page in a scratch folder that has the package installed.
// Blocks that call LLVM run when LLVM_BIN names its folder. Pages in FOLLOWED_ELSEWHERE have tests of their own.
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';

const FOLLOWED_ELSEWHERE = ['docs/generator.md', 'docs/new-target.md'];
const PAGES = ['README.md', ...fs.readdirSync('docs').map((name) => `docs/${name}`)].filter((page) => /md$/.test(page));
const { LLVM_BIN } = process.env;
const PROGRAMS = ['wavesmith', 'echo', 'od', ...(LLVM_BIN ? ['clang', 'llc'] : [])];

const read = (page) => fs.readFileSync(page, 'utf8');
const blocks = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\\r?\\n([^]*?)^\`\`\``, 'gm'))].map(([, text]) => text);
const canRun = (script) => script.match(/^\S+/gm).every((program) => PROGRAMS.includes(program));
/** A line of the form `expression; // value` claims that value. */
const withAssertions = (code) =>
  `import { deepEqual } from 'node:assert/strict';\n${code.replace(/^(?!const|let)(\S.*); \/\/ (.*)$/gm, 'deepEqual($1, $2);')}`;

let folder;

function run(command, ...args) {
  const PATH = [join(folder, 'bin'), LLVM_BIN ?? [], process.env.PATH].flat().join(delimiter);
  const { status, stderr } = spawnSync(command, args, { cwd: folder, env: { ...process.env, PATH }, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${args.join(' ')}\n${stderr}`);
  return status;
}

function link(target, path) {
  fs.mkdirSync(dirname(join(folder, path)), { recursive: true });
  fs.symlinkSync(resolve(target), join(folder, path));
}

beforeAll(() => {
  folder = fs.mkdtempSync(join(tmpdir(), 'manual '));
  link('.', 'node_modules/wavesmith');
  link('packages/cli/dist/wavesmith.cjs', 'bin/wavesmith');
  link('tools', 'tools');
  link('tablegen', 'tablegen');
  link('tablegen', 'old');
  fs.copyFileSync('tools/example/collatz.ll', join(folder, 'kernel.ll'));
  fs.writeFileSync(join(folder, 'scale.cl'), blocks('docs/compiling.md', 'c')[0]);
  run('wavesmith', 'llc', 'kernel.ll', '-mcpu=gfx1030');
  run('wavesmith', 'llc', 'kernel.ll', '-mcpu=gfx1030', '-filetype=hsaco');
  run('wavesmith', 'llc', 'kernel.ll', '-mcpu=gfx900', '-stop-before=si-insert-waitcnts', '-o', 'f.mir');
});

afterAll(() => fs.rmSync(folder, { recursive: true }));

describe.each(PAGES)('%s', (page) => {
  it('links only to files that exist', () => {
    const targets = [...read(page).matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, target]) => target);
    expect(targets.filter((target) => !fs.existsSync(join(dirname(page), target)))).toEqual([]);
  });

  if (FOLLOWED_ELSEWHERE.includes(page)) return;

  for (const script of blocks(page, 'sh').filter(canRun)) {
    it(script.split('\n')[0], () => expect(run('bash', '-e', '-o', 'pipefail', '-c', script)).toBe(0));
  }

  for (const code of blocks(page, 'ts').filter((text) => text.includes("from 'wavesmith'"))) {
    it(code.split('\n')[0], () => {
      fs.writeFileSync(join(folder, 'example.mjs'), withAssertions(code));
      expect(run(process.execPath, 'example.mjs')).toBe(0);
    });
  }
});

it('lists every page in the README', () => {
  expect(PAGES.filter((page) => page !== 'README.md' && !read('README.md').includes(`(${page})`))).toEqual([]);
});
