import type { FlowGraph } from '../dataflow/flow-graph';
import type { Node } from '../dataflow/node';
import { Op, Property } from '../dataflow/operations';
import { Users } from '../dataflow/users';
import { Matcher, type PatternSet } from '../patterns/pattern-set';

/** These only move bits about, which either unit can do. */
const MOVES: ReadonlySet<number> = new Set([Op.phi, Op.concat, Op.slice, Op.trunc, Op.anyext, Op.read_register]);

/**
 * Decides, before selection, which nodes are computed lane by lane: those that diverge, that have no scalar pattern,
 * or that read such a node. So a value never has to be moved back to the scalar unit just to be worked on.
 */
export class Units {
  private readonly matcher: Matcher;

  constructor(
    private readonly graph: FlowGraph,
    private readonly patterns: PatternSet,
  ) {
    this.matcher = new Matcher(graph, true);
  }

  assignAll(): void {
    const users = new Users(this.graph);
    const pending: Node[] = [];
    const comparisons: Node[] = [];
    const visit = (node: Node): void => {
      // What is in the vector unit stays there, so its users need no record.
      for (const input of node.inputs) if (!input.isVector && input.block !== undefined) users.addUse(input, node);
      if (this.assign(node)) pending.push(node);
      else if (node.op >= Op.seteq && node.op <= Op.setule) comparisons.push(node);
    };
    for (const { phis, nodes } of this.graph.blocks) {
      for (const phi of phis) visit(phi);
      for (const node of nodes) visit(node);
    }
    // Phis may have been visited before their inputs.
    while (pending.length > 0) {
      for (let use = users.firstUse(pending.pop()!); use !== undefined; use = use.next) {
        if (use.user.isVector || this.leavesVectorUnit(use.user)) continue;
        use.user.isVector = true;
        pending.push(use.user);
      }
    }
    for (const comparison of comparisons) comparison.isVector ||= isMaskForVectors(comparison, users);
  }

  /** Sets `isVector` from what is known of the node's inputs, and returns it. */
  assign(node: Node): boolean {
    node.isVector ||=
      node.isDivergent ||
      (!this.leavesVectorUnit(node) && node.inputs.some((input) => input.isVector)) ||
      !this.hasScalarForm(node);
    return node.isVector;
  }

  private leavesVectorUnit(node: Node): boolean {
    return (this.graph.operations.properties(node.op) & (Property.AlwaysUniform | Property.ScalarWhenUniform)) !== 0;
  }

  private hasScalarForm(node: Node): boolean {
    if (MOVES.has(node.op)) return true;
    return this.matcher.first(this.patterns.scalarFor(node.op), node) !== undefined;
  }
}

/** The scalar unit takes two instructions to make a lane mask of a comparison, and the vector unit one. */
function isMaskForVectors(node: Node, users: Users): boolean {
  let isForVectors = true;
  users.forEach(node, (user) => (isForVectors &&= user.isVector && user.op !== Op.phi && user.op !== Op.brcond));
  return isForVectors;
}
