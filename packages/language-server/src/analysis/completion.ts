// The text at the cursor is usually broken, so what is wanted there is told from the characters before it.
import { operatorRules } from '@wavesmith/tablegen/compile/operators/index';
import type { World } from '@wavesmith/tablegen/evaluation/world';
import type { AnyRecord } from '@wavesmith/tablegen/model/record';
import { Kind } from '@wavesmith/tablegen/model/terms';
import type { Type } from '@wavesmith/tablegen/model/types';
import type { Position } from '@wavesmith/tablegen/syntax/source-map';
import { KEYWORDS } from '@wavesmith/tablegen/syntax/tokens';
import { type CompletionItem, CompletionItemKind, type CompletionList } from 'vscode-languageserver';
import type { Cursor } from './places';
import type { Entity, Symbols } from './symbols';

const MOST_ITEMS = 200;
const CONTEXT_LENGTH = 300;

export function complete(
  { text, offset, wordOffset, position }: Cursor,
  symbols: Symbols,
  world: World,
): CompletionList {
  const before = text.slice(Math.max(0, wordOffset - CONTEXT_LENGTH), wordOffset);
  const wanted = new RegExp(`^${text.slice(wordOffset, offset)}\\w*$`, 'i');
  const isWanted = (label: string): boolean => wanted.test(label);
  const items = new Map<string, CompletionItem>();
  for (const item of new Candidates(position, symbols, world, isWanted).after(before)) {
    if (items.size === MOST_ITEMS) return { isIncomplete: true, items: [...items.values()] };
    if (isWanted(item.label) && !items.has(item.label)) items.set(item.label, item);
  }
  return { isIncomplete: false, items: [...items.values()] };
}

class Candidates {
  private readonly record: AnyRecord | undefined;

  constructor(
    private readonly position: Position,
    private readonly symbols: Symbols,
    private readonly world: World,
    private readonly isWanted: (label: string) => boolean,
  ) {
    this.record = symbols.recordAt(position);
  }

  *after(before: string): Iterable<CompletionItem> {
    const path = /(\w+(?:<[^<>]*>)?(?:\.\w+)*)\.$/.exec(before)?.[1];
    if (before.endsWith('!')) {
      for (const name of operatorRules().keys()) yield { label: name.slice(1), kind: CompletionItemKind.Operator };
    } else if (path !== undefined) yield* fieldItems(this.ownersOf(path.replace(/<.*>/, '').split('.')));
    else if (/\blet\s+$/.test(before))
      yield* fieldItems(this.record ? [this.record] : this.world.classes.map(({ body }) => body));
    else if (/\b(?:defm|multiclass)\b[^;{}<(]*:\s*$/.test(before))
      yield* this.named('multiclass', CompletionItemKind.Module);
    else if (/\b(?:def|class)\b[^;{}<(]*:\s*$/.test(before)) yield* this.named('class', CompletionItemKind.Class);
    else yield* this.everything();
  }

  /** The nearest first. */
  private *everything(): Iterable<CompletionItem> {
    for (const { name, type } of this.locals())
      yield { label: name, kind: CompletionItemKind.Variable, detail: type?.name };
    yield* fieldItems(this.record ? [this.record] : []);
    for (const label of KEYWORDS.keys()) yield { label, kind: CompletionItemKind.Keyword };
    yield* this.named('class', CompletionItemKind.Class);
    yield* this.named('multiclass', CompletionItemKind.Module);
    yield* this.named('deftype', CompletionItemKind.TypeParameter);
    yield* this.named('variable', CompletionItemKind.Constant);
    for (const def of this.world.defs.all()) {
      if (!def.isAnonymous && this.isWanted(def.text))
        yield { label: def.text, kind: CompletionItemKind.Value, detail: def.type.name };
    }
  }

  private named(wanted: Entity['kind'], kind: CompletionItemKind): CompletionItem[] {
    return this.symbols.entities
      .filter((entity) => entity.kind === wanted && entity.scopeEnd === undefined)
      .map(({ name }) => ({ label: name, kind }));
  }

  /** The innermost first. */
  private locals(): Entity[] {
    return this.symbols.entities
      .filter(({ position, scopeEnd = -1 }) => position < this.position && this.position <= scopeEnd)
      .reverse();
  }

  /** The records whose fields follow `a.b.c.`. */
  private ownersOf([first, ...fields]: readonly string[]): AnyRecord[] {
    const name = this.world.name(first);
    const value =
      this.record?.shape.find(name)?.variable ??
      this.locals().find((local) => local.name === first)?.value ??
      this.world.global(name);
    let owners = value?.kind === Kind.Record ? [value] : bodiesOf(value?.type ?? name.class?.type);
    for (const field of fields)
      owners = owners.flatMap(({ shape }) => bodiesOf(shape.find(this.world.name(field))?.type));
    return owners;
  }
}

function bodiesOf(type: Type | undefined): AnyRecord[] {
  return type?.classes.map(({ body }) => body) ?? [];
}

function* fieldItems(owners: readonly AnyRecord[]): Iterable<CompletionItem> {
  for (const { name, type } of new Set(
    [...new Set(owners.map(({ shape }) => shape))].flatMap(({ fields }) => fields),
  )) {
    yield { label: name.text, kind: CompletionItemKind.Field, detail: type.name };
  }
}
