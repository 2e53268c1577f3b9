import { fail, type SourceFile, type SourceLocation } from '@wavesmith/support';

export type DirectiveKind = 'plain' | 'NEXT' | 'SAME' | 'NOT' | 'DAG' | 'LABEL' | 'EMPTY';

export interface Directive {
  readonly kind: DirectiveKind;
  /** As written, such as `GFX9-NEXT`. */
  readonly name: string;
  readonly pattern: string;
  readonly location: SourceLocation;
}

const KINDS = ['NEXT', 'SAME', 'NOT', 'DAG', 'LABEL', 'EMPTY'];

/** Finds `PREFIX:` and `PREFIX-SUFFIX:`, and gives the prefix, the suffix and the rest of the line. */
export function directiveExpression(prefixes: readonly string[]): RegExp {
  return new RegExp(`(?<![\\w-])(${prefixes.join('|')})(?:-([A-Z]+(?:-\\d+)?))?:[ \\t]*(.*?)[ \\t]*$`, 'gm');
}

/** In the order of the file. `COUNT-3` gives three plain directives. Every prefix has to be used. */
export function readDirectives(source: SourceFile, prefixes: readonly string[]): Directive[] {
  const unused = new Set(prefixes);
  const directives: Directive[] = [];
  for (const { 1: prefix, 2: suffix, 3: pattern, index } of source.text.matchAll(directiveExpression(prefixes))) {
    if (/\b(RUN|COM):/.test(source.text.slice(source.text.lastIndexOf('\n', index) + 1, index))) continue;
    const location = source.at(index);
    const count = /^COUNT-([1-9]\d*)$/.exec(suffix ?? '');
    const name = suffix === undefined ? prefix : `${prefix}-${suffix}`;
    const kind = (suffix === undefined || count ? 'plain' : suffix) as DirectiveKind;
    if (kind !== 'plain' && !KINDS.includes(kind)) fail(`unknown directive '${name}'`, location);
    if (kind === 'EMPTY' ? pattern !== '' : pattern === '')
      fail(`${name} ${pattern ? 'takes no' : 'needs a'} pattern`, location);
    if (directives.length === 0 && /NEXT|SAME|EMPTY/.test(kind)) fail(`${name} has no match to follow`, location);
    unused.delete(prefix);
    for (let left = Number(count?.[1] ?? 1); left > 0; left--) directives.push({ kind, name, pattern, location });
  }
  for (const prefix of unused) fail(`no line of '${source.name}' has the prefix '${prefix}'`);
  return directives;
}
