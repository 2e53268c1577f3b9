import type { FlowGraph } from './flow-graph';
import type { Node } from './node';

export class Use {
  constructor(
    readonly user: Node,
    /** Another use of the same value. */
    readonly next: Use | undefined,
  ) {}
}

/** Which of the nodes that it was given read each node. A snapshot: it does not follow later edits. */
export class Users {
  private readonly first: (Use | undefined)[];

  constructor(graph: FlowGraph) {
    this.first = new Array<Use | undefined>(graph.nodeCount);
  }

  /** With all the nodes of a graph. */
  static of(graph: FlowGraph): Users {
    const users = new Users(graph);
    for (const block of graph.blocks) {
      for (const phi of block.phis) users.add(phi);
      for (const node of block.nodes) users.add(node);
    }
    return users;
  }

  add(user: Node): void {
    for (const input of user.inputs) this.addUse(input, user);
  }

  addUse({ id }: Node, user: Node): void {
    this.first[id] = new Use(user, this.first[id]);
  }

  firstUse(node: Node): Use | undefined {
    return this.first[node.id];
  }

  forEach(node: Node, visit: (user: Node) => void): void {
    for (let use = this.firstUse(node); use !== undefined; use = use.next) visit(use.user);
  }
}
