import { decodeSource, DiagnosticError, type SourceFile } from '@wavesmith/support';
import { EOF, type IToken } from 'chevrotain';
import type { EvaluateOptions } from '../api/types';
import { fromByteString, toByteString } from '../byte-strings';
import { LIMITS, checkLimit } from '../limits';
import { Problem, raise } from '../problem';
import { FileScanner } from './file-scanner';
import { makeToken } from './lexer';
import { stringValue } from './literals';
import type { Position, SourceMap } from './source-map';
import type { Spellings } from './spellings';
import * as T from './tokens';

interface ReadFile {
  readonly file: SourceFile;
  readonly start: Position;
}

interface Includer {
  readonly scanner: FileScanner;
  readonly run: IToken[];
  readonly index: number;
  readonly position: Position;
}

/** The tokens of a file with those of each included file in its place. An `include` may stand between any two tokens. */
export class TokenStream {
  private readonly macros: Set<string>;
  private readonly filesByPath = new Map<string, ReadFile>();
  private readonly includers: Includer[] = [];
  private includeCount = 0;
  private scanner: FileScanner;
  private run: IToken[] = [];
  private index = 0;

  constructor(
    root: SourceFile,
    private readonly sources: SourceMap,
    private readonly spellings: Spellings,
    private readonly options: EvaluateOptions,
  ) {
    this.macros = new Set(options.defines);
    this.scanner = new FileScanner(root, sources.add(root), this.macros, this.spellings);
  }

  /** One token or more. An included file is not read until the tokens before it have been taken. */
  nextRun(): readonly IToken[] {
    for (;;) {
      const token = this.nextInFile();
      if (token === undefined) {
        if (!this.leaveFile()) return [makeToken(EOF, '', this.scanner.start + this.scanner.file.text.length)];
      } else if (token.tokenType === T.Include) {
        this.enterFile(token);
      } else {
        const start = this.index - 1;
        this.index = nextInclude(this.run, this.index);
        return this.index - start === this.run.length ? this.run : this.run.slice(start, this.index);
      }
    }
  }

  private nextInFile(): IToken | undefined {
    while (this.index === this.run.length) {
      const run = this.scanner.nextRun();
      if (run === undefined) return undefined;
      this.run = run;
      this.index = 0;
    }
    return this.run[this.index++];
  }

  private enterFile(keyword: IToken): void {
    const name = this.nextInFile();
    if (name?.tokenType !== T.StringLiteral) {
      raise("expected a file name in quotes after 'include'", (name ?? keyword).startOffset);
    }
    const position = name.startOffset;
    const { file, start } = this.find(stringValue(name.image), position);
    checkLimit(++this.includeCount, LIMITS.includes, 'includes', position);
    if (this.includers.length === LIMITS.includeDepth) throw this.explainDepth(file, position);
    this.includers.push({ scanner: this.scanner, run: this.run, index: this.index, position });
    this.scanner = new FileScanner(file, start, this.macros, this.spellings);
    this.run = [];
    this.index = 0;
  }

  private leaveFile(): boolean {
    const includer = this.includers.pop();
    if (includer !== undefined) ({ scanner: this.scanner, run: this.run, index: this.index } = includer);
    return includer !== undefined;
  }

  private find(name: string, position: Position): ReadFile {
    const wanted = fromByteString(name);
    const folders = wanted.startsWith('/') ? [] : (this.options.includePaths ?? []);
    for (const path of [wanted, ...folders.map((folder) => joinPath(folder, wanted))]) {
      const found = this.filesByPath.get(path) ?? this.read(path, position);
      if (found !== undefined) return found;
    }
    return raise(`cannot find the included file '${name}'; add its folder with -I`, position);
  }

  private read(path: string, position: Position): ReadFile | undefined {
    let bytes: Uint8Array | undefined;
    try {
      bytes = this.options.readFile?.(path);
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      raise(toByteString(error.diagnostics[0].message), position);
    }
    if (bytes === undefined) return undefined;
    const file = decodeSource(path, bytes);
    const found = { file, start: this.sources.add(file) };
    this.filesByPath.set(path, found);
    return found;
  }

  /** A file may include itself under a guard, so only depth shows that a cycle never ends. */
  private explainDepth(file: SourceFile, position: Position): Problem {
    const cycleStart = this.includers.findLastIndex(({ scanner }) => scanner.file === file);
    if (cycleStart < 0) return new Problem(`too many nested includes: the limit is ${LIMITS.includeDepth}`, position);
    const problem = new Problem(
      `'${toByteString(file.name)}' includes itself without end; guard it with #ifndef`,
      position,
    );
    if (this.scanner.file === file) return problem;
    for (const includer of this.includers.slice(cycleStart).reverse())
      problem.note('included from here', includer.position);
    return problem;
  }
}

function nextInclude(run: readonly IToken[], index: number): number {
  while (index < run.length && run[index].tokenType !== T.Include) index++;
  return index;
}

function joinPath(folder: string, name: string): string {
  return folder === '' || folder.endsWith('/') ? folder + name : `${folder}/${name}`;
}
