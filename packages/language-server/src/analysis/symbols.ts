// What each name in the source refers to, gathered while it is evaluated.
import type { Observer } from '@wavesmith/tablegen/evaluation/observer';
import type { Override } from '@wavesmith/tablegen/evaluation/records';
import { type Step, StepKind } from '@wavesmith/tablegen/model/history';
import type { Lineage } from '@wavesmith/tablegen/model/lineage';
import type { Local, Name } from '@wavesmith/tablegen/model/names';
import type { AnyRecord, Draft } from '@wavesmith/tablegen/model/record';
import type { Class, Template } from '@wavesmith/tablegen/model/templates';
import { Kind, type Term } from '@wavesmith/tablegen/model/terms';
import type { Type } from '@wavesmith/tablegen/model/types';
import type { Position } from '@wavesmith/tablegen/syntax/source-map';
import type * as Tree from '@wavesmith/tablegen/syntax/tree';

export type EntityKind = 'class' | 'multiclass' | 'deftype' | 'def' | 'variable' | 'field';

/** Something that has a name. */
export class Entity {
  /** Where its name is written, the declaration included. */
  readonly occurrences: Position[] = [];
  /** Fields of different classes that some record joins into one. */
  readonly joined = new Set<Entity>();
  type: Type | undefined;
  value: Term | undefined;
  /** For a local variable, where it stops being visible. */
  scopeEnd: Position | undefined;

  constructor(
    readonly kind: EntityKind,
    readonly name: string,
    /** For a def whose name is put together, this is its `def`, and is no occurrence. */
    public position: Position,
  ) {}
}

export interface OutlineItem extends Tree.Span {
  readonly kind: Tree.Statement['kind'] | 'field';
  readonly name: Tree.Span;
}

interface RecordSpan extends Tree.Span {
  readonly record: Draft;
}

export class Symbols implements Observer {
  readonly isTolerant = true;
  readonly entities: Entity[] = [];
  /** A `let` around several records may name a different field in each. */
  readonly byOccurrence = new Map<Position, Entity[]>();
  readonly outline: OutlineItem[] = [];
  private readonly records: RecordSpan[] = [];

  private readonly types = new Map<string, Entity>();
  private readonly variables = new Map<string, Entity[]>();
  private readonly composedDefs = new Map<string, Entity>();
  private readonly fieldsOfClasses = new Map<Class, Map<Name, Entity[]>>();
  private readonly lastLineageOfLets = new Map<Position, Lineage>();
  private readonly joinedParents = new Map<Lineage, Set<Class>>();
  private readonly openStatements: Tree.Statement[] = [];

  statementStarted(node: Tree.Statement): void {
    const { openStatements: open } = this;
    while (open.length > 0 && !(open.at(-1)!.start <= node.start && node.end <= open.at(-1)!.end)) open.pop();
    open.push(node);
    if (!('name' in node) || node.name === undefined || node.kind === 'foreach') return;
    this.outline.push({
      kind: node.kind,
      start: node.start,
      end: node.end,
      name: { start: node.name.start, end: node.name.end },
    });
    if (node.kind === 'defvar' || node.kind === 'defset') {
      const { text, start } = node.name;
      this.variables.set(text, [...(this.variables.get(text) ?? []), this.declare('variable', text, start)]);
    } else if (node.kind !== 'def' && node.kind !== 'defm') this.declareType(node.kind, node.name);
  }

  recordOpened(record: Draft, { kind, name, start, end }: Tree.ClassStatement | Tree.DefStatement): void {
    this.records.push({ record, start, end });
    if (kind === 'def' && name?.kind === 'identifier' && name.text === record.text)
      this.declare('def', name.text, name.start);
  }

  localDeclared({ name, value, position }: Local): void {
    if (position === undefined) return;
    const owner = this.openStatements.findLast(({ kind }) => kind !== 'defvar') ?? this.openStatements.at(-1)!;
    Object.assign(this.declare('variable', name.text, position), { value, type: value.type, scopeEnd: owner.end });
  }

  valueUsed({ start }: Tree.Identifier, name: Name, value: Term, record: Draft | undefined): void {
    if (record?.shape.find(name)?.variable === value) return this.refer(start, this.fieldsOf(record, name));
    if (name.local !== undefined) return this.refer(start, this.declaredAt(name.local.position));
    const global = this.variables.get(name.text)?.find(({ scopeEnd }) => scopeEnd === undefined);
    if (global !== undefined) this.refer(start, [global]);
    else if (value.kind === Kind.Record) this.refer(start, [this.entityOfDef(value)]);
  }

  selfUsed({ start }: Tree.Identifier, record: Draft): void {
    this.refer(start, [this.entityOfDef(record)]);
  }

  typeUsed({ text, start }: Tree.Identifier, _name: Name, kind: string): void {
    this.refer(start, [this.types.get(`${kind} ${text}`)!]);
  }

  fieldSelected({ start }: Tree.Identifier, name: Name, owner: Term): void {
    this.refer(
      start,
      owner.kind === Kind.Record
        ? this.fieldsOf(owner, name)
        : owner.type.classes.flatMap((each) => this.fieldsOfClass(each, name)),
    );
  }

  argumentsGiven({ args }: Tree.Reference, { parameters }: Template): void {
    for (const { name } of args) {
      if (name?.kind !== 'identifier') continue;
      this.refer(
        name.start,
        this.declaredAt(parameters.find((parameter) => parameter.name.text === name.text)?.position),
      );
    }
  }

  fieldDeclared(record: Draft, name: Name, { start, end, name: written }: Tree.Declaration): void {
    this.outline.push({ kind: 'field', start, end, name: written });
    this.refer(written.start, this.fieldsOf(record, name));
  }

  overriding(record: Draft, { name, position }: Override): void {
    if (record.lineage.parents.length > 0 && this.lastLineageOfLets.get(position) === record.lineage) return;
    this.lastLineageOfLets.set(position, record.lineage);
    this.refer(position, this.fieldsOf(record, name));
  }

  inheriting(record: Draft, parent: Class): void {
    if (record.values.length === 0) return;
    const seen = this.joinedParents.get(record.lineage) ?? new Set();
    if (seen.has(parent)) return;
    this.joinedParents.set(record.lineage, seen.add(parent));
    for (const { name } of parent.body.shape.fields) {
      if (record.shape.slotOf(name) >= 0) join([...this.fieldsOf(record, name), ...this.fieldsOfClass(parent, name)]);
    }
  }

  /** The class or def whose statement holds the position. */
  recordAt(position: Position): Draft | undefined {
    return this.records.find(({ start, end }) => start <= position && position < end)?.record;
  }

  private declare(kind: EntityKind, name: string, position: Position): Entity {
    const known = this.declaredAt(position).find((entity) => entity.position === position);
    if (known !== undefined) return known;
    const entity = new Entity(kind, name, position);
    this.entities.push(entity);
    this.refer(position, [entity]);
    return entity;
  }

  /** A class may be declared before it is defined. */
  private declareType(kind: EntityKind, { text, start }: Tree.Identifier): void {
    const entity = this.types.get(`${kind} ${text}`) ?? this.declare(kind, text, start);
    this.types.set(`${kind} ${text}`, entity);
    entity.position = start;
    this.refer(start, [entity]);
  }

  private declaredAt(position: Position | undefined): Entity[] {
    return (position === undefined ? undefined : this.byOccurrence.get(position)) ?? [];
  }

  private refer(position: Position, entities: readonly Entity[]): void {
    const known = this.declaredAt(position);
    for (const entity of entities) {
      if (known.includes(entity)) continue;
      entity.occurrences.push(position);
      this.byOccurrence.set(position, (known.push(entity), known));
    }
    join(known);
  }

  private entityOfDef(def: AnyRecord): Entity {
    let entity =
      this.declaredAt(def.position).find(({ kind, name }) => kind === 'def' && name === def.text) ??
      this.composedDefs.get(def.text);
    if (entity === undefined) this.composedDefs.set(def.text, (entity = new Entity('def', def.text, def.position)));
    return entity;
  }

  /** The first declarations of the field: one for each parent that brings its own, or else the record's. */
  private fieldsOf(record: AnyRecord, name: Name): Entity[] {
    const inherited = record.lineage.parents.flatMap((parent) => this.fieldsOfClass(parent, name));
    if (inherited.length > 0) return inherited.length === 1 ? inherited : [...new Set(inherited)];
    let declaration: Step | undefined;
    for (let step = record.history; step !== undefined; step = step.previous) {
      if (step.kind === StepKind.Set && step.subject === name) declaration = step;
    }
    return declaration === undefined
      ? []
      : [
          Object.assign(this.declare('field', name.text, declaration.position), {
            type: record.shape.find(name)!.type,
          }),
        ];
  }

  private fieldsOfClass(owner: Class, name: Name): Entity[] {
    if (owner.body.shape.slotOf(name) < 0) return [];
    const known = this.fieldsOfClasses.get(owner) ?? new Map<Name, Entity[]>();
    if (!known.has(name)) this.fieldsOfClasses.set(owner, known.set(name, this.fieldsOf(owner.body, name)));
    return known.get(name)!;
  }
}

function join(fields: readonly Entity[]): void {
  for (let index = 1; index < fields.length; index++) {
    fields[0].joined.add(fields[index]);
    fields[index].joined.add(fields[0]);
  }
}

/** The entities and all that are joined to them. */
export function withJoined(entities: readonly Entity[]): Entity[] {
  const all = new Set(entities);
  for (const entity of all) for (const other of entity.joined) all.add(other);
  return [...all];
}
