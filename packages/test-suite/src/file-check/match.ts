import { fail, note, type SourceFile } from '@wavesmith/support';
import type { Directive } from './directives';
import { compilePattern } from './pattern';

interface Range {
  readonly start: number;
  readonly end: number;
}

/** Matches directives against an input as LLVM's FileCheck does. The first that fails is a DiagnosticError. */
export class Matcher {
  private readonly variables = new Map<string, string>();
  /** Where the last match ended, and where the section ends. */
  private position = 0;
  private limit = 0;
  /** The NOT directives that wait for the next match to close their range. */
  private forbidden: Directive[] = [];
  /** What the current run of DAG directives has matched. */
  private unordered: Range[] = [];

  constructor(
    private readonly input: SourceFile,
    private readonly wholeLines: boolean,
  ) {}

  /** Labels are found first. They cut the input into sections, and no other directive matches outside its own. */
  match(directives: readonly Directive[]): void {
    let section: Directive[] = [];
    for (const directive of directives) {
      if (directive.kind !== 'LABEL') {
        section.push(directive);
        continue;
      }
      this.limit = this.input.text.length;
      const label = this.require(directive, this.position);
      this.matchSection(section, label.start);
      this.position = label.end;
      section = [];
    }
    this.matchSection(section, this.input.text.length);
  }

  private matchSection(directives: readonly Directive[], limit: number): void {
    this.limit = limit;
    for (const directive of directives) {
      if (directive.kind === 'DAG') {
        this.matchUnordered(directive);
        continue;
      }
      this.closeUnordered();
      if (directive.kind === 'NOT') this.forbidden.push(directive);
      else this.advanceOver(this.matchOrdered(directive));
    }
    this.closeUnordered();
    this.advanceOver({ start: limit, end: limit });
  }

  private matchOrdered(directive: Directive): Range {
    const { text } = this.input;
    const { kind, name } = directive;
    if (kind === 'EMPTY') {
      const next = text.indexOf('\n', this.position) + 1;
      if (next === 0 || (text[next] ?? '\n') !== '\n')
        this.reject(directive, `${name}: the next line is not empty`, next);
      return { start: next, end: next };
    }
    const found = this.require(directive, this.position);
    const lineBreaks = text.slice(this.position, found.start).split('\n').length - 1;
    if ((kind === 'NEXT' && lineBreaks !== 1) || (kind === 'SAME' && lineBreaks !== 0)) {
      this.reject(directive, `${name}: the match is not on the ${kind.toLowerCase()} line`, this.position);
    }
    return found;
  }

  private matchUnordered(directive: Directive): void {
    for (let from = this.position; ;) {
      const found = this.require(directive, from);
      const taken = this.unordered.find(({ start, end }) => start < found.end && found.start < end);
      if (!taken) return void this.unordered.push(found);
      from = taken.end;
    }
  }

  private closeUnordered(): void {
    const ranges = this.unordered.splice(0);
    if (ranges.length === 0) return;
    this.advanceOver({
      start: Math.min(...ranges.map(({ start }) => start)),
      end: Math.max(...ranges.map(({ end }) => end)),
    });
  }

  private advanceOver({ start, end }: Range): void {
    for (const directive of this.forbidden.splice(0)) {
      const found = this.find(directive, this.position, start);
      if (found) this.reject(directive, `${directive.name}: the input has this text`, found.start);
    }
    this.position = end;
  }

  private require(directive: Directive, from: number): Range {
    return this.find(directive, from, this.limit) ?? this.reject(directive, `${directive.name}: no match`, from);
  }

  private find(directive: Directive, from: number, to: number): Range | undefined {
    const expression = compilePattern(directive, this.variables, this.wholeLines && directive.kind !== 'NOT');
    expression.lastIndex = from;
    const found = expression.exec(this.input.text.slice(0, to));
    if (!found) return undefined;
    for (const [name, value] of Object.entries(found.groups ?? {})) this.variables.set(name, value);
    return { start: found.index, end: found.index + found[0].length };
  }

  private reject(directive: Directive, message: string, offset: number): never {
    const ahead = this.input.text.slice(offset).split('\n', 12).join('\n');
    return fail(message, directive.location, [
      note('from here', this.input.at(offset)),
      note(`the input goes on:\n${ahead}`),
    ]);
  }
}
