// Between the evaluator's positions and the editor's, whose documents may have changed since they were analysed.
import type { SourceFile, SourceLocation } from '@wavesmith/support';
import type { Position, SourceMap } from '@wavesmith/tablegen/syntax/source-map';
import type * as Protocol from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { normalize, uriOf } from '../paths';

/** A file as it is now, and how much of each end is as it was. */
class Version {
  readonly document: TextDocument;
  private readonly prefix: number;
  private readonly suffix: number;

  constructor(
    readonly old: SourceFile,
    readonly text: string,
  ) {
    this.document = TextDocument.create(uriOf(normalize(old.name)), 'tablegen', 0, text);
    const shorter = Math.min(old.text.length, text.length);
    let [prefix, suffix] = [text === old.text ? shorter : 0, 0];
    while (prefix < shorter && old.text[prefix] === text[prefix]) prefix++;
    while (prefix + suffix < shorter && old.text.at(-1 - suffix) === text.at(-1 - suffix)) suffix++;
    [this.prefix, this.suffix] = [prefix, suffix];
  }

  /** An offset in what has changed goes to the start of the change. */
  toOld(offset: number): number {
    return this.translate(offset, this.text, this.old.text);
  }

  toNew(offset: number): number {
    return this.translate(offset, this.old.text, this.text);
  }

  private translate(offset: number, from: string, to: string): number {
    return offset >= from.length - this.suffix ? offset + to.length - from.length : Math.min(offset, this.prefix);
  }
}

export interface Cursor {
  /** The document as it is now, and the offset in it. */
  readonly text: string;
  readonly offset: number;
  /** The word that touches the cursor, or '', and where that starts in the document and in the analysis. */
  readonly word: string;
  readonly wordOffset: number;
  readonly position: Position;
}

export class Places {
  private readonly versions = new Map<SourceFile, Version>();
  private readonly paths = new Map<SourceFile, string>();
  private edited: ReadonlyMap<string, string> = new Map();

  constructor(private readonly sources: SourceMap) {
    for (const file of sources.files) this.paths.set(file, normalize(file.name));
  }

  get files(): string[] {
    return [...this.paths.values()];
  }

  /** Takes the texts of the documents that may differ from what was analysed. Gives whether any does. */
  update(edited: ReadonlyMap<string, string>): boolean {
    this.edited = edited;
    return [...this.paths].some(([file, path]) => (edited.get(path) ?? file.text) !== file.text);
  }

  pathOf(file: SourceFile): string {
    return this.paths.get(file)!;
  }

  fileAt(path: string): SourceFile | undefined {
    return this.sources.files.find((file) => this.paths.get(file) === path);
  }

  cursor(path: string, at: Protocol.Position): Cursor | undefined {
    const file = this.fileAt(path);
    if (file === undefined) return undefined;
    const version = this.versionOf(file);
    const { text } = version;
    const offset = version.document.offsetAt(at);
    let [start, end] = [offset, offset];
    while (start > 0 && /\w/.test(text[start - 1])) start--;
    while (end < text.length && /\w/.test(text[end])) end++;
    return {
      text,
      offset,
      word: text.slice(start, end),
      wordOffset: start,
      position: this.sources.startOf(file) + version.toOld(start),
    };
  }

  locate(position: Position, length: number): Protocol.Location {
    return this.convert(this.sources.locationOf(position), length);
  }

  /** Without a length, the range is the word or character at the location. */
  convert({ file, offset }: SourceLocation, length?: number): Protocol.Location {
    const version = this.versionOf(file);
    const end = offset + (length ?? /^!?\w+|^[^\r\n]?/.exec(file.text.slice(offset, offset + 200))![0].length);
    const { document } = version;
    const start = version.toNew(offset);
    const newEnd = end === offset ? start : Math.max(start, version.toNew(end - 1) + 1);
    return { uri: document.uri, range: { start: document.positionAt(start), end: document.positionAt(newEnd) } };
  }

  private versionOf(file: SourceFile): Version {
    const text = this.edited.get(this.pathOf(file)) ?? file.text;
    let version = this.versions.get(file);
    if (version?.text !== text) this.versions.set(file, (version = new Version(file, text)));
    return version;
  }
}
