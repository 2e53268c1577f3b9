// Which defs and fields differ between two evaluations.
import type { SourceFile, SourceLocation } from '@wavesmith/support';
import type { EvaluateOptions } from '../api/types';
import { fromByteString } from '../byte-strings';
import { diagnosisOf, runProgram } from '../compile/program';
import type { World } from '../evaluation/world';
import { instantiationsOf } from '../model/history';
import type { DefTerm } from '../model/def';
import type { Field } from '../model/shape';
import type { Term } from '../model/terms';
import { compareNumerically } from '../name-order';
import { TermWriter, termText } from '../print/terms';

export interface Version {
  readonly file: SourceFile;
  readonly options?: EvaluateOptions;
}

export interface DefChange {
  readonly kind: 'added' | 'removed' | 'changed';
  /** The name and place are those in the new version, unless the def is removed. */
  readonly name: string;
  readonly location: SourceLocation;
  readonly parents: readonly string[];
  readonly fields: readonly FieldChange[];
}

/** A change of superclasses is told as a field named `(superclasses)`. */
export interface FieldChange {
  readonly name: string;
  /** Undefined where the def has no such field. */
  readonly before: string | undefined;
  readonly after: string | undefined;
}

/** Anonymous defs are matched by what they hold, since one more renumbers all that follow. */
export function diff(before: Version, after: Version): DefChange[] {
  const contents = new Map<string, number>();
  const [old, current] = [before, after].map(
    ({ file, options }) => new Side(runProgram(file, options ?? {}), contents),
  );
  try {
    return compare(old, current).sort((left, right) => compareNumerically(left.name, right.name));
  } catch (caught) {
    throw diagnosisOf(current.world, caught);
  }
}

function compare(old: Side, current: Side): DefChange[] {
  let [removed, added] = [old.world.defs.all(), current.world.defs.all()];
  const changes: DefChange[] = [];
  for (const keyOf of [identityOf, placeOf]) {
    const candidates = new Map<ReturnType<typeof keyOf>, DefTerm[]>();
    for (const def of removed.toReversed()) {
      const key = keyOf(def, old);
      if (key !== undefined && candidates.get(key)?.push(def) === undefined) candidates.set(key, [def]);
    }
    const matched = new Set<DefTerm>();
    added = added.filter((def) => {
      const match = candidates.get(keyOf(def, current))?.pop();
      if (match === undefined) return true;
      matched.add(match);
      const fields = keyOf === identityOf && isNumbered(def) ? [] : compareFields(match, old, def, current);
      if (fields.length > 0) changes.push(current.change('changed', def, fields));
      return false;
    });
    removed = removed.filter((def) => !matched.has(def));
  }
  return [
    ...changes,
    ...removed.map((def) => old.change('removed', def)),
    ...added.map((def) => current.change('added', def)),
  ];
}

const ANONYMOUS_NUMBER = /anonymous_\d+/g;

function isNumbered(def: DefTerm): boolean {
  return def.text.search(ANONYMOUS_NUMBER) >= 0;
}

function identityOf(def: DefTerm, side: Side): string | number | undefined {
  return isNumbered(def) ? side.contentOf(def) : def.text;
}

/** Anonymous defs that differ are taken for versions of one another if they come from the same lines. */
function placeOf(def: DefTerm, { world }: Side): string | number | undefined {
  if (!isNumbered(def)) return undefined;
  const locations = [def, ...instantiationsOf(def)].map(({ position }) => world.sources.locationOf(position));
  return [def.type.name, ...locations.map(({ file, offset }) => file.position(offset).line)].join();
}

function compareFields(before: DefTerm, old: Side, after: DefTerm, current: Side): FieldChange[] {
  const [was, is] = [old.fieldsOf(before), current.fieldsOf(after)];
  const changes: FieldChange[] = [];
  for (const [name, field] of is) {
    const earlier = was.get(name);
    if (earlier?.key === field.key) continue;
    const showsTypes = earlier !== undefined && earlier.type !== field.type;
    changes.push({ name, before: show(earlier, showsTypes), after: show(field, showsTypes) });
  }
  for (const [name, field] of was)
    if (!is.has(name)) changes.push({ name, before: show(field, false), after: undefined });
  return changes;
}

interface FieldState {
  readonly type: string;
  readonly value: Term | string;
  /** The same in both versions exactly when the field is. */
  readonly key: string;
}

function show(field: FieldState | undefined, showsType: boolean): string | undefined {
  if (field === undefined) return undefined;
  const text = fromByteString(typeof field.value === 'string' ? field.value : termText(field.value));
  return showsType ? `${field.type} ${text}` : text;
}

/** Writes a reference to an anonymous def as a number for its content. */
class KeyWriter extends TermWriter {
  constructor(private readonly side: Side) {
    super(undefined, 64);
  }

  protected override otherDef(record: DefTerm): void {
    this.text(isNumbered(record) ? `#${this.side.contentOf(record)}` : record.text);
  }
}

class Side {
  private readonly contentsOfDefs = new Map<DefTerm, number>();
  /** A writer is costly to make, and one may be needed while another is at work. */
  private readonly idleWriters: KeyWriter[] = [];
  private readonly keys = new Map<Term, string>();
  private readonly lastStates = new Map<Field, FieldState>();

  constructor(
    readonly world: World,
    /** Shared by both sides. */
    private readonly contents: Map<string, number>,
  ) {}

  fieldsOf(def: DefTerm): Map<string, FieldState> {
    const superclasses = def.lineage
      .ancestors()
      .map(({ name }) => name)
      .join(' ');
    const states = new Map<string, FieldState>([
      ['(superclasses)', { type: '', value: superclasses, key: superclasses }],
    ]);
    def.values.forEach((value, slot) =>
      states.set(def.shape.fieldAt(slot).name.text, this.stateOf(def.shape.fieldAt(slot), value)),
    );
    return states;
  }

  contentOf(def: DefTerm): number {
    if (!this.contentsOfDefs.has(def)) {
      // A def may refer to itself.
      this.contentsOfDefs.set(def, -1);
      const keys = [...this.fieldsOf(def)].map(([name, { key }]) => `${name}=${key}`);
      const text = [def.text.replace(ANONYMOUS_NUMBER, ''), ...keys].join('\n');
      if (!this.contents.has(text)) this.contents.set(text, this.contents.size);
      this.contentsOfDefs.set(def, this.contents.get(text)!);
    }
    return this.contentsOfDefs.get(def)!;
  }

  change(kind: DefChange['kind'], def: DefTerm, fields: FieldChange[] = []): DefChange {
    const location = this.world.sources.locationOf((instantiationsOf(def).at(-1) ?? def).position);
    return {
      kind,
      name: fromByteString(def.text),
      location,
      parents: def.lineage.parents.map(({ name }) => name),
      fields,
    };
  }

  private stateOf(field: Field, value: Term): FieldState {
    let state = this.lastStates.get(field);
    if (state?.value !== value) {
      const type = `${field.hasKeyword ? 'field ' : ''}${field.type.name}`;
      this.lastStates.set(field, (state = { type, value, key: `${type} ${this.keyOf(value)}` }));
    }
    return state;
  }

  private keyOf(value: Term): string {
    let key = this.keys.get(value);
    if (key === undefined) {
      const writer = this.idleWriters.pop() ?? new KeyWriter(this);
      this.keys.set(value, (key = writer.textOf(value).replace(ANONYMOUS_NUMBER, '')));
      this.idleWriters.push(writer);
    }
    return key;
  }
}
