import { filled } from '../arrays';
import { type Graph, reverse, reversePostOrder } from './graph';

/** Dominators by Cooper, Harvey and Kennedy's iteration, numbered so that a query takes constant time. */
export class DominatorTree {
  /** The reachable nodes in reverse post-order. */
  readonly order: readonly number[];
  /** The immediate dominator of each node; -1 for the root and for unreachable nodes. */
  readonly parent: number[];
  readonly predecessors: Graph;
  private readonly rank: number[];
  private readonly preorder: number[];
  private readonly subtreeSize: number[];

  constructor(graph: Graph, root = 0) {
    this.order = reversePostOrder(graph, root);
    this.parent = filled(graph.length, -1);
    this.rank = filled(graph.length, -1);
    this.preorder = filled(graph.length, -1);
    this.subtreeSize = filled(graph.length, 0);
    this.predecessors = reverse(graph);
    for (let rank = 0; rank < this.order.length; rank++) this.rank[this.order[rank]] = rank;
    this.findParents(root);
    this.numberSubtrees(root);
  }

  isReachable(node: number): boolean {
    return this.rank[node] >= 0;
  }

  /** Every reachable node dominates itself. */
  dominates(ancestor: number, node: number): boolean {
    const distance = this.preorder[node] - this.preorder[ancestor];
    return distance >= 0 && distance < this.subtreeSize[ancestor];
  }

  /** The nearest node that dominates two reachable nodes. */
  commonDominator(first: number, second: number): number {
    while (first !== second) {
      if (this.rank[first] > this.rank[second]) first = this.parent[first];
      else second = this.parent[second];
    }
    return first;
  }

  private findParents(root: number): void {
    for (let changed = true; changed;) {
      changed = false;
      for (const node of this.order) {
        if (node === root) continue;
        let dominator = -1;
        for (const predecessor of this.predecessors[node]) {
          if (predecessor !== root && this.parent[predecessor] < 0) continue;
          dominator = dominator < 0 ? predecessor : this.commonDominator(dominator, predecessor);
        }
        changed ||= this.parent[node] !== dominator;
        this.parent[node] = dominator;
      }
    }
  }

  private numberSubtrees(root: number): void {
    for (const node of this.order.toReversed()) {
      this.subtreeSize[node]++;
      if (node !== root) this.subtreeSize[this.parent[node]] += this.subtreeSize[node];
    }
    const nextFree = filled(this.parent.length, 0);
    for (const node of this.order) {
      const parent = this.parent[node];
      this.preorder[node] = node === root ? 0 : nextFree[parent];
      if (node !== root) nextFree[parent] += this.subtreeSize[node];
      nextFree[node] = this.preorder[node] + 1;
    }
  }
}
