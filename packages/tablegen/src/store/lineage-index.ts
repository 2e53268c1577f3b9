import { flatMap } from '@wavesmith/support';
import { NameList } from '@wavesmith/support/name-list';
import type { Lineage } from '../model/lineage';
import type { Type } from '../model/types';
import type { DefTable } from './def-table';

interface Group {
  readonly lineage: Lineage;
  readonly defs: number[];
  names: NameList | undefined;
}

/** Groups defs by their parents. It catches up with the table only when it is asked, which most runs never do. */
export class LineageIndex {
  /** By the number of their lineage. */
  private readonly groups: Group[] = [];
  private size = 0;

  constructor(private readonly table: DefTable) {}

  /** Indices, in no particular order. With a pattern, only of the defs whose names hold a match of it. */
  ofType(type: Type, pattern: RegExp | undefined): number[] {
    this.catchUp();
    const groups = this.groups.filter(({ lineage }) => lineage.type.isA(type));
    return flatMap(groups, (group) => (pattern === undefined ? group.defs : this.matching(group, pattern)));
  }

  private catchUp(): void {
    const { table } = this;
    for (; this.size < table.size; this.size++) {
      const lineage = table.lineageAt(table.rowOf(this.size));
      const group = (this.groups[lineage.storedAs] ??= { lineage, defs: [], names: undefined });
      group.defs.push(this.size);
      group.names = undefined;
    }
  }

  private matching(group: Group, pattern: RegExp): number[] {
    group.names ??= new NameList(group.defs.map((index) => this.table.names.textOf(index)));
    return group.names.matching(pattern).map((place) => group.defs[place]);
  }
}
