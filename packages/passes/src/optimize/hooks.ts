import type { MemoryAccess } from '@wavesmith/machine';
import type { Builder } from '../dataflow/builder';
import type { Node } from '../dataflow/node';
import type { RunMember } from './access-runs';

/** What the optimizations of the graph need of a target. */
export interface OptimizationHooks {
  mayOverlap(addressSpace: number, other: number): boolean;
  /** Whether one instruction can do an access that takes the place of some like this node. */
  canMerge(access: MemoryAccess, member: Node): boolean;
  /** Whether one instruction can do two accesses of a run that are not neighbours. The first has the lower offset. */
  canPair(first: RunMember, second: RunMember): boolean;
  /** Builds that instruction's node. A load has the two values side by side. */
  pair(builder: Builder, base: Node, first: RunMember, second: RunMember): Node;
  /** How many registers a run of at least this many needs, if it is to be indexed. */
  runLength(words: number): number;
  /** A word of a run, or the run with a word replaced, at an index that all lanes share. */
  indexUniformly(builder: Builder, run: Node, index: Node, replacement?: Node): Node;
}
