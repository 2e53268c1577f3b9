// Follows docs/new-target.md in a scratch folder.
import { existsSync, appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { nodeHost } from '../node-host';

const ROOT = join(__dirname, '../../../..');
const MANUAL = readFileSync(join(ROOT, 'docs/new-target.md'), 'utf8');
const blocks = (language) =>
  [...MANUAL.matchAll(new RegExp(`\`\`\`${language}\\r?\\n([^]*?)\`\`\``, 'g'))].map(([, text]) => text.trim());

function findCommand(name) {
  const paths = [__dirname, join(ROOT, 'packages/commands/src/commands')].map((folder) => join(folder, `${name}.ts`));
  return jest.requireActual(paths.find(existsSync)).command;
}

/** Gives all that the commands print. */
async function run(script, expectedCode = 0) {
  let printed = '';
  const host = {
    ...nodeHost,
    findCommand,
    writeError: (text) => (printed += text),
    writeOutput: (path, produce) =>
      path === '-' ? produce((text) => (printed += text)) : nodeHost.writeOutput(path, produce),
  };
  for (const line of script.split(/\r?\n/)) {
    const [, name, ...args] = line.split(' ');
    const code = await findCommand(name)(args, host);
    expect({ line, code, printed }).toMatchObject({ code: expectedCode });
  }
  return printed;
}

const start = process.cwd();
beforeEach(() => process.chdir(mkdtempSync(join(tmpdir(), 'wavesmith new target '))));
afterEach(() => {
  const folder = process.cwd();
  process.chdir(start);
  rmSync(folder, { recursive: true });
});

it('does what the manual says', async () => {
  const [first, second] = blocks('sh');
  const assembly = await run(first);
  for (const line of blocks('asm')[0].split(/\r?\n/)) expect(assembly).toContain(line);
  appendFileSync('Toy.td', blocks('tablegen')[0]);
  const printed = await run(second);
  expect(printed).toMatch(/shli r\d+, r\d+, 2 +# encoding: \[0x12,/);
  expect(printed).toMatch(/cannot yet select .*memory_fence, trap, fadd/);
  expect(printed).not.toMatch(/select .*\b(add|udiv|load)\b/);
}, 60_000);

it('makes a package in a checkout, and replaces nothing', async () => {
  for (const folder of ['packages/backend', 'tablegen/core']) mkdirSync(folder, { recursive: true });
  for (const file of ['packages/backend/package.json', 'tablegen/core/Cpu.td']) writeFileSync(file, '');
  await run('wavesmith new-target Toy');
  expect(JSON.parse(readFileSync('packages/toy/package.json', 'utf8')).name).toBe('@wavesmith/toy');
  expect(readFileSync('packages/toy/tests/compile.ll', 'utf8')).toContain('%S/../Toy.td');
  expect(await run('wavesmith new-target Toy', 1)).toContain('is already there');
  expect(await run('wavesmith new-target ../up', 1)).toContain('cannot name a target');
});
