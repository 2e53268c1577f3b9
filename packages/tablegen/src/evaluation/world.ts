import { flatMap, type Severity, tabulate } from '@wavesmith/support';
import type { EvaluateOptions, Warning } from '../api/types';
import { LIMITS, checkLimit } from '../limits';
import { Lineage } from '../model/lineage';
import { Name } from '../model/names';
import { RecordTerm } from '../model/record';
import { Shape } from '../model/shape';
import type { Class } from '../model/templates';
import type { CallTerm, Term } from '../model/terms';
import type { Type } from '../model/types';
import { type Problem, toDiagnostic } from '../problem';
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
  /** In the order of definition. */
  readonly defs: RecordTerm[] = [];
  /** Numbered as `defs` is. */
  readonly defNames = new StringTable();
  readonly errors: Problem[] = [];
  /** Set by a mistake that others may follow from. Only a tolerant observer gets further. */
  hasFailed = false;

  readonly identities = new Identities();
  /** By identity, each class call as first seen, or its record once that is made. */
  readonly calls: (CallTerm | RecordTerm | undefined)[] = [undefined];
  callDepth = 0;
  /** The positions of the `let`s that were reported as lost. */
  readonly lostLets = new Set<Position>();

  private readonly nameTexts = new StringTable();
  private readonly emptyShape = new Shape();
  private readonly emptyLineage = new Lineage();
  private readonly lineagesOfDefs: Lineage[] = [];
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

  findDef(text: string): RecordTerm | undefined {
    const index = this.defNames.find(text);
    return index < 0 ? undefined : this.defs[index];
  }

  global(name: Name): Term | undefined {
    return (name.global ??= this.findDef(name.text));
  }

  newRecord(name: Term, position: Position, isAnonymous: boolean): RecordTerm {
    this.countRecord();
    return new RecordTerm(name, position, isAnonymous, this.emptyShape, this.emptyLineage);
  }

  copyRecord(record: RecordTerm): RecordTerm {
    this.countRecord();
    return record.copy();
  }

  newAnonymousName(): string {
    return `anonymous_${this.anonymousCount++}`;
  }

  /** Gives false, and adds nothing, when the name is taken. */
  addDef(record: RecordTerm): boolean {
    if (this.defNames.intern(record.text) < this.defs.length) return false;
    record.index = this.defs.length;
    this.defs.push(record);
    if (record.lineage.defs.push(record) === 1) this.lineagesOfDefs.push(record.lineage);
    return true;
  }

  /** In the order of the output: by bytes. */
  defsByName(): RecordTerm[] {
    const order = this.defNames.sorted();
    return tabulate(order.length, (place) => this.defs[order[place]]);
  }

  /** In no particular order. */
  defsOfType(type: Type): RecordTerm[] {
    return flatMap(this.lineagesOfDefs, (lineage) => (lineage.type.isA(type) ? lineage.defs : []));
  }

  /** Those whose names hold a match of the pattern, in no particular order. */
  defsMatching(type: Type, pattern: RegExp): RecordTerm[] {
    return flatMap(this.lineagesOfDefs, (lineage) => (lineage.type.isA(type) ? lineage.defsMatching(pattern) : []));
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
