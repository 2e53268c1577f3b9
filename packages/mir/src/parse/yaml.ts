import { fail, type SourceFile, type SourceLocation } from '@wavesmith/support';
import { isMap, isScalar, isSeq, parseDocument, type ParsedNode } from 'yaml';
import type { FunctionDocument } from './documents';
import { Field, type Fields } from './fields';

/** Deeper than any field of MIR. */
const NESTING_LIMIT = 16;

/** The fields of a function other than its body. */
export function readHeader(source: SourceFile, { start, end, bodyField }: FunctionDocument): Fields {
  const { start: cutStart, end: cutEnd } = bodyField ?? { start: end, end };
  // LLVM takes tabs as indentation, which YAML does not.
  const text = (source.text.slice(start, cutStart) + source.text.slice(cutEnd, end)).replace(/^[- \t]+/gm, (indent) =>
    indent.replaceAll('\t', ' '),
  );
  const locate = (offset: number): SourceLocation =>
    source.at(start + offset + (start + offset < cutStart ? 0 : cutEnd - cutStart));
  const document = parseDocument(text, { schema: 'failsafe', prettyErrors: false });
  const [error] = document.errors;
  if (error) fail(`bad YAML: ${error.message}`, locate(error.pos[0]));

  const convert = (node: ParsedNode | null, depth: number, keyOffset?: number): Field => {
    const location = locate(node?.range[0] ?? keyOffset ?? 0);
    const field = (content: ConstructorParameters<typeof Field>[0]): Field =>
      new Field(content, location, keyOffset === undefined ? location : locate(keyOffset));
    if (depth > NESTING_LIMIT) fail(`YAML is nested more than ${NESTING_LIMIT} deep`, location);
    if (node === null || isScalar(node)) return field(String(node?.value ?? ''));
    if (isSeq(node)) return field(node.items.map((item) => convert(item, depth + 1)));
    if (!isMap(node)) return fail('MIR has no YAML aliases', location);
    return field(new Map(node.items.map(({ key, value }) => [String(key), convert(value, depth + 1, key?.range[0])])));
  };
  return convert(document.contents, 0).fields();
}
