import { filled } from '../arrays';
import { DominatorTree } from './dominators';
import type { Graph } from './graph';

/** The natural loops of a graph, each named by its header. A cycle with several entries is not one. */
export class LoopForest {
  /** The header of the innermost loop around each node, or -1. A header is in its own loop. */
  readonly headerOf: number[];
  /** For a header, the header of the loop around its own, or -1. */
  readonly outerLoop: number[];
  /** How many loops are around each node. */
  readonly depth: number[];

  constructor(graph: Graph, dominators = new DominatorTree(graph)) {
    this.headerOf = filled(graph.length, -1);
    this.outerLoop = filled(graph.length, -1);
    this.depth = filled(graph.length, 0);
    this.findBodies(dominators);
    for (const node of dominators.order) {
      const header = this.headerOf[node];
      if (header === node) this.depth[node] = 1 + (this.outerLoop[node] < 0 ? 0 : this.depth[this.outerLoop[node]]);
      else if (header >= 0) this.depth[node] = this.depth[header];
    }
  }

  contains(header: number, node: number): boolean {
    let loop = this.headerOf[node];
    while (loop >= 0 && this.depth[loop] > this.depth[header]) loop = this.outerLoop[loop];
    return loop === header;
  }

  /** Walks back from the latches of each header, inner loops first; a finished loop stands for all of its nodes. */
  private findBodies(dominators: DominatorTree): void {
    const { predecessors } = dominators;
    const pending: number[] = [];
    const mergedInto = predecessors.map((_, node) => node);
    const outermost = (node: number): number => {
      while (mergedInto[node] !== node) node = mergedInto[node] = mergedInto[mergedInto[node]];
      return node;
    };
    for (const header of dominators.order.toReversed()) {
      for (const latch of predecessors[header]) if (dominators.dominates(header, latch)) pending.push(latch);
      if (pending.length > 0) this.headerOf[header] = header;
      while (pending.length > 0) {
        const node = outermost(pending.pop()!);
        if (node === header || !dominators.isReachable(node)) continue;
        mergedInto[node] = header;
        if (this.headerOf[node] === node) this.outerLoop[node] = header;
        else this.headerOf[node] = header;
        for (const predecessor of predecessors[node]) pending.push(predecessor);
      }
    }
  }
}
