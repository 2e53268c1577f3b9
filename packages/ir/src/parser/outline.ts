// IR may use a type, a global, an attribute group or metadata before it defines it. So a first sweep only finds where
// each top-level entity stands, passing over function bodies, and the entities are then parsed in a convenient order.
import { textOf } from './literals';
import { type Scanner, Token } from './scanner';

export type EntityKind = 'setting' | 'type' | 'attributes' | 'variable' | 'function' | 'metadata' | 'ignored';

export interface Entity {
  readonly kind: EntityKind;
  /** Without its sigil. */
  name: string;
  readonly start: number;
  /** Where the next entity starts. */
  end: number;
  bodyStart: number;
  bodyEnd: number;
}

const KINDS_BY_KEYWORD = new Map<string, EntityKind>([
  ['source_filename', 'setting'],
  ['target', 'setting'],
  ['module', 'setting'],
  ['attributes', 'attributes'],
  ['declare', 'function'],
  ['define', 'function'],
  ['uselistorder', 'ignored'],
  ['uselistorder_bb', 'ignored'],
]);

const KINDS_BY_SIGIL = new Map<Token, EntityKind>([
  [Token.Local, 'type'],
  [Token.Global, 'variable'],
  [Token.Metadata, 'metadata'],
  [Token.Comdat, 'ignored'],
  [Token.Summary, 'ignored'],
]);

export function outline(scanner: Scanner): Entity[] {
  const entities: Entity[] = [];
  for (scanner.restart(0); !scanner.at(Token.End);) {
    const { start, word } = scanner;
    const entity = scanEntityStart(scanner);
    if (entity) {
      if (entities.length > 0) entities[entities.length - 1].end = start;
      entities.push(entity);
      if (entity.kind === 'function') scanFunction(scanner, entity, word === 'define');
    } else if (entities.length === 0) {
      scanner.seek(start);
      scanner.expected('a top-level entity');
    }
  }
  return entities;
}

/** The name of the global at the cursor. */
export function globalName(scanner: Scanner): string {
  return scanner.number >= 0 ? `__unnamed_${scanner.number + 1}` : textOf(scanner);
}

/** Moves on by a token, and gives the entity that starts there, if one does. */
function scanEntityStart(scanner: Scanner): Entity | undefined {
  const { start, token, word } = scanner;
  const isKeyword = token === Token.Word;
  const kind = isKeyword ? KINDS_BY_KEYWORD.get(word) : KINDS_BY_SIGIL.get(token);
  const name = !kind || isKeyword ? word : token === Token.Global ? globalName(scanner) : textOf(scanner);
  scanner.next();
  const isTargetType = word === 'target' && scanner.at(Token.OpenParenthesis);
  if (!kind || isTargetType || !(isKeyword || scanner.at(Token.Equals))) return undefined;
  return { kind, name, start, end: scanner.source.text.length, bodyStart: -1, bodyEnd: -1 };
}

function scanFunction(scanner: Scanner, entity: Entity, hasBody: boolean): void {
  const skipTo = (token: Token, what: string): void => {
    for (; !scanner.at(token); scanner.next()) {
      if (scanner.at(Token.End) || scanner.word === 'define')
        scanner.fail(`this function has no ${what}`, entity.start);
      // An attachment may be a tuple in place, whose brace is not the body's.
      while (scanner.accept(Token.Bang) && scanner.at(Token.OpenBrace)) scanner.skipBraces();
      if (scanner.at(token)) return;
    }
  };
  skipTo(Token.Global, 'name');
  entity.name = globalName(scanner);
  scanner.next();
  scanner.skipParentheses();
  if (!hasBody) return;
  skipTo(Token.OpenBrace, 'body');
  entity.bodyStart = scanner.start;
  entity.bodyEnd = scanner.skipBraces();
}

/** Checks that an entity's parser has taken all of it. */
export function finishEntity(scanner: Scanner, entity: Entity): void {
  if (scanner.start !== entity.end) scanner.expected('a top-level entity');
}
