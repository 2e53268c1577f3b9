import { fail, type SourceFile } from '@wavesmith/support';

export interface Span {
  readonly start: number;
  readonly end: number;
}

/**
 * The YAML documents of a MIR file, with their block scalars cut out. Those are nearly all of the file, and
 * reading them in place is quick and keeps every location exact.
 */
export interface Documents {
  readonly ir: Span | undefined;
  readonly functions: readonly FunctionDocument[];
}

export interface FunctionDocument extends Span {
  /** From the key `body` to the end of its text, if there is such a key. */
  readonly bodyField: Span | undefined;
  /** Where the text of the body starts. */
  readonly bodyStart: number;
}

const MARKER = /^(?:---|\.\.\.)(?=\s|$)/gm;
const BLOCK_SCALAR = /^\s*\|[-+\d]*[ \t]*(?:#.*)?\r?$/m;
const BODY_KEY = /^( *)body[ \t]*:[ \t]*\|[-+\d]*[ \t]*(?:#.*)?\r?$/m;
const CONTENT = /^[ \t]*[^\s#]/m;

export function splitDocuments(source: SourceFile): Documents {
  const spans = findSpans(source.text).filter((span) => CONTENT.test(textOf(source, span)));
  const ir = spans.length > 0 ? findIr(source, spans[0]) : undefined;
  return { ir, functions: spans.slice(ir ? 1 : 0).map((span) => findBody(source, span)) };
}

export function textOf(source: SourceFile, { start, end }: Span): string {
  return source.text.slice(start, end);
}

function findSpans(text: string): Span[] {
  const spans: Span[] = [];
  let start = 0;
  for (const { index } of text.matchAll(MARKER)) {
    spans.push({ start, end: index });
    start = index + '---'.length;
  }
  return [...spans, { start, end: text.length }];
}

function findIr(source: SourceFile, span: Span): Span | undefined {
  const text = textOf(source, span);
  const header = BLOCK_SCALAR.exec(text);
  if (!header || CONTENT.test(text.slice(0, header.index))) return undefined;
  const start = span.start + header.index + header[0].length;
  // At the top level a block scalar needs no indentation, and then only a marker ends it.
  const end = /^\s*\n\S/.test(source.text.slice(start, span.end)) ? span.end : endOfScalar(source, start, span.end, 0);
  const stray = CONTENT.exec(source.text.slice(end, span.end));
  if (stray) fail('the embedded IR must be indented alike throughout', source.at(end + stray.index));
  return { start, end };
}

function findBody(source: SourceFile, span: Span): FunctionDocument {
  const key = BODY_KEY.exec(textOf(source, span));
  if (!key) return { ...span, bodyField: undefined, bodyStart: span.end };
  const start = span.start + key.index;
  const bodyStart = start + key[0].length;
  return { ...span, bodyField: { start, end: endOfScalar(source, bodyStart, span.end, key[1].length) }, bodyStart };
}

/** The start of the first line that is no deeper than its key, or that is a comment left of the scalar's text. */
function endOfScalar(source: SourceFile, start: number, limit: number, keyIndent: number): number {
  const text = source.text.slice(start, limit);
  const indent = Math.max(/^ *(?=[^ \r\n])/m.exec(text)?.[0].length ?? 0, keyIndent + 1);
  const end = text.search(new RegExp(`^(?: {0,${keyIndent}}\\S| {0,${indent - 1}}#)`, 'm'));
  return end < 0 ? limit : start + end;
}
