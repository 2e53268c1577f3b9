import { type Attachments, type Metadata, MetadataNode } from '../model/metadata';
import { IGNORED_ATTACHMENTS } from './keywords';
import { parseString, unescapeBytes } from './literals';
import { Token } from './scanner';
import type { Scope } from './scope';
import { parseTypedValue } from './values';

export function parseMetadata(scope: Scope): Metadata {
  const { scanner } = scope;
  if (scanner.acceptWord('null')) return null;
  if (scanner.at(Token.Metadata)) return parseMetadataNode(scope);
  if (!scanner.accept(Token.Bang)) return parseTypedValue(scope);
  return scanner.at(Token.String) ? parseString(scanner) : parseTuple(scope);
}

/** `!7`, `!{…}`, or debug information such as `!DIExpression(…)`. */
export function parseMetadataNode(scope: Scope): MetadataNode {
  const { scanner } = scope;
  if (scanner.accept(Token.Bang)) return parseTuple(scope);
  if (!scanner.at(Token.Metadata)) scanner.expected('a metadata node');
  if (scanner.number >= 0) {
    const node = scope.metadataNodes.get(scanner.number) ?? scanner.fail(`undefined metadata '${scanner.spelling}'`);
    scanner.next();
    return node;
  }
  scanner.next();
  scanner.skipParentheses();
  return new MetadataNode();
}

/** Reads `!kind !node`, and gives the attachments with that one added. */
export function parseAttachment(scope: Scope, attachments: Attachments): Attachments {
  const { scanner } = scope;
  if (!scanner.at(Token.Metadata) || scanner.number >= 0) scanner.expected("an attachment, such as '!range !0'");
  const kind = scanner.content;
  scanner.next();
  const node = parseMetadataNode(scope);
  return IGNORED_ATTACHMENTS.has(kind) ? attachments : new Map(attachments).set(kind, node);
}

function parseTuple(scope: Scope): MetadataNode {
  const { scanner } = scope;
  const node = new MetadataNode();
  scanner.expect(Token.OpenBrace);
  let count = 0;
  const parseOperand = (): Metadata => {
    const { start } = scanner;
    const operand = parseMetadata(scope);
    const written = typeof operand === 'string' ? scanner.source.text.slice(start, scanner.start).split('"')[1] : '';
    if (written.includes('\\')) node.escapedBytes = new Map(node.escapedBytes).set(count, unescapeBytes(written));
    count++;
    return operand;
  };
  node.operands = scanner.nested(() => scanner.listUntil(Token.CloseBrace, parseOperand));
  return node;
}
