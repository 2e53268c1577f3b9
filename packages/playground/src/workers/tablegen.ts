import { generate } from '@wavesmith/generator';
import { SourceFile } from '@wavesmith/support';
import { type Def, evaluate, formatValue } from '@wavesmith/tablegen';
import { fetchContent } from '../content';
import type { Generated } from '../messages';
import { INPUT_NAME, serve } from './serve';

const content = fetchContent();

serve(async (text: string): Promise<Generated> => {
  const library = new Map(Object.entries((await content).library));
  const readFile = (path: string): Uint8Array | undefined =>
    library.has(path) ? new TextEncoder().encode(library.get(path)) : undefined;
  const records = evaluate(new SourceFile(INPUT_NAME, text), { readFile });
  const own = records.defs.filter((def) => def.declaration.file.name === INPUT_NAME);
  return { records: own.map(describe).join('\n'), files: generate(records).files };
});

function describe(def: Def): string {
  const fields = def.fieldNames.map((field) => `  ${def.typeOf(field)} ${field} = ${formatValue(def.value(field))};\n`);
  return `def ${def.name} {  // ${def.superclasses.join(' ')}\n${fields.join('')}}\n`;
}
