import { NameList } from '@wavesmith/support/name-list';
import { LIMITS, checkLimit } from '../limits';
import type { RecordTerm } from './record';
import type { Class } from './templates';
import { recordType, type Type } from './types';

let searchCount = 0;

/** The direct parents of a record in order, shared by all records that have the same ones. */
export class Lineage {
  readonly type: Type;
  /** The finished records that have it. */
  readonly defs: RecordTerm[] = [];
  private extensions: Map<Class, Lineage> | undefined = undefined;
  private lastSearch = 0;
  private defNames: NameList | undefined = undefined;

  constructor(readonly parents: readonly Class[] = []) {
    this.type = recordType(parents);
  }

  /** Gives undefined when the class is an ancestor already. */
  with(parent: Class): Lineage | undefined {
    let lineage = this.extensions?.get(parent);
    if (lineage === undefined && !this.includes(parent)) {
      (this.extensions ??= new Map()).set(parent, (lineage = new Lineage([...this.parents, parent])));
    }
    return lineage;
  }

  defsMatching(pattern: RegExp): RecordTerm[] {
    if (this.defNames?.length !== this.defs.length) this.defNames = new NameList(this.defs.map(({ text }) => text));
    return this.defNames.matching(pattern).map((index) => this.defs[index]);
  }

  /** Not cached, since a class that was only declared gets its parents later. */
  includes(ancestor: Class): boolean {
    return this.search(ancestor, ++searchCount);
  }

  private search(ancestor: Class, search: number): boolean {
    if (this.lastSearch === search) return false;
    this.lastSearch = search;
    for (let index = 0; index < this.parents.length; index++) {
      const parent = this.parents[index];
      if (parent === ancestor || parent.body.lineage.search(ancestor, search)) return true;
    }
    return false;
  }

  /** Each class after its own ancestors. One that is reached by two paths is listed twice. */
  ancestors(found: Class[] = []): Class[] {
    for (const parent of this.parents) {
      parent.body.lineage.ancestors(found).push(parent);
      checkLimit(found.length, LIMITS.elements, 'superclasses', parent.body.position);
    }
    return found;
  }
}
