import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { streamToFile } from './output-files';

let folder;
beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'output '))));
afterEach(() => rmSync(folder, { recursive: true }));

function* letters(count, failure?) {
  const chunks = [new Uint8Array(1000), new Uint8Array(1000)];
  for (let index = 0; index < count; index++) yield chunks[index % 2].fill(97 + index);
  if (failure) throw failure;
}

it('writes each chunk as it was before its memory was used again', async () => {
  await streamToFile(join(folder, 'out'), letters(3));
  expect(readFileSync(join(folder, 'out'), 'utf8')).toBe([...'abc'].map((letter) => letter.repeat(1000)).join(''));
});

it('leaves the old file, and nothing else, when the chunks fail', async () => {
  writeFileSync(join(folder, 'out'), 'old');
  await expect(streamToFile(join(folder, 'out'), letters(3, new Error('late')))).rejects.toThrow('late');
  expect([readdirSync(folder), readFileSync(join(folder, 'out'), 'utf8')]).toEqual([['out'], 'old']);
});
