import { fail, type SourceLocation } from '@wavesmith/support';
import type * as Yaml from 'yaml';
import { type Document, scalarOf } from './document';
import type { DocumentPath } from './hsa';

export interface ParsedYaml {
  readonly document: Document;
  locate(path: DocumentPath): SourceLocation;
}

const MAX_NESTING = 100;

/** The bundler resolves this, for Node and for browsers alike. */
declare const require: (name: string) => unknown;

/** Assembly with no metadata should not pay for loading the library. */
function loadYaml(): typeof Yaml {
  return require('yaml') as typeof Yaml;
}

/** A scalar is a number or a boolean if it looks like one, unless it is quoted, tagged `!str`, or under a string key. */
export function parseYaml(
  text: string,
  start: SourceLocation,
  stringKeys: ReadonlySet<string> = new Set(),
): ParsedYaml {
  const yaml = loadYaml();
  const at = (offset = 0): SourceLocation => start.file.at(start.offset + offset);
  const parsed = yaml.parseDocument(text, { schema: 'failsafe', prettyErrors: false, uniqueKeys: false });
  for (const { message, pos } of parsed.errors) fail(`invalid YAML: ${message}`, at(pos[0]));

  const convert = (node: Yaml.ParsedNode | null, isString: boolean, depth: number): Document => {
    if (node === null) return null;
    if (depth > MAX_NESTING) fail(`metadata may nest ${MAX_NESTING} deep at most`, at(node.range[0]));
    if (yaml.isAlias(node)) return fail('metadata cannot use YAML aliases', at(node.range[0]));
    if (yaml.isSeq(node)) return node.items.map((item) => convert(item, isString, depth + 1));
    if (yaml.isMap(node)) {
      const entries = node.items.map(({ key, value }) => {
        const name = keyName(String(key));
        return [name, convert(value, stringKeys.has(name), depth + 1)];
      });
      return Object.fromEntries(entries);
    }
    if (node.tag === '!nil') return null;
    const isText = isString || node.tag?.endsWith('str') || (node.type !== 'PLAIN' && !node.tag);
    return isText ? node.source : scalarOf(node.source);
  };
  return {
    document: convert(parsed.contents, false, 0),
    locate: (path) => at((parsed.getIn(path, true) as Yaml.ParsedNode | undefined)?.range[0]),
  };
}

/** PAL writes a register as its number and, as a reminder, its name: `0x2c0a (SPI_SHADER_PGM_RSRC1_PS)`. */
function keyName(key: string): string {
  const number = scalarOf(key.replace(/ \(\w+\)$/, ''));
  return typeof number === 'number' ? `${number}` : key;
}
