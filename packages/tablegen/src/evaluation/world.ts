import type { Severity } from '@wavesmith/support';
import type { EvaluateOptions, Warning } from '../api/types';
import { LIMITS, checkLimit } from '../limits';
import type { DefTerm } from '../model/def';
import { Lineage } from '../model/lineage';
import { Name } from '../model/names';
import { Draft } from '../model/record';
import { Shape } from '../model/shape';
import type { Class } from '../model/templates';
import { type CallTerm, makeString, type StringTerm, type Term } from '../model/terms';
import { type Problem, toDiagnostic } from '../problem';
import { DefTable } from '../store/def-table';
import { createSpellings } from '../syntax/lexer';
import { type Position, SourceMap } from '../syntax/source-map';
import type { Identifier } from '../syntax/tree';
import { Frame } from './frame';
import { Identities } from './identities';
import type { Observer } from './observer';

/** Thrown to stop when enough errors have been collected. */
export const TOO_MANY_ERRORS = Symbol('too many errors');

/** All that one evaluation has defined so far. */
export class World {
  readonly sources = new SourceMap();
  readonly spellings = createSpellings();
  readonly classes: Class[] = [];
  readonly defs = new DefTable();
  readonly errors: Problem[] = [];
  /** Set by a mistake that others may follow from. Only a tolerant observer gets further. */
  hasFailed = false;

  /** It supplies nothing. */
  readonly emptyFrame = new Frame(this);
  readonly identities = new Identities();
  /** By identity, each class call as first seen, or its record once that is made. */
  readonly calls: (CallTerm | DefTerm | undefined)[] = [undefined];
  callDepth = 0;
  /** The positions of the `let`s that were reported as lost. */
  readonly lostLets = new Set<Position>();

  /** By the number of their spelling. */
  private readonly names: (Name | undefined)[] = [];
  private readonly dagNames = new Map<number, StringTerm>();
  private readonly emptyShape = new Shape();
  private readonly emptyLineage = new Lineage();
  private anonymousCount = 0;
  private recordCount = 0;
  private iterationCount = 0;

  constructor(
    private readonly options: EvaluateOptions,
    readonly observer: Observer | undefined,
  ) {}

  name(text: string): Name {
    return this.nameOf({ spelling: this.spellings.numberOf(text) });
  }

  nameOf({ spelling }: Pick<Identifier, 'spelling'>): Name {
    while (this.names.length <= spelling) this.names.push(undefined);
    return (this.names[spelling] ??= new Name(this.spellings.texts[spelling]));
  }

  /** Gives undefined for a word that has had no meaning so far. */
  knownName({ spelling }: Pick<Identifier, 'spelling'>): Name | undefined {
    return spelling >= 0 && spelling < this.names.length ? this.names[spelling] : undefined;
  }

  /** The string that `$name` stands for. */
  dagName(spelling: number): StringTerm {
    let name = this.dagNames.get(spelling);
    if (name === undefined) this.dagNames.set(spelling, (name = makeString(this.spellings.texts[spelling].slice(1))));
    return name;
  }

  /** The texts of the names that pass the test. */
  textsOfNames(isWanted: (name: Name) => boolean): string[] {
    return this.names.flatMap((name) => (name !== undefined && isWanted(name) ? name.text : []));
  }

  findName(text: string): Name | undefined {
    return this.knownName({ spelling: this.spellings.find(text) });
  }

  global(name: Name): Term | undefined {
    return (name.global ??= this.defs.find(name.text));
  }

  newRecord(name: Term, position: Position, isAnonymous: boolean): Draft {
    this.countRecord();
    return new Draft(name, position, isAnonymous, this.emptyShape, this.emptyLineage, this.defs.steps);
  }

  copyRecord(record: Draft): Draft {
    this.countRecord();
    return record.copy();
  }

  newAnonymousName(): string {
    return `anonymous_${this.anonymousCount++}`;
  }

  /** Gives the def's index, or -1 when its name is taken. */
  addDef(record: Draft): number {
    this.observer?.defining?.(record);
    return this.defs.add(record);
  }

  /** Notes an error after which evaluation can go on. */
  addError(problem: Problem): void {
    if (!this.hasFailed && this.errors.push(problem) >= LIMITS.errors) throw TOO_MANY_ERRORS;
  }

  report(severity: Severity, problem: Problem): void {
    if (!this.hasFailed) this.options.report?.(toDiagnostic(severity, problem, this.sources));
  }

  warnsOf(warning: Warning): boolean {
    return this.options.report !== undefined && this.options.silence?.includes(warning) !== true;
  }

  warn(warning: Warning, problem: Problem): void {
    if (this.warnsOf(warning)) this.report('warning', problem);
  }

  countIterations(count: number): void {
    checkLimit((this.iterationCount += count), LIMITS.iterations, 'loop iterations');
  }

  private countRecord(): void {
    checkLimit(++this.recordCount, LIMITS.records, 'records');
  }
}
