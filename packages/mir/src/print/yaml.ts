export type YamlValue = string | number | boolean | readonly YamlValue[] | YamlFields;

/** A key whose value is undefined is left out. */
export interface YamlFields {
  readonly [key: string]: YamlValue | undefined;
}

/** Where llc starts a value. */
const VALUE_COLUMN = 17;

/** YAML as llc lays it out: a line for each key and each item, with braces for items and below the second level. */
export function printYaml(fields: YamlFields, indent = ''): string {
  let text = '';
  for (const [key, value] of Object.entries(fields)) {
    if (value === undefined) continue;
    if (isList(value) && value.length > 0) {
      text += `${indent}${key}:\n${value.map((item) => `${indent}  - ${inline(item)}\n`).join('')}`;
    } else if (typeof value === 'object' && !isList(value) && indent.length < 4 && !isEmpty(value)) {
      text += `${indent}${key}:\n${printYaml(value, `${indent}  `)}`;
    } else {
      text += `${indent}${`${key}: `.padEnd(VALUE_COLUMN)}${inline(value)}\n`;
    }
  }
  return text;
}

export function isEmpty(fields: YamlFields): boolean {
  return Object.values(fields).every((value) => value === undefined);
}

function isList(value: YamlValue): value is readonly YamlValue[] {
  return Array.isArray(value);
}

function inline(value: YamlValue): string {
  if (typeof value !== 'object') return scalar(String(value));
  if (isList(value)) return value.length === 0 ? '[]' : `[ ${value.map(inline).join(', ')} ]`;
  const entries = Object.entries(value).filter(([, member]) => member !== undefined);
  return `{ ${entries.map(([key, member]) => `${key}: ${inline(member!)}`).join(', ')} }`;
}

function scalar(text: string): string {
  if (/^(?:\w|-\d)[-\w.]*$/.test(text)) return text;
  return /^[ -~]*$/.test(text) ? `'${text.replaceAll("'", "''")}'` : JSON.stringify(text);
}
