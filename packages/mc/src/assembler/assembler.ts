import {
  type Diagnostic,
  DiagnosticError,
  didYouMean,
  fail,
  type SourceFile,
  type SourceLocation,
} from '@wavesmith/support';
import { diagnosticsOf } from '../blame';
import type { Streamer } from '../streamer/streamer';
import { Char } from '../syntax/characters';
import { Scanner, Token } from '../syntax/scanner';
import { parseSymbolName } from '../syntax/strings';
import type { AssemblerOptions, Context, Dialect, Directive } from './context';
import { CONDITIONAL_DIRECTIVES } from './directives/conditionals';
import { DATA_DIRECTIVES } from './directives/data';
import { FILE_DIRECTIVES } from './directives/files';
import { Macros } from './directives/macros';
import { MESSAGE_DIRECTIVES, passedOnDirectives } from './directives/messages';
import { sectionDirectives } from './directives/sections';
import { parseAssignment, SYMBOL_DIRECTIVES } from './directives/symbols';
import { type Frame, InputStack, originOf, traceExpansions } from './input';
import { AssemblerScope } from './scope';

/**
 * Sends a program to a streamer, and gives what the streamer makes of it.
 * It goes on after a bad statement, and throws all errors in one `DiagnosticError`.
 */
export function assemble<Output>(
  source: SourceFile,
  streamer: Streamer & { finish(): Output },
  dialect: Dialect,
  options: AssemblerOptions = {},
): Output {
  const errors = new Assembler(streamer, dialect, options).run(source);
  try {
    const output = (streamer as { finish(): Output }).finish();
    if (errors.length === 0) return output;
  } catch (error) {
    // After a bad statement, what is missing at the end may only be its echo.
    const late = diagnosticsOf(error, undefined);
    if (errors.length === 0) throw new DiagnosticError(late.map(traceExpansions));
  }
  throw new DiagnosticError(errors);
}

export class Assembler implements Context {
  readonly input = new InputStack((file) => this.scan(file));
  private readonly scope: AssemblerScope;
  private readonly macros = new Macros();
  private readonly directives: ReadonlyMap<string, Directive>;
  private readonly errors: Diagnostic[] = [];
  private readonly pass = (diagnostic: Diagnostic): void => this.options.report?.(traceExpansions(diagnostic));
  private file!: SourceFile;
  private start = 0;

  constructor(
    readonly streamer: Streamer,
    private readonly dialect: Dialect,
    readonly options: AssemblerOptions,
  ) {
    this.scope = new AssemblerScope(streamer);
    const families = [
      ...[DATA_DIRECTIVES, SYMBOL_DIRECTIVES, CONDITIONAL_DIRECTIVES, FILE_DIRECTIVES, MESSAGE_DIRECTIVES],
      ...[sectionDirectives(), passedOnDirectives(), this.macros.directives(), dialect.directives],
    ];
    this.directives = new Map(families.flatMap((family) => Object.entries(family)));
    streamer.locate = () => this.location;
  }

  get location(): SourceLocation {
    return this.file.at(this.start);
  }

  private scan(file: SourceFile): Scanner {
    return new Scanner(file, this.streamer.target.punctuation, this.scope);
  }

  report(severity: 'warning' | 'note', message: string): void {
    this.pass({ severity, message, location: this.location });
  }

  /** Gives the errors. */
  run(source: SourceFile): Diagnostic[] {
    this.file = source;
    for (const [name, value] of this.options.symbols ?? []) this.streamer.assign(name, value);
    const { frames } = this.input;
    this.input.push('file', source);
    if (this.dialect.prelude) this.input.push('file', this.dialect.prelude);
    while (frames.length > 0) {
      const frame = frames[frames.length - 1];
      const { scanner } = frame;
      try {
        if (scanner.atEndOfFile) this.finishRound(frame);
        else this.parseStatement(scanner);
      } catch (error) {
        this.recover(error);
      }
      scanner.nextStatement();
    }
    return this.errors;
  }

  private finishRound(frame: Frame): void {
    const [unclosed] = frame.conditionals.splice(0);
    if (unclosed) fail("this has no '.endif'", unclosed.location);
    this.input.finishRound(frame);
  }

  /** Also cuts repetitions short, since they would repeat the error. */
  private recover(error: unknown): void {
    for (const diagnostic of diagnosticsOf(error, this.location)) this.errors.push(traceExpansions(diagnostic));
    for (const frame of this.input.frames) frame.rounds = undefined;
  }

  private parseStatement(scanner: Scanner): void {
    this.file = scanner.file;
    while (!scanner.at(Token.End)) {
      this.start = scanner.start;
      const following = scanner.peek();
      if (following === Token.Colon) {
        this.parseLabel(scanner);
        continue;
      }
      if (following === Token.Equal) parseAssignment(scanner, this, Token.Equal);
      else this.parseOperation(scanner);
      scanner.expect(Token.End);
    }
  }

  private parseLabel(scanner: Scanner): void {
    if (scanner.at(Token.Integer)) {
      this.scope.defineNumberedLabel(`${scanner.integer}`);
      scanner.next();
    } else {
      this.streamer.label(parseSymbolName(scanner));
    }
    scanner.startStatement(scanner.end);
  }

  private parseOperation(scanner: Scanner): void {
    if (!scanner.at(Token.Name)) scanner.failExpected('a label, a directive or an instruction');
    if (this.macros.tryCall(scanner, this)) return;
    if (scanner.codeAt(scanner.start) === Char.Dot) return this.parseDirective(scanner);
    const instruction = this.streamer.target.codec.parse(scanner, this.pass);
    this.dialect.onInstruction?.(instruction);
    this.options.onInstruction?.(instruction, originOf(this.location));
    this.streamer.instruction(instruction);
  }

  private parseDirective(scanner: Scanner): void {
    const name = scanner.expectName();
    const directive = this.directives.get(name.toLowerCase());
    if (!directive) fail(`unknown directive '${name}'${didYouMean(name, this.directives.keys())}`);
    directive(scanner, this);
  }
}
