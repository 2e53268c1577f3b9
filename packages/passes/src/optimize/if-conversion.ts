import { flatMap } from '@wavesmith/support';
import type { Block } from '../dataflow/block';
import type { Builder } from '../dataflow/builder';
import { Op, PINNED } from '../dataflow/operations';

/** Turning lanes off and on again takes about this many instructions for one arm, and twice as many for two. */
const COST_OF_AN_ARM = 3;
/** A wave often has no lane in an arm, and can then skip it; with more nodes than this, that is worth keeping. */
const LARGEST_ARM = 4;

/**
 * Replaces a divergent choice between short, pure arms by selects. Returns whether there was one.
 *
 *     if (c) x = a + 1  else x = b      =>      x = select c, a + 1, b
 */
export function convertIfs(builder: Builder): boolean {
  const { graph } = builder;
  const removed = new Set<Block>();
  // Backwards, so that inner choices go first.
  for (const choice of graph.blocks.toReversed()) {
    if (!choice.needsStructure) continue;
    const isArm = (block: Block): boolean =>
      block.predecessors.length === 1 && block.successors.length === 1 && isCheap(builder, block);
    const ends = choice.successors.map((successor) => (isArm(successor) ? successor.successors[0] : successor));
    const arms = choice.successors.filter((successor, index) => successor !== ends[index]);
    if (ends[0] !== ends[1]) continue;
    const [join] = ends;
    const positions = choice.successors.map((successor) =>
      join.predecessors.indexOf(successor === join ? choice : successor),
    );
    // A truth value takes as many instructions to merge as to select.
    const selects = join.phis.filter(({ width, inputs }) => width > 1 && inputs[positions[0]] !== inputs[positions[1]]);
    if (selects.reduce((words, { width }) => words + width / 32, 0) > COST_OF_AN_ARM * arms.length) continue;
    flatten(builder, choice, arms, join, positions);
    for (const arm of arms) removed.add(arm);
  }
  graph.arrange(graph.blocks.filter((block) => !removed.has(block)));
  return removed.size > 0;
}

function isCheap({ graph }: Builder, { nodes }: Block): boolean {
  if (nodes.some(({ op }) => graph.operations.properties(op) & PINNED || op === Op.fdiv)) return false;
  return nodes.filter(({ op }) => op !== Op.slice && op !== Op.concat).length <= LARGEST_ARM;
}

function flatten(
  builder: Builder,
  choice: Block,
  arms: readonly Block[],
  join: Block,
  positions: readonly number[],
): void {
  for (const node of flatMap(arms, ({ nodes }) => nodes)) {
    node.block = choice;
    choice.nodes.push(node);
  }
  builder.restartAt(choice);
  const taken = choice.conditions[0] === undefined ? 1 : 0;
  const [kept, dropped] = [positions[taken], positions[1 - taken]];
  for (const { inputs } of join.phis) {
    inputs[kept] = builder.select(choice.conditions[taken]!, inputs[kept], inputs[dropped]);
    inputs.splice(dropped, 1);
  }
  join.predecessors[kept] = choice;
  join.predecessors.splice(dropped, 1);
  choice.successors = [join];
  choice.conditions = [undefined];
}
