// Drives the playground in Chromium, which has to be on the PATH. Screenshots go to .cache/screenshots.
import assert from 'node:assert/strict';
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { after, before, test } from 'node:test';
import { type Browser, chromium, type Page } from 'playwright-core';

const server = spawn(process.execPath, ['packages/cli/dist/wavesmith.cjs', 'playground'], {
  stdio: ['ignore', 'pipe', 'inherit'],
});
const announcement = once(server.stdout, 'data');
const pageErrors: Error[] = [];
let browser: Browser;
let page: Page;
let address: string;

before(async () => {
  address = /http\S+/.exec(String(await announcement))![0];
  const executablePath = execSync('command -v chromium', { encoding: 'utf8' }).trim();
  browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  page = await browser.newPage({ viewport: { width: 1360, height: 760 } });
  page.setDefaultTimeout(90_000);
  page.on('pageerror', (error) => pageErrors.push(error));
  await page.goto(address);
  await settle();
});

after(async () => {
  server.kill();
  await browser?.close();
  assert.deepEqual(pageErrors, []);
});

const settle = (): Promise<unknown> => page.waitForSelector('main[aria-busy=false]:not([hidden])');
const text = async (selector: string): Promise<string> => (await page.textContent(selector)) ?? '';
const open = (name: string): Promise<void> => page.getByRole('tab', { name }).click();
const shoot = (name: string): Promise<unknown> => page.screenshot({ path: `.cache/screenshots/${name}.png` });

async function choose(id: string, value: string): Promise<void> {
  await page.selectOption(`#${id}`, value);
  await settle();
}

async function type(editor: string, content: string): Promise<void> {
  await page.fill(`#${editor}-editor .cm-content`, content);
  await page.waitForSelector('main[aria-busy=true]:not([hidden])');
  await settle();
}

/** How many lanes were on, each time that changed. */
async function laneCounts(): Promise<number[]> {
  const labels = await page
    .locator('.step svg')
    .evaluateAll((pictures) => pictures.map((picture) => picture.ariaLabel!));
  return labels.filter((label, index) => label !== labels[index - 1]).map((label) => parseInt(label));
}

test('compiles for the chosen GPU and wave size', async () => {
  assert.match(await text('#assembly'), /s_and_saveexec_b32/);
  assert.match(await text('#resources'), /if_else: \d+ VGPRs, \d+ SGPRs, occupancy \d+/);
  await choose('processor', 'gfx900');
  assert.match(await text('#assembly'), /s_and_saveexec_b64/);
  await choose('processor', 'gfx1030');
  await choose('wave-size', '32');
});

test('shows a pass as a diff', async () => {
  await open('Passes');
  await page.selectOption('#pass', 'si-lower-control-flow');
  assert.match((await page.locator('#diff del').allTextContents()).join(), /SI_IF/);
  await shoot('passes');
  await page.click('#next-pass');
  assert.notEqual(await page.inputValue('#pass'), 'si-lower-control-flow');
});

test('marks the divergent branches', async () => {
  await open('Graph');
  assert.deepEqual(await page.locator('.divergent .ending').allTextContents(), ['SI_IF', 'SI_ELSE']);
  await shoot('graph');
});

test('draws the lanes of an if, a loop and a waterfall', async () => {
  await open('Lanes');
  assert.ok((await laneCounts()).includes(11) && (await laneCounts()).includes(21));
  await choose('compiler-example', 'loop.ll');
  assert.deepEqual(await laneCounts(), [32, 30, 28, 24, 16, 0, 32]);
  assert.match(await text('#outcome'), /1 1 2 2 3 3 3 3 4/);
  await shoot('lanes');
  await choose('compiler-example', 'waterfall.ll');
  assert.match(await text('#outcome'), /1 101 201 1 101/);
  await shoot('waterfall');
});

test('takes MIR', async () => {
  await choose('compiler-example', 'selected.mir');
  assert.equal(await text('#compiler-problems'), '');
  assert.match(await text('#assembly'), /negate_if_odd:[^]*v_sub_nc_u32/);
});

test('shows an error in place, and all input as text', async () => {
  await type('compiler', 'define void @f() {\n  frobnicate\n}');
  assert.match(await text('#compiler-problems'), /input:2:3: error/);
  assert.equal(await text('.cm-lintRange-error'), 'frobnicate');
  await shoot('error');
  await type('compiler', 'define amdgpu_kernel void @"<b id=made>"() {\n  ret void\n}');
  assert.match(await text('#resources'), /<b id=made>/);
  assert.equal(await page.locator('#made').count(), 0);
});

test('shows the records and the TypeScript of a description', async () => {
  await open('TableGen');
  await settle();
  assert.match(await text('#records'), /def XOR/);
  await open('TypeScript');
  await page.selectOption('#file', 'opcodes.ts');
  assert.match(await text('#typescript'), /enum Opcode[^]*XOR/);
  await shoot('tablegen');
  await choose('tablegen-example', 'classes.td');
  assert.match(await text('#records'), /Perimeter = 50/);
});

test('serves only its own files', async () => {
  assert.equal((await fetch(`${address}%2e%2e/package.json`)).status, 404);
});
