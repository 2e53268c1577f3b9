import { type Block, Branch } from '../dataflow/block';
import { type Node, NodeFlag } from '../dataflow/node';
import { Op, Property } from '../dataflow/operations';
import { Users } from '../dataflow/users';
import type { Layout, Loop } from './layout';

/**
 * Finds the values on which the lanes of a wave may disagree, and the loops that they may leave at different times.
 * Divergence starts at the nodes that are marked already or whose operation is `Divergent`, and spreads three ways:
 *
 *  - to the users of a divergent value;
 *  - to the phis where two paths from a divergent branch meet;
 *  - to the users, outside a divergent loop, of any value made inside it: each lane saw a different iteration.
 *
 * Each loop must have a single latch.
 */
export function findDivergence(layout: Layout): void {
  new Uniformity(layout).run();
}

class Uniformity {
  private readonly users: Users;
  private readonly branchesOn = new Map<Node, Block[]>();
  private readonly pendingNodes: Node[] = [];
  private readonly pendingBranches: Block[] = [];
  private readonly isDivergentBranch: Uint8Array;
  /** During one search for joins: which path reached each block. */
  private readonly pathTo: Int32Array;
  private pathCount = 0;
  /** Where all paths from a branch have met, if none of them first goes back to or before it. */
  private readonly meetingOf = new Map<Block, Block>();

  constructor(private readonly layout: Layout) {
    this.users = new Users(layout.graph);
    this.isDivergentBranch = new Uint8Array(layout.graph.blocks.length);
    this.pathTo = new Int32Array(layout.graph.blocks.length);
  }

  run(): void {
    this.layout.graph.blocks.forEach((block) => this.seed(block));
    while (this.pendingNodes.length + this.pendingBranches.length > 0) {
      while (this.pendingNodes.length > 0) this.spreadToUsers(this.pendingNodes.pop()!);
      // Inner branches go first, so that outer ones can step over them.
      for (const branch of this.pendingBranches.splice(0).sort((a, b) => b.index - a.index)) this.findJoins(branch);
    }
  }

  private seed(block: Block): void {
    const { operations } = this.layout.graph;
    for (const node of [...block.phis, ...block.nodes]) {
      node.isDivergent ||= (operations.properties(node.op) & Property.Divergent) !== 0;
      if (node.isDivergent) this.pendingNodes.push(node);
    }
    for (const condition of block.conditions) {
      if (condition === undefined) continue;
      const branches = this.branchesOn.get(condition);
      if (branches) branches.push(block);
      else this.branchesOn.set(condition, [block]);
    }
    if (block.branch !== Branch.Plain) this.markBranch(block);
  }

  private markNode(node: Node): void {
    if (node.isDivergent || this.layout.graph.operations.properties(node.op) & Property.AlwaysUniform) return;
    node.isDivergent = true;
    this.pendingNodes.push(node);
  }

  private markBranch(block: Block): void {
    if (this.isDivergentBranch[block.index]) return;
    this.isDivergentBranch[block.index] = 1;
    block.isDivergent = true;
    this.pendingBranches.push(block);
  }

  /** Marks the users of a value, leaving out those in a given loop. */
  private spreadToUsers(node: Node, except?: Loop): void {
    this.users.forEach(node, (user) => except?.contains(user.block!) || this.markNode(user));
    this.branchesOn.get(node)?.forEach((block) => except?.contains(block) || this.markBranch(block));
  }

  /** Follows the paths from a divergent branch in layout order, until they have all met. */
  private findJoins(branch: Block): void {
    // Sorted, with the earliest block last.
    const frontier: Block[] = [];
    let goesBack = false;
    const reach = (block: Block, path: number): void => {
      const position = frontier.findLastIndex((other) => other.index >= block.index);
      if (frontier[position] !== block) {
        frontier.splice(position + 1, 0, block);
        this.pathTo[block.index] = path;
      } else if (this.pathTo[block.index] !== path) {
        this.pathTo[block.index] = ++this.pathCount;
        for (const phi of block.phis) if (!takesOneValue(phi)) this.markNode(phi);
      }
    };
    const leave = (block: Block, path: () => number): void => {
      for (const successor of block.successors) {
        if (successor.index > block.index) reach(successor, path());
        else if (successor.index <= branch.index) {
          // Some lanes go round again while others are elsewhere, so any exit may be taken in any iteration.
          this.markLoop(successor, (exit) => reach(exit, ++this.pathCount));
          goesBack = true;
        }
      }
    };

    leave(branch, () => ++this.pathCount);
    while (frontier.length > 1) {
      const block = frontier.pop()!;
      const meeting = this.meetingOf.get(block);
      if (meeting && meeting.index <= frontier.at(-1)!.index) reach(meeting, this.pathTo[block.index]);
      else leave(block, () => this.pathTo[block.index]);
    }
    if (!goesBack && frontier.length === 1) this.meetingOf.set(branch, frontier[0]);
  }

  private markLoop(header: Block, visitExit: (exit: Block) => void): void {
    const loop = this.layout.loopOf[header.index]!;
    const body = this.layout.graph.blocks.slice(header.index, loop.end + 1);
    for (const block of body)
      for (const successor of block.successors) if (!loop.contains(successor)) visitExit(successor);
    if (loop.isDivergent) return;
    loop.isDivergent = true;
    for (const block of body) for (const node of [...block.phis, ...block.nodes]) this.spreadToUsers(node, loop);
  }
}

/** Whether all lanes that will read a phi get the same input, whichever way they came. */
function takesOneValue(phi: Node): boolean {
  const inputs = phi.has(NodeFlag.Carrier) ? phi.inputs.filter((input) => input.op !== Op.undef) : phi.inputs;
  return inputs.every((input) => input === inputs[0]);
}
