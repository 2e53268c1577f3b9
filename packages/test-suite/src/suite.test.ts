// Runs every file in the tests/ of a package or of the starter target, apart from those in a folder named Inputs.
// Paths count from the repository's root.
import { decodeSource, SourceFile } from '@wavesmith/support';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { isGenerated, regenerate, runTextTest } from './index';

const ROOT = join(__dirname, '../../..');
const TESTS = 'packages/test-suite/tests';

const isFile = (path) => statSync(resolve(ROOT, path), { throwIfNoEntry: false })?.isFile() ?? false;

const environment = {
  readFile: (path) => (isFile(path) ? readFileSync(resolve(ROOT, path)) : undefined),
  findCommand(name) {
    const path = join(ROOT, 'packages/commands/src/commands', `${name}.ts`);
    return existsSync(path) ? jest.requireActual(path).command : undefined;
  },
};

const filesUnder = (folder) =>
  (existsSync(join(ROOT, folder)) ? readdirSync(join(ROOT, folder), { recursive: true }) : [])
    .map((name) => `${folder}/${name.replaceAll(sep, '/')}`)
    .filter((path) => isFile(path) && !path.split('/').includes('Inputs'));

const folders = ['tablegen/starter', ...readdirSync(join(ROOT, 'packages')).map((name) => `packages/${name}`)];
const names = folders.flatMap((folder) => filesUnder(`${folder}/tests`)).map((path) => path.replace(`${TESTS}/`, ''));

it.each(names.sort())('%s', async (name) => {
  const path = isFile(name) ? name : `${TESTS}/${name}`;
  let test = decodeSource(path, environment.readFile(path));
  if (process.env.UPDATE_TESTS && isGenerated(test)) {
    test = new SourceFile(path, await regenerate(test, environment));
    writeFileSync(join(ROOT, path), test.text);
  }
  await runTextTest(test, environment);
});
