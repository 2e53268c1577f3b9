import type { Block } from '../dataflow/block';
import type { Builder } from '../dataflow/builder';
import { type Node, NodeFlag } from '../dataflow/node';
import { Op } from '../dataflow/operations';

export interface Edge {
  readonly from: Block;
  readonly to: Block;
}

export function edgesInto(to: Block): Edge[] {
  return to.predecessors.map((from) => ({ from, to }));
}

export function edgesOutOf(from: Block): Edge[] {
  return from.successors.map((to) => ({ from, to }));
}

/**
 * Leads edges through one new block, which sends each lane on to where it was going. Phis in the new block say where
 * that is, and carry the inputs of the targets' phis. All restructuring is made of this one step.
 *
 *     A   B           A   B
 *     |   |     =>     \ /
 *     X   Y           funnel     toX = phi(true, false)
 *                      / \
 *                     X   Y
 *
 * A definition may no longer dominate its uses afterwards: see `repairSsa`.
 */
export function funnel(builder: Builder, edges: readonly Edge[]): Block {
  const block = builder.graph.createBlock();
  const targetsOf = group(edges, 'from', 'to');
  const sourcesOf = group(edges, 'to', 'from');
  block.predecessors = [...targetsOf.keys()];

  for (const [target, sources] of sourcesOf) {
    const goesThere = (): Node[] =>
      block.predecessors.map((source) => goesTo(builder, source, targetsOf.get(source)!, target));
    const condition = sourcesOf.size > 1 ? carry(builder, block, goesThere()) : undefined;
    reroutePhis(builder, block, target, sources);
    block.link(target, condition);
  }
  for (const [source, targets] of targetsOf) redirect(builder, source, targets, block);
  return block;
}

/** When a lane goes from a block to one of its successors. */
export function conditionOf(builder: Builder, from: Block, to: Block): Node {
  if (from.successors.length === 1) return builder.graph.truth(true);
  const index = from.successors.indexOf(to);
  return from.conditions[index] ?? negate(builder, from, from.conditions[1 - index]!);
}

/** The builder would make the opposite comparison, and so read variables where they may no longer be alive. */
function negate({ graph }: Builder, block: Block, condition: Node): Node {
  const { op, inputs, isConstant, value } = condition;
  if (isConstant) return graph.truth(value === 0);
  if (op === Op.xor && inputs[1] === graph.truth(true)) return inputs[0];
  const negation = graph.append(block, Op.xor, 1, [condition, graph.truth(true)]);
  negation.isDivergent = condition.isDivergent;
  return negation;
}

function group(edges: readonly Edge[], key: keyof Edge, member: keyof Edge): Map<Block, Set<Block>> {
  const groups = new Map<Block, Set<Block>>();
  for (const edge of edges) groups.set(edge[key], (groups.get(edge[key]) ?? new Set<Block>()).add(edge[member]));
  return groups;
}

/** Whether a lane that enters the funnel from a source is bound for a target. */
function goesTo(builder: Builder, source: Block, rerouted: ReadonlySet<Block>, target: Block): Node {
  if (rerouted.size > 1 && rerouted.has(target)) return conditionOf(builder, source, target);
  return builder.graph.truth(rerouted.has(target));
}

function carry({ graph }: Builder, block: Block, inputs: Node[]): Node {
  if (inputs.every((input) => input === inputs[0])) return inputs[0];
  const phi = graph.append(block, Op.phi, inputs[0].width, inputs);
  phi.flags = NodeFlag.Carrier;
  return phi;
}

/** Takes the sources from among the target's predecessors, and gives its phis one last input for them all. */
function reroutePhis(builder: Builder, block: Block, target: Block, sources: ReadonlySet<Block>): void {
  const { predecessors } = target;
  target.predecessors = predecessors.filter((predecessor) => !sources.has(predecessor));
  if (target.phis.length === 0) return;
  const positions = new Map(predecessors.map((predecessor, index) => [predecessor, index]));
  for (const phi of target.phis) {
    const inputs = block.predecessors.map((source) =>
      sources.has(source) ? phi.inputs[positions.get(source)!] : builder.graph.undef(phi.width),
    );
    const carrier = carry(builder, block, inputs);
    if (carrier.block === block) carrier.isDivergent = phi.isDivergent;
    let kept = 0;
    for (let at = 0; at < predecessors.length; at++)
      if (!sources.has(predecessors[at])) phi.inputs[kept++] = phi.inputs[at];
    phi.inputs[kept] = carrier;
    phi.inputs.length = kept + 1;
  }
}

/** Replaces the edges from a source to some of its successors by one edge, in the place of the first. */
function redirect(builder: Builder, source: Block, targets: ReadonlySet<Block>, block: Block): void {
  const first = source.successors.findIndex((successor) => targets.has(successor));
  if (targets.size === source.successors.length) {
    source.successors = [block];
    source.conditions = [undefined];
    return;
  }
  if (targets.size > 1) {
    source.conditions[first] = [...targets]
      .map((target) => conditionOf(builder, source, target))
      .reduce((some, other) => builder.moveTo(source).binary(Op.or, some, other));
  }
  source.successors[first] = block;
  source.conditions = source.conditions.filter((_, index) => !targets.has(source.successors[index]));
  source.successors = source.successors.filter((successor) => !targets.has(successor));
}
