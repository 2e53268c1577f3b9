import type { Origin } from '../evaluation/expansion';
import type { Frame } from '../evaluation/frame';
import type { Observer } from '../evaluation/observer';
import type { Override } from '../evaluation/records';
import type { Name } from '../model/names';
import type { Draft } from '../model/record';
import type { Class, Template } from '../model/templates';
import type { Term } from '../model/terms';
import type { Position } from '../syntax/source-map';
import type * as Tree from '../syntax/tree';

/** One turn of a loop. */
interface Turn {
  readonly position: Position;
  readonly variable: Name;
  readonly value: Term;
}

export type Event =
  | { readonly kind: 'declare'; readonly name: Name; readonly value: Term; readonly position: Position }
  | { readonly kind: 'let'; readonly override: Override }
  | {
      readonly kind: 'inherit';
      readonly parent: Class;
      readonly position: Position;
      readonly args: readonly (Term | undefined)[];
    }
  | {
      readonly kind: 'copy';
      readonly origin: Origin | undefined;
      readonly args: readonly (Term | undefined)[];
      readonly iterators: readonly Turn[];
    };

interface Trail {
  readonly event: Event;
  readonly previous: Trail | undefined;
}

/** Records all that happens to each record. */
export class Tracer implements Observer {
  private readonly trails = new Map<Draft, Trail | undefined>();
  /** By name, what each def was made of. */
  readonly drafts = new Map<string, Draft>();
  private readonly references = new Map<Position, Tree.Reference>();

  fieldDeclared(record: Draft, name: Name, node: Tree.Declaration): void {
    this.add(record, { kind: 'declare', name, value: record.get(name)!, position: node.name.start });
  }

  overriding(record: Draft, override: Override): void {
    this.add(record, { kind: 'let', override });
  }

  inheriting(record: Draft, parent: Class, position: Position, { args }: Frame): void {
    this.add(record, { kind: 'inherit', parent, position, args });
  }

  copying(source: Draft, copy: Draft, frame: Frame, origin: Origin | undefined): void {
    const iterators: Turn[] = [];
    for (let binding = frame.bindings; binding !== undefined; binding = binding.outer) {
      iterators.push({ position: binding.position!, variable: binding.name, value: binding.value! });
    }
    this.trails.set(copy, {
      event: { kind: 'copy', origin, args: frame.args, iterators },
      previous: this.trails.get(source),
    });
  }

  defining(record: Draft): void {
    if (!this.drafts.has(record.text)) this.drafts.set(record.text, record);
  }

  argumentsGiven(node: Tree.Reference): void {
    this.references.set(node.start, node);
  }

  /** Oldest first. */
  eventsOf(record: Draft): Event[] {
    const events: Event[] = [];
    for (let trail = this.trails.get(record); trail !== undefined; trail = trail.previous) events.push(trail.event);
    return events.reverse();
  }

  /** Where the reference at the position gives the template's argument, unless it leaves that to the default. */
  placeOfArgument(position: Position, template: Template, parameterIndex: number): Position | undefined {
    const wanted = template.parameters[parameterIndex].name.text;
    return this.references
      .get(position)
      ?.args.find(({ name }, index) =>
        name === undefined ? index === parameterIndex : 'text' in name && name.text === wanted,
      )?.value.start;
  }

  private add(record: Draft, event: Event): void {
    this.trails.set(record, { event, previous: this.trails.get(record) });
  }
}
