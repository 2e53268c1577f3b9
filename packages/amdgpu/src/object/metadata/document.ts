/** What MessagePack and YAML both hold. A key that is a whole number in decimal is stored as that number. */
export type Document = string | number | bigint | boolean | null | readonly Document[] | DocumentMap;

/** An entry that is undefined is left out. */
export type DocumentMap = { readonly [key: string]: Document | undefined };

export function isMap(document: Document | undefined): document is DocumentMap {
  return typeof document === 'object' && document !== null && !isList(document);
}

export function isList(document: Document | undefined): document is readonly Document[] {
  return Array.isArray(document);
}

/** In the order that LLVM stores them: numbers first, and each kind sorted. */
export function sortedEntries(map: DocumentMap): [key: string | number, value: Document][] {
  const entries = Object.entries(map).filter((entry): entry is [string, Document] => entry[1] !== undefined);
  return entries
    .map(([key, value]): [string | number, Document] => [/^(0|[1-9]\d{0,14})$/.test(key) ? Number(key) : key, value])
    .sort(([a], [b]) => (typeof a === typeof b ? (a < b ? -1 : 1) : typeof a === 'number' ? -1 : 1));
}

const TRUE = /^(y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/;

/** What a YAML scalar with no tag means. */
export function scalarOf(text: string): string | number | bigint | boolean {
  if (TRUE.test(text) || FALSE.test(text)) return TRUE.test(text);
  const [, sign, digits] = /^(-?)(0x[\da-f]+|0b[01]+|0o?[0-7]+|\d+)$/i.exec(text) ?? [];
  if (digits !== undefined) {
    const value = (sign ? -1n : 1n) * BigInt(digits.replace(/^0(?=[0-7]+$)/, '0o'));
    return value >= -(2n ** 63n) && value < 2n ** 64n && !Number.isSafeInteger(Number(value)) ? value : Number(value);
  }
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : text;
}
