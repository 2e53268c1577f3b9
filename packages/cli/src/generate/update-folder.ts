import { type Host, writeWhole } from '@wavesmith/commands';
import { GENERATED_MARK } from '@wavesmith/generator';
import { fail } from '@wavesmith/support';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { explainFailure } from '../node-host';

export interface FolderChanges {
  readonly written: readonly string[];
  readonly removed: readonly string[];
  readonly unchanged: readonly string[];
}

/**
 * Makes a folder's generated files be exactly these. One that is right already is not touched, so that build tools
 * see no change. A file that someone wrote by hand is never replaced or removed.
 */
export function updateFolder(folder: string, files: ReadonlyMap<string, string>, host: Host): FolderChanges {
  return explainFailure(`cannot write to '${folder}'`, () => {
    mkdirSync(folder, { recursive: true });
    const existing = readSources(folder, host);
    const isOurs = (name: string): boolean => existing.get(name)?.startsWith(GENERATED_MARK) ?? true;
    const names = [...files.keys()];
    const foreign = names.find((name) => !isOurs(name));
    if (foreign) fail(`'${join(folder, foreign)}' was not generated; move it, or give --out another folder`);

    const written = names.filter((name) => existing.get(name) !== files.get(name));
    const removed = [...existing.keys()].filter((name) => !files.has(name) && isOurs(name));
    for (const name of written) writeWhole(host, join(folder, name), files.get(name)!);
    for (const name of removed) rmSync(join(folder, name));
    return { written, removed, unchanged: names.filter((name) => !written.includes(name)) };
  });
}

function readSources(folder: string, host: Host): Map<string, string> {
  const entries = readdirSync(folder, { withFileTypes: true }).filter(
    (it) => !it.isDirectory() && it.name.endsWith('.ts'),
  );
  return new Map(entries.map(({ name }) => [name, new TextDecoder().decode(host.readFile(join(folder, name)))]));
}
