// Prints YAML as LLVM lays it out. The compiler uses this, and so need not load a YAML library.
import { type Document, isList, isMap, scalarOf, sortedEntries } from './document';

const KEY_WIDTH = 16;

export function printYaml(document: Document, radix: 10 | 16 = 10): string {
  const scalar = (value: Document): string => {
    if (typeof value === 'string') return printString(value);
    if (isList(value)) return '[]';
    if (isMap(value)) return '{}';
    const isHex = radix === 16 && (Number.isInteger(value) || typeof value === 'bigint') && (value as number) > 0;
    return isHex ? `0x${(value as number).toString(16)}` : `${value ?? "!nil ''"}`;
  };
  /** A container's lines, with no indent before the first; nothing for a scalar or an empty container. */
  const block = (value: Document, indent: string): string => {
    const inner = `${indent}  `;
    if (isList(value)) return value.map((item) => `- ${block(item, inner) || scalar(item)}`).join(`\n${indent}`);
    if (!isMap(value)) return '';
    const lines = sortedEntries(value).map(([key, item]) => {
      const nested = block(item, inner);
      return nested ? `${scalar(key)}:\n${inner}${nested}` : `${`${scalar(key)}:`.padEnd(KEY_WIDTH)} ${scalar(item)}`;
    });
    return lines.join(`\n${indent}`);
  };
  return `---\n${block(document, '') || scalar(document)}\n...\n`;
}

function printString(text: string): string {
  if (/[^ -~]/.test(text)) return JSON.stringify(text).replace(/[\x7f-\x9f\u2028\u2029\ufeff]/g, escapeCharacter);
  const isPlain = /^[\w.][\w./^-]*( [\w./^-]+)*$/.test(text) && !/^(null|Null|NULL)$/.test(text);
  // LLVM reads these as numbers too.
  const needsTag = typeof scalarOf(text) !== 'string' || /^\s*[-+]?(inf|infinity|nan|0x.*|\d.*|)$/i.test(text);
  return (needsTag ? '!str ' : '') + (isPlain ? text : `'${text.replaceAll("'", "''")}'`);
}

function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
