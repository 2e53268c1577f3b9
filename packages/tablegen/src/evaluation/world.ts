import type { Severity } from '@wavesmith/support';
import type { EvaluateOptions, Warning } from '../api/types';
import { LIMITS, checkLimit } from '../limits';
import type { DefTerm } from '../model/def';
import { Lineage } from '../model/lineage';
import { Name } from '../model/names';
import { Draft } from '../model/record';
import { Shape } from '../model/shape';
import type { Class } from '../model/templates';
import type { CallTerm, Term } from '../model/terms';
import { type Problem, toDiagnostic } from '../problem';
import { DefTable } from '../store/def-table';
import { StringTable } from '../string-table';
import { type Position, SourceMap } from '../syntax/source-map';
import { Identities } from './identities';
import type { Observer } from './observer';

/** Thrown to stop when enough errors have been collected. */
export const TOO_MANY_ERRORS = Symbol('too many errors');

/** All that one evaluation has defined so far. */
export class World {
  readonly sources = new SourceMap();
  readonly names: Name[] = [];
  readonly classes: Class[] = [];
  readonly defs = new DefTable();
  readonly errors: Problem[] = [];
  /** Set by a mistake that others may follow from. Only a tolerant observer gets further. */
  hasFailed = false;

  readonly identities = new Identities();
  /** By identity, each class call as first seen, or its record once that is made. */
  readonly calls: (CallTerm | DefTerm | undefined)[] = [undefined];
  callDepth = 0;
  /** The positions of the `let`s that were reported as lost. */
  readonly lostLets = new Set<Position>();

  private readonly nameTexts = new StringTable();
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
    const index = this.nameTexts.intern(text);
    if (index === this.names.length) this.names.push(new Name(text));
    return this.names[index];
  }

  findName(text: string): Name | undefined {
    const index = this.nameTexts.find(text);
    return index < 0 ? undefined : this.names[index];
  }

  global(name: Name): Term | undefined {
    return (name.global ??= this.defs.find(name.text));
  }

  newRecord(name: Term, position: Position, isAnonymous: boolean): Draft {
    this.countRecord();
    return new Draft(name, position, isAnonymous, this.emptyShape, this.emptyLineage);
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
