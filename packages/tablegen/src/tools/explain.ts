// Where a field's value comes from.
import { didYouMean, fail, type SourceFile, type SourceLocation } from '@wavesmith/support';
import type { EvaluateOptions } from '../api/types';
import { fromByteString, toByteString } from '../byte-strings';
import { runProgram } from '../compile/program';
import type { World } from '../evaluation/world';
import { traceField } from '../model/history';
import type { Name } from '../model/names';
import type { Draft } from '../model/record';
import { NAME_ARGUMENT, type Template } from '../model/templates';
import { Kind, Need, partsOf, type Term } from '../model/terms';
import { excerpt, termText } from '../print/terms';
import type { Position } from '../syntax/source-map';
import { type Event, Tracer } from './tracer';

export interface FieldExplanation {
  readonly field: string;
  readonly type: string;
  readonly value: string;
  /** Oldest first. */
  readonly steps: readonly ExplanationStep[];
}

export interface ExplanationStep {
  readonly text: string;
  readonly location: SourceLocation;
  /** Whether a later step set the whole field again. */
  isOverridden: boolean;
}

/** `subject` is `RECORD.FIELD`, or `RECORD` for all its fields. The record is a def or a class. */
export function explain(file: SourceFile, subject: string, options: EvaluateOptions = {}): FieldExplanation[] {
  const tracer = new Tracer();
  const world = runProgram(file, options, tracer);
  const [record, fieldName] = findSubject(world, tracer, toByteString(subject));
  const { fields } = record.shape;
  const wanted = fields.filter(({ name }) => fieldName === undefined || name.text === fieldName);
  if (fieldName !== undefined && wanted.length === 0) {
    const hint = didYouMean(
      fieldName,
      fields.map(({ name }) => name.text),
    );
    fail(
      fromByteString(`'${record.text}' has no field '${fieldName}'${hint}`),
      world.sources.locationOf(record.position),
    );
  }
  return wanted.map(({ name, type }) => ({
    field: name.text,
    type: type.name,
    value: fromByteString(termText(record.get(name)!)),
    steps: new FieldStory(world, tracer, name).tell(record),
  }));
}

/** A record's own name may have a dot in it. */
function findSubject(world: World, { drafts }: Tracer, subject: string): [Draft, string | undefined] {
  const find = (name: string): Draft | undefined => drafts.get(name) ?? world.findName(name)?.class?.body;
  const whole = find(subject);
  if (whole !== undefined) return [whole, undefined];
  const dot = subject.lastIndexOf('.');
  const name = dot < 0 ? subject : subject.slice(0, dot);
  const record = find(name) ?? fail(fromByteString(`there is no record '${name}'${didYouMean(name, drafts.keys())}`));
  return [record, subject.slice(dot + 1)];
}

/** Follows one field through a record's events, and with it the variables that its value is still waiting for. */
class FieldStory {
  private readonly steps: ExplanationStep[] = [];
  private readonly awaited = new Set<Name>();

  constructor(
    private readonly world: World,
    private readonly tracer: Tracer,
    private readonly field: Name,
  ) {}

  tell(record: Draft): ExplanationStep[] {
    this.follow(record);
    for (const name of this.awaited) {
      const value = name === this.field ? undefined : record.get(name);
      if (value !== undefined)
        this.add(`reads the field ${name.text} = ${excerpt(value)}`, traceField(record, name)[0].position);
    }
    return this.steps;
  }

  private follow(record: Draft): void {
    for (const event of this.tracer.eventsOf(record)) {
      if (event.kind === 'declare' && event.name === this.field)
        this.set('declared', event.value, event.position, true);
      else if (event.kind === 'let' && event.override.name === this.field) {
        const { bits, value, position } = event.override;
        this.set(bits === undefined ? 'let' : `let {${formatBits(bits)}}`, value, position, bits === undefined);
      } else if (event.kind === 'inherit' && event.parent.body.get(this.field) !== undefined) {
        this.follow(event.parent.body);
        this.add(`inherited from class ${event.parent.name}`, event.position);
        this.supplyArguments(event.parent, event.args, event.position);
      } else if (event.kind === 'copy' && this.steps.length > 0) this.copy(event);
    }
  }

  private set(verb: string, value: Term, position: Position, isWhole: boolean): void {
    if (isWhole) {
      for (const step of this.steps) step.isOverridden = true;
      this.awaited.clear();
    }
    this.add(`${verb} = ${excerpt(value)}`, position);
    this.await(value);
  }

  private copy({ origin, args, iterators }: Extract<Event, { kind: 'copy' }>): void {
    for (const { variable, value, position } of iterators) {
      if (!this.awaited.delete(variable)) continue;
      this.add(`foreach ${variable.text} = ${excerpt(value)}`, position);
      this.await(value);
    }
    if (origin === undefined) return;
    this.add(`${origin.isListed ? 'defm of' : 'inherited from'} multiclass ${origin.multiclass.name}`, origin.position);
    this.supplyArguments(origin.multiclass, args, origin.position);
  }

  /** From the last to the first, since a default may use the arguments before it. */
  private supplyArguments(template: Template, args: readonly (Term | undefined)[], reference: Position): void {
    for (let index = args.length - 1; index >= 0; index--) {
      const parameter = index === NAME_ARGUMENT ? undefined : template.parameters[index - 1];
      const name = (parameter?.variable ?? template.nameVariable).detail;
      const value = args[index];
      if (value === undefined || !this.awaited.delete(name)) continue;
      const given = parameter === undefined ? reference : this.tracer.placeOfArgument(reference, template, index - 1);
      this.add(
        `${given === undefined ? 'default ' : ''}argument ${name.text} = ${excerpt(value)}`,
        given ?? parameter!.position,
      );
      this.await(value);
    }
  }

  private await(term: Term, seen = new Set<Term>()): void {
    if ((term.needs & Need.AnyVariable) === 0 || seen.has(term)) return;
    seen.add(term);
    if (term.kind === Kind.Variable && term.needs < Need.FirstLocal) this.awaited.add(term.detail);
    for (const part of partsOf(term)) this.await(part, seen);
  }

  private add(text: string, position: Position): void {
    this.steps.push({
      text: fromByteString(text),
      location: this.world.sources.locationOf(position),
      isOverridden: false,
    });
  }
}

/** As written, with runs as ranges. */
function formatBits(bits: readonly number[]): string {
  const written = bits.toReversed();
  const isRun = written.length > 1 && written.every((bit, index) => Math.abs(bit - written[0]) === index);
  return isRun ? `${written[0]}...${written.at(-1)}` : written.join(', ');
}
