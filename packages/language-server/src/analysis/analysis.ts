// One evaluation of a root file, and the answers that it can give. Requests, queries and answers are plain data.
import { decodeSource, type Diagnostic, SourceFile } from '@wavesmith/support';
import { collectErrors, runStatements } from '@wavesmith/tablegen/compile/program';
import { World } from '@wavesmith/tablegen/evaluation/world';
import { instantiationsOf } from '@wavesmith/tablegen/model/history';
import { KEYWORDS } from '@wavesmith/tablegen/syntax/tokens';
import * as Protocol from 'vscode-languageserver';
import type { FileSystem } from '../environment';
import { normalize } from '../paths';
import type { Root } from '../roots';
import { complete } from './completion';
import { hoverText } from './hover';
import { type Cursor, Places } from './places';
import { type Entity, type OutlineItem, Symbols, withJoined } from './symbols';

export interface AnalysisRequest extends Root {
  /** The open documents, by path. They count in place of the files. */
  readonly documents: ReadonlyMap<string, string>;
}

export interface PlacedDiagnostic {
  readonly path: string;
  readonly diagnostic: Protocol.Diagnostic;
}

export interface Summary {
  readonly files: readonly string[];
  readonly diagnostics: readonly PlacedDiagnostic[];
  /** Whether it got to the end of the root file, with errors or without. */
  readonly isWhole: boolean;
}

type QueryKind = 'definition' | 'references' | 'hover' | 'completion' | 'rename' | 'outline' | 'search';

export interface Query<Kind extends QueryKind = QueryKind> {
  readonly kind: Kind;
  readonly path: string;
  readonly position?: Protocol.Position;
  /** The new name, or what to search for. */
  readonly text?: string;
  readonly withDeclaration?: boolean;
  /** The documents that may have changed since the analysis. */
  readonly edited: ReadonlyMap<string, string>;
}

const { DiagnosticSeverity, SymbolKind } = Protocol;
const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  note: DiagnosticSeverity.Information,
};
const SYMBOL_KINDS: Partial<Record<OutlineItem['kind'] | Entity['kind'], Protocol.SymbolKind>> = {
  class: SymbolKind.Class,
  multiclass: SymbolKind.Module,
  def: SymbolKind.Object,
  defm: SymbolKind.Namespace,
  deftype: SymbolKind.TypeParameter,
  field: SymbolKind.Field,
};
const MOST_SEARCH_RESULTS = 200;

export class Analysis {
  readonly summary: Summary;
  private readonly symbols = new Symbols();
  private readonly world: World;
  private readonly places: Places;
  private readonly hasErrors: boolean;

  constructor({ path, includePaths, documents }: AnalysisRequest, files: FileSystem) {
    const readFile = (wanted: string): Uint8Array | undefined => {
      if (!wanted.startsWith('/')) return undefined;
      const text = documents.get(normalize(wanted));
      return text === undefined ? files.readFile(wanted) : new TextEncoder().encode(text);
    };
    const reported: Diagnostic[] = [];
    const options = { includePaths, readFile, report: (diagnostic: Diagnostic) => void reported.push(diagnostic) };
    const root = documents.has(path)
      ? new SourceFile(path, documents.get(path)!)
      : decodeSource(path, readFile(path) ?? new Uint8Array());
    const world = (this.world = new World(options, this.symbols));
    let isWhole = false;
    const errors = collectErrors(world, () => {
      runStatements(root, options, world);
      isWhole = true;
    });
    this.hasErrors = errors.length > 0;
    this.places = new Places(world.sources);
    this.summary = {
      files: this.places.files,
      diagnostics: [...errors, ...reported].map((each) => this.convert(each, root)),
      isWhole,
    };
  }

  answer(query: Query): unknown {
    this.places.update(query.edited);
    return this[query.kind](query);
  }

  /** A def that a multiclass makes is defined both there and by the `defm`. */
  definition(query: Query): Protocol.Location[] {
    const { sources } = this.world;
    const entities = this.entitiesAt(this.cursorOf(query));
    const positions = entities.flatMap(({ kind, name, position }) => {
      const def = kind === 'def' ? this.world.defs.find(name) : undefined;
      return [
        position,
        ...(def === undefined
          ? []
          : instantiationsOf(def)
              .slice(-1)
              .map((step) => step.position)),
      ];
    });
    return positions.map((position) => this.places.convert(sources.locationOf(position)));
  }

  references(query: Query): Protocol.Location[] {
    return this.occurrencesOf(withJoined(this.entitiesAt(this.cursorOf(query))), query.withDeclaration ?? true);
  }

  hover(query: Query): Protocol.Hover | null {
    const cursor = this.cursorOf(query);
    const value = cursor && hoverText(this.entitiesAt(cursor).at(0), cursor.position, this.symbols, this.world);
    return value === undefined ? null : { contents: { kind: 'markdown', value } };
  }

  completion(query: Query): Protocol.CompletionList | null {
    const cursor = this.cursorOf(query);
    return cursor === undefined ? null : complete(cursor, this.symbols, this.world);
  }

  /** Gives the reason when it refuses. */
  rename(query: Query): Protocol.WorkspaceEdit | string {
    const newText = query.text!;
    const entities = withJoined(this.entitiesAt(this.cursorOf(query)));
    if (this.hasErrors || this.places.update(query.edited))
      return 'Fix the errors first: they may hide uses of the name.';
    if (entities.length === 0) return 'There is nothing to rename here.';
    const [{ kind, name, position, occurrences, scopeEnd }] = entities;
    if (!occurrences.includes(position)) return `The name '${name}' is put together by a defm or by '#'.`;
    if (!/^[A-Za-z_]\w*$/.test(newText) || KEYWORDS.has(newText) || newText === 'NAME')
      return `'${newText}' cannot be a name.`;
    if (this.isTaken(newText, kind, position, scopeEnd)) return `The name '${newText}' is taken.`;
    const changes: Record<string, Protocol.TextEdit[]> = {};
    for (const { uri, range } of this.occurrencesOf(entities, true)) (changes[uri] ??= []).push({ range, newText });
    return { changes };
  }

  outline({ path }: Query): Protocol.DocumentSymbol[] {
    const file = this.places.fileAt(path);
    if (file === undefined) return [];
    const origin = this.world.sources.startOf(file);
    const items = this.symbols.outline.filter(
      ({ start, end }) => origin <= start && start < end && end <= origin + file.text.length,
    );
    const top = { end: Infinity, children: [] as Protocol.DocumentSymbol[] };
    const open = [top];
    for (const { kind, start, end, name } of items.sort((left, right) => left.start - right.start)) {
      while (open.at(-1)!.end <= start) open.pop();
      const children: Protocol.DocumentSymbol[] = [];
      open.at(-1)!.children.push({
        name: file.text.slice(name.start - origin, name.end - origin),
        kind: SYMBOL_KINDS[kind] ?? SymbolKind.Variable,
        range: this.places.locate(start, end - start).range,
        selectionRange: this.places.locate(name.start, name.end - name.start).range,
        children,
      });
      open.push({ end, children });
    }
    return top.children;
  }

  search({ text = '' }: Query): Protocol.SymbolInformation[] {
    const wanted = new RegExp(text.replace(/\W/g, ''), 'i');
    const defs = this.world.defs
      .all()
      .filter((def) => !def.isAnonymous && wanted.test(def.text))
      .slice(0, MOST_SEARCH_RESULTS);
    return [
      ...this.symbols.entities.filter(
        ({ kind, name, scopeEnd }) => kind !== 'def' && scopeEnd === undefined && wanted.test(name),
      ),
      ...defs.map((def) => ({
        kind: 'def' as const,
        name: def.text,
        position: (instantiationsOf(def).at(-1) ?? def).position,
      })),
    ]
      .slice(0, MOST_SEARCH_RESULTS)
      .map(({ kind, name, position }) => ({
        name,
        kind: SYMBOL_KINDS[kind] ?? SymbolKind.Variable,
        location: this.places.convert(this.world.sources.locationOf(position)),
      }));
  }

  private cursorOf({ path, position }: Query): Cursor | undefined {
    return this.places.cursor(path, position!);
  }

  private entitiesAt(cursor: Cursor | undefined): Entity[] {
    return (cursor && this.symbols.byOccurrence.get(cursor.position)?.filter(({ name }) => name === cursor.word)) ?? [];
  }

  private occurrencesOf(entities: readonly Entity[], withDeclarations: boolean): Protocol.Location[] {
    const positions = new Set(entities.flatMap(({ occurrences }) => occurrences));
    if (!withDeclarations) for (const { position } of entities) positions.delete(position);
    return [...positions]
      .sort((left, right) => left - right)
      .map((position) => this.places.locate(position, entities[0].name.length));
  }

  /** Whether something else of the same sort has the name, where the two could meet. */
  private isTaken(name: string, kind: Entity['kind'], position: number, scopeEnd: number | undefined): boolean {
    const isValue = (each: Entity['kind']): boolean => each === 'def' || each === 'variable' || each === 'field';
    const others = this.symbols.entities.filter(
      (other) => other.name === name && (isValue(kind) ? isValue(other.kind) : other.kind === kind),
    );
    if (scopeEnd !== undefined)
      return others.some(({ occurrences }) => occurrences.some((at) => position <= at && at < scopeEnd));
    return (
      others.some((other) => other.scopeEnd === undefined) ||
      (isValue(kind) && this.world.defs.find(name) !== undefined)
    );
  }

  private convert({ severity, message, location, notes = [] }: Diagnostic, root: SourceFile): PlacedDiagnostic {
    const place = location ?? root.at(0);
    const relatedInformation = notes.map((note) => ({
      location: this.places.convert(note.location ?? place),
      message: note.message,
    }));
    const diagnostic = {
      range: this.places.convert(place).range,
      severity: SEVERITIES[severity],
      source: 'wavesmith',
      message,
      relatedInformation,
    };
    return { path: this.places.pathOf(place.file), diagnostic };
  }
}
