import { fail } from '@wavesmith/support';
import type { Directive } from './directives';

/** `{{regex}}`, `[[NAME:regex]]`, `[[NAME]]` or `[[@LINE+1]]`. A regex may hold brackets of its own. */
const SUBSTITUTION = /\{\{(.*?\}*)\}\}|\[\[(#?@LINE(?:[+-]\d+)?|\$?\w+)(?::((?:\\.|\[(?:\\.|[^\]])*\]|[^\]])*))?\]\]/g;

/** The regular expression for a directive. Each variable that it defines is a named group. */
export function compilePattern(
  { pattern, location }: Directive,
  variables: ReadonlyMap<string, string>,
  wholeLine: boolean,
): RegExp {
  const defined = new Set<string>();
  const substitute = (name: string, definition: string | undefined): string => {
    if (name.includes('@')) return `${location.file.position(location.offset).line + Number(name.split('LINE')[1])}`;
    if (definition !== undefined) {
      defined.add(name);
      return `(?<${name}>${definition})`;
    }
    if (defined.has(name)) return `\\k<${name}>`;
    return literal(variables.get(name) ?? fail(`the variable '${name}' has no value yet`, location));
  };
  let source = '';
  let end = 0;
  for (const { 0: whole, 1: expression, 2: name, 3: definition, index } of pattern.matchAll(SUBSTITUTION)) {
    source +=
      literal(pattern.slice(end, index)) + (name === undefined ? `(?:${expression})` : substitute(name, definition));
    end = index + whole.length;
  }
  source += literal(pattern.slice(end));
  try {
    return new RegExp(wholeLine ? `^[ \\t]*${source}[ \\t]*$` : source, 'gm');
  } catch (error) {
    return fail((error as Error).message, location);
  }
}

/** Any run of spaces and tabs matches any other. */
function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/[ \t]+/g, '[ \\t]+');
}

/** A pattern that matches just this text. */
export function quotePattern(text: string): string {
  return text.replace(/\[\[+|\{\{+/g, (run) => `{{${literal(run)}}}`);
}
