import { DiagnosticError, SourceFile } from '@wavesmith/support';
import { format } from '@wavesmith/tablegen/tools/format/index';
import {
  type Connection,
  type Diagnostic,
  DiagnosticSeverity,
  LSPErrorCodes,
  type Position,
  ResponseError,
  type ServerCapabilities,
  TextDocuments,
  TextDocumentSyncKind,
  type TextEdit,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Analysis, PlacedDiagnostic, Query } from './analysis/analysis';
import type { Environment } from './environment';
import { pathOf, resolve, uriOf } from './paths';
import { Project } from './project';
import { findRoot, type Settings } from './roots';

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  definitionProvider: true,
  referencesProvider: true,
  hoverProvider: true,
  completionProvider: { triggerCharacters: ['.', '!'] },
  renameProvider: true,
  documentSymbolProvider: true,
  workspaceSymbolProvider: true,
  documentFormattingProvider: true,
};

interface Target {
  readonly textDocument: { readonly uri: string };
  readonly position?: Position;
}

/** Serves TableGen on the connection, until the client ends it. */
export function serve(connection: Connection, environment: Environment): void {
  new Server(connection, environment).listen();
}

class Server {
  private readonly documents = new TextDocuments(TextDocument);
  private readonly projectsByDocument = new Map<string, Project>();
  private settings: Settings = {};
  private pathsWithDiagnostics = new Set<string>();

  constructor(
    private readonly connection: Connection,
    private readonly environment: Environment,
  ) {}

  listen(): void {
    const { connection, documents } = this;
    connection.onInitialize(({ initializationOptions, rootUri }) => {
      this.settings = readSettings(initializationOptions, rootUri ? pathOf(rootUri) : '');
      return { capabilities: CAPABILITIES, serverInfo: { name: 'wavesmith' } };
    });
    documents.onDidChangeContent(({ document }) => this.changed(pathOf(document.uri)));
    documents.onDidClose(({ document }) => this.closed(pathOf(document.uri)));
    documents.onDidSave(() => this.projects().forEach((project) => project.summary?.isWhole || project.refresh()));
    connection.onDidChangeWatchedFiles(() => this.projects().forEach((project) => project.refresh()));

    connection.onDefinition((target) => this.ask('definition', target));
    connection.onReferences((target) =>
      this.ask('references', target, { withDeclaration: target.context.includeDeclaration }),
    );
    connection.onHover((target) => this.ask('hover', target));
    connection.onCompletion((target) => this.ask('completion', target));
    connection.onDocumentSymbol((target) => this.ask('outline', target));
    connection.onRenameRequest(async (target) => {
      const answer = await this.ask('rename', target, { text: target.newName });
      return typeof answer === 'string' ? new ResponseError(LSPErrorCodes.RequestFailed, answer) : answer;
    });
    connection.onWorkspaceSymbol(async ({ query: text }) => {
      const answers = this.projects().map((project) => project.ask({ kind: 'search', path: project.root.path, text }));
      return (await Promise.all(answers)).flatMap((symbols) => symbols ?? []);
    });
    connection.onDocumentFormatting(({ textDocument }) => formatDocument(documents.get(textDocument.uri)));
    documents.listen(connection);
    connection.listen();
  }

  private projects(): Project[] {
    return [...new Set(this.projectsByDocument.values())];
  }

  private openTexts(): Map<string, string> {
    return new Map(this.documents.all().map((document) => [pathOf(document.uri), document.getText()]));
  }

  private changed(path: string): void {
    const own = this.projectsByDocument.get(path);
    for (const project of this.projects()) if (project === own || project.reads(path)) project.refresh();
    if (own === undefined) this.projectsByDocument.set(path, this.projectFor(path));
  }

  private projectFor(path: string): Project {
    const reading = this.projects().find((project) => project.reads(path));
    if (reading !== undefined) return reading;
    const root = findRoot(path, this.settings, this.environment.files);
    return (
      this.projects().find((project) => project.root.path === root.path) ??
      new Project(root, this.environment, {
        documents: () => this.openTexts(),
        onAnalysed: () => this.publish(),
        onFailure: (error) => this.connection.console.error(`cannot analyse ${root.path}: ${String(error)}`),
      })
    );
  }

  private closed(path: string): void {
    const own = this.projectsByDocument.get(path);
    this.projectsByDocument.delete(path);
    const remaining = this.projects();
    if (own !== undefined && !remaining.includes(own)) own.stop();
    // The file on disk counts again, and may lack the edits.
    for (const project of remaining) if (project.reads(path)) project.refresh();
    this.publish();
  }

  private async ask<Kind extends Query['kind']>(
    kind: Kind,
    { textDocument, position }: Target,
    extra: Pick<Query, 'text' | 'withDeclaration'> = {},
  ): Promise<ReturnType<Analysis[Kind]> | null> {
    const path = pathOf(textDocument.uri);
    return (
      (await this.projectsByDocument.get(path)?.ask({ kind, path, position, ...extra }, kind === 'rename')) ?? null
    );
  }

  /** Outside the open documents only an error shows, and then also where an open document leads to it. */
  private placesToShow(found: PlacedDiagnostic): PlacedDiagnostic[] {
    const { path, diagnostic } = found;
    if (this.projectsByDocument.has(path)) return [found];
    if (diagnostic.severity !== DiagnosticSeverity.Error) return [];
    const cause = diagnostic.relatedInformation?.find(({ location }) =>
      this.projectsByDocument.has(pathOf(location.uri)),
    )?.location;
    if (cause === undefined) return [found];
    const relatedInformation = [
      { location: { uri: uriOf(path), range: diagnostic.range }, message: 'the error is here' },
    ];
    return [found, { path: pathOf(cause.uri), diagnostic: { ...diagnostic, range: cause.range, relatedInformation } }];
  }
  private publish(): void {
    const byPath = new Map(
      [...this.pathsWithDiagnostics, ...this.projectsByDocument.keys()].map((path) => [
        path,
        new Map<string, Diagnostic>(),
      ]),
    );
    const all = this.projects().flatMap(({ summary }) => summary?.diagnostics ?? []);
    for (const { path, diagnostic } of all.flatMap((each) => this.placesToShow(each))) {
      if (!byPath.has(path)) byPath.set(path, new Map());
      byPath.get(path)!.set(JSON.stringify(diagnostic), diagnostic);
    }
    this.pathsWithDiagnostics = new Set([...byPath].filter(([, found]) => found.size > 0).map(([path]) => path));
    for (const [path, found] of byPath) {
      const uri = this.documents.keys().find((open) => pathOf(open) === path) ?? uriOf(path);
      void this.connection.sendDiagnostics({ uri, diagnostics: [...found.values()] });
    }
  }
}

function readSettings(options: unknown, workspace: string): Settings {
  const { includePaths, compileCommands } = (options ?? {}) as Record<string, unknown>;
  return {
    includePaths: Array.isArray(includePaths) ? includePaths.map((folder) => resolve(workspace, String(folder))) : [],
    compileCommands: typeof compileCommands === 'string' ? resolve(workspace, compileCommands) : undefined,
  };
}

/** Text that cannot be formatted stays as it is. Its diagnostics say why. */
function formatDocument(document: TextDocument | undefined): TextEdit[] {
  if (document === undefined) return [];
  const text = document.getText();
  try {
    const newText = format(new SourceFile(document.uri, text));
    return newText === text
      ? []
      : [{ range: { start: document.positionAt(0), end: document.positionAt(text.length) }, newText }];
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    return [];
  }
}
