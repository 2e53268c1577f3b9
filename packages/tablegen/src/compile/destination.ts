import { runCheck } from '../evaluation/checks';
import { define } from '../evaluation/definition';
import { evaluateCheckAt, expand } from '../evaluation/expansion';
import { Frame } from '../evaluation/frame';
import type { World } from '../evaluation/world';
import type { DefTerm } from '../model/def';
import { Draft } from '../model/record';
import { type Entry, Loop, type Multiclass } from '../model/templates';
import type { Type } from '../model/types';
import { Problem } from '../problem';
import type { Position } from '../syntax/source-map';

export interface Defset {
  readonly elementType: Type;
  readonly position: Position;
  readonly defs: DefTerm[];
}

/** Where a compiled entry goes: to the innermost loop, or else to the multiclass, or else it takes effect at once. */
export class Destination {
  readonly loops: Loop[] = [];
  multiclass: Multiclass | undefined = undefined;
  readonly defsets: Defset[] = [];

  constructor(private readonly world: World) {}

  get isOutermost(): boolean {
    return this.loops.length === 0 && this.multiclass === undefined;
  }

  add(entry: Entry): void {
    if (this.loops.length > 0) this.loops[this.loops.length - 1].entries.push(entry);
    else if (!(entry instanceof Loop)) this.deliver(entry);
    else
      expand([entry], new Frame(this.world), { isOutermost: this.isOutermost, origin: undefined, emit: this.deliver });
  }

  private readonly deliver = (entry: Entry): void => {
    if (this.multiclass !== undefined) this.multiclass.entries.push(entry);
    else if (entry instanceof Draft) this.define(entry);
    else if (!(entry instanceof Loop)) {
      runCheck(evaluateCheckAt(entry, Frame.forFinish(this.world)), this.world);
    }
  };

  private define(record: Draft): void {
    const { world } = this;
    const index = define(record, world);
    for (const { elementType, position, defs } of this.defsets) {
      const { type } = record.lineage;
      if (!type.isA(elementType)) {
        const message = `'${record.text}' has type '${type.name}' and cannot join a defset of '${elementType.name}'`;
        throw new Problem(message, record.position).note('the defset is here', position);
      }
      defs.push(index < 0 ? world.defs.selfOf(record) : world.defs.at(index));
    }
  }
}
