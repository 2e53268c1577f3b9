import { LIMITS, checkLimit } from '../limits';
import type { Numbered } from '../store/numbering';
import type { Class } from './templates';
import { recordType, type Type } from './types';

let searchCount = 0;

/** The direct parents of a record in order, shared by all records that have the same ones. */
export class Lineage implements Numbered {
  storedAs = -1;
  private extensions: Map<Class, Lineage> | undefined = undefined;
  private knownType: Type | undefined = undefined;
  private lastSearch = 0;

  constructor(readonly parents: readonly Class[] = []) {}

  get type(): Type {
    return (this.knownType ??= recordType(this.parents));
  }

  /** Gives undefined when the class is an ancestor already. */
  with(parent: Class): Lineage | undefined {
    let lineage = this.extensions?.get(parent);
    if (lineage === undefined && !this.includes(parent)) {
      (this.extensions ??= new Map()).set(parent, (lineage = new Lineage([...this.parents, parent])));
    }
    return lineage;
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
