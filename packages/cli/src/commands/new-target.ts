import { defineCommand, readSource, writeWhole } from '@wavesmith/commands';
import { fail } from '@wavesmith/support';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const command = defineCommand<object>({
  name: 'new-target',
  summary: 'Writes a small, working target for a 32-bit load/store machine: a .td file and its tests.',
  example: 'new-target Toy',
  declare: (parser) => parser.argument('<name>', 'letters and digits, such as Toy'),
  run([name], _, host) {
    if (!/^[a-z][a-z\d]*$/i.test(name))
      fail(`'${name}' cannot name a target: use a letter, and then letters or digits`);
    const lowerName = name.toLowerCase();
    const isInWorkspace = existsSync('packages/backend/package.json') && existsSync('tablegen/core/Cpu.td');
    const folder = isInWorkspace ? join('packages', lowerName) : '.';
    const rename = (text: string): string =>
      text.replace(/[Ss]tarter/g, (word) => (word === 'starter' ? lowerName : name));

    const starter = join(host.descriptionFolder, 'starter');
    const templates = ['Starter.td', ...readdirSync(join(starter, 'tests')).map((file) => join('tests', file))];
    const files = new Map(
      templates.map((file) => [join(folder, rename(file)), rename(readSource(host, join(starter, file)).text)]),
    );
    if (isInWorkspace) files.set(join(folder, 'package.json'), manifestOf(lowerName));

    const taken = [...files.keys()].find((path) => existsSync(path));
    if (taken !== undefined) fail(`'${taken}' is already there`);
    for (const [path, text] of files) {
      mkdirSync(dirname(path), { recursive: true });
      writeWhole(host, path, text);
    }
    const [description] = files.keys();
    const example = join(folder, 'tests', 'compile.ll');
    const written = [...files.keys()].map((path) => `wrote ${path}\n`).join('');
    writeWhole(host, '-', `${written}\nTry it:\n  wavesmith llc --target-description ${description} ${example} -o -\n`);
  },
});

function manifestOf(name: string): string {
  return `${JSON.stringify({ name: `@wavesmith/${name}`, version: '0.1.0', private: true, nx: { name } }, undefined, 2)}\n`;
}
