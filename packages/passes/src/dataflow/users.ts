import type { FlowGraph } from './flow-graph';
import type { Node } from './node';

/** Which nodes read each node, as linked lists in flat arrays. A snapshot: it does not follow later edits. */
export class Users {
  private readonly first: Int32Array;
  private readonly next: number[] = [];
  private readonly users: Node[] = [];

  constructor(graph: FlowGraph) {
    this.first = new Int32Array(graph.nodeCount).fill(-1);
    for (const block of graph.blocks) {
      for (const phi of block.phis) this.record(phi);
      for (const node of block.nodes) this.record(node);
    }
  }

  forEach(node: Node, visit: (user: Node) => void): void {
    for (let link = this.first[node.id]; link >= 0; link = this.next[link]) visit(this.users[link]);
  }

  private record(user: Node): void {
    for (const input of user.inputs) {
      this.next.push(this.first[input.id]);
      this.first[input.id] = this.users.push(user) - 1;
    }
  }
}
