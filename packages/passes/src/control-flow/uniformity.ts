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
  /** Only those that were uniform when the first sweep passed them. */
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
  /** During one search: the blocks that paths have come to, with the earliest last. */
  private frontier: Block[] = [];
  private goesBack = false;
  /** The loops from whose exits a search has set out, on a path for each. */
  private readonly searched = new Set<Loop | undefined>();

  constructor(private readonly layout: Layout) {
    this.users = new Users(layout.graph);
    this.isDivergentBranch = new Uint8Array(layout.graph.blocks.length);
    this.pathTo = new Int32Array(layout.graph.blocks.length);
  }

  run(): void {
    for (const block of this.layout.graph.blocks) this.seed(block);
    while (this.pendingNodes.length + this.pendingBranches.length > 0) {
      while (this.pendingNodes.length > 0) this.spreadToUsers(this.pendingNodes.pop()!);
      // Inner branches go first, so that outer ones can step over them.
      for (const branch of this.pendingBranches.splice(0).sort((a, b) => b.index - a.index)) this.findJoins(branch);
    }
  }

  private seed(block: Block): void {
    for (const phi of block.phis) if (!phi.isDivergent) this.seedNode(phi);
    for (const node of block.nodes) if (!node.isDivergent) this.seedNode(node);
    for (const condition of block.conditions) {
      if (condition === undefined) continue;
      if (condition.isDivergent) {
        this.markBranch(block);
        continue;
      }
      const branches = this.branchesOn.get(condition);
      if (branches) branches.push(block);
      else this.branchesOn.set(condition, [block]);
    }
    if (block.branch !== Branch.Plain) this.markBranch(block);
  }

  private seedNode(node: Node): void {
    let diverges = (this.layout.graph.operations.properties(node.op) & Property.Divergent) !== 0;
    for (const input of node.inputs) diverges ||= input.isDivergent;
    if (diverges) this.markNode(node);
    else this.users.add(node);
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
    for (let use = this.users.firstUse(node); use !== undefined; use = use.next) {
      if (!except?.contains(use.user.block!)) this.markNode(use.user);
    }
    const branches = node.width === 1 ? this.branchesOn.get(node) : undefined;
    if (branches) for (const block of branches) if (!except?.contains(block)) this.markBranch(block);
  }

  /** Follows the paths from a divergent branch in layout order, until they have all met. */
  private findJoins(branch: Block): void {
    const frontier: Block[] = (this.frontier = []);
    const loop = this.layout.loopOf[branch.index];
    const lastUnknown = this.searched.has(loop) ? loop!.end : Infinity;
    this.goesBack = false;
    for (const successor of branch.successors) this.follow(branch, branch, successor, ++this.pathCount);
    while (frontier.length > 1) {
      const block = frontier.pop()!;
      const next = frontier[frontier.length - 1];
      // With one path left in the loop, the rest of the search has been done before.
      if (next.index > lastUnknown) return;
      const meeting = this.meetingOf.get(block);
      const path = this.pathTo[block.index];
      if (meeting && meeting.index <= next.index) this.reach(meeting, path);
      else for (const successor of block.successors) this.follow(branch, block, successor, path);
    }
    if (!this.goesBack && frontier.length === 1) this.meetingOf.set(branch, frontier[0]);
  }

  private follow(branch: Block, from: Block, to: Block, path: number): void {
    if (to.index > from.index) this.reach(to, path);
    else if (to.index <= branch.index) this.goRound(this.layout.loopOf[to.index]!);
  }

  private reach(block: Block, path: number): void {
    const { frontier } = this;
    let position = frontier.length;
    while (position > 0 && frontier[position - 1].index < block.index) position--;
    if (position === 0 || frontier[position - 1] !== block) {
      for (let at = frontier.push(block) - 1; at > position; at--) frontier[at] = frontier[at - 1];
      frontier[position] = block;
      this.pathTo[block.index] = path;
    } else if (this.pathTo[block.index] !== path) {
      this.pathTo[block.index] = ++this.pathCount;
      for (const phi of block.phis) if (!phi.isDivergent && !takesOneValue(phi)) this.markNode(phi);
    }
  }

  /** Some lanes go round again while others are elsewhere, so any exit may be taken in any iteration. */
  private goRound(loop: Loop): void {
    const body = this.layout.graph.blocks.slice(loop.header.index, loop.end + 1);
    this.goesBack = true;
    this.searched.add(loop);
    for (const { successors } of body) {
      for (const successor of successors) if (!loop.contains(successor)) this.reach(successor, ++this.pathCount);
    }
    if (loop.isDivergent) return;
    loop.isDivergent = true;
    for (const { phis, nodes } of body) {
      for (const phi of phis) this.spreadToUsers(phi, loop);
      for (const node of nodes) this.spreadToUsers(node, loop);
    }
  }
}

/** Whether all lanes that will read a phi get the same input, whichever way they came. */
function takesOneValue(phi: Node): boolean {
  const inputs = phi.has(NodeFlag.Carrier) ? phi.inputs.filter((input) => input.op !== Op.undef) : phi.inputs;
  return inputs.every((input) => input === inputs[0]);
}
