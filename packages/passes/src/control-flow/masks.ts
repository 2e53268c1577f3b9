import { type Block, Branch } from '../dataflow/block';
import type { Node } from '../dataflow/node';
import { Op, type Operation } from '../dataflow/operations';
import { carryRound } from './escapes';
import type { Layout } from './layout';

/**
 * Spells structured control flow as operations on lane masks, and every other branch as `brcond`.
 * Afterwards a block with two successors ends in the node that may take the wave to its second.
 *
 *     A: if c ─► B ─► J        A: saved = mask_if c, J       J: mask_end saved
 *     H: … L: loop c ─► H      L: left = mask_break c, phi(false, left);  mask_loop left, H      exit: mask_end left
 */
export function insertMaskOperations(layout: Layout): void {
  const { graph } = layout;
  const savedMasks = new Map<Block, Node>();
  const append = (block: Block, op: Operation, width: number, inputs: Node[]): Node => {
    const node = graph.append(block, op, width, inputs);
    node.isDivergent = true;
    return node;
  };
  const rejoin = (join: Block, mask: Node): void => {
    if (join.branch === Branch.Else) savedMasks.set(join, mask);
    else {
      append(join, Op.mask_end, 0, [mask]);
      join.nodes.unshift(join.nodes.pop()!);
    }
  };

  for (const block of graph.blocks) {
    if (block.successors.length < 2) continue;
    if (block.branch === Branch.Plain) branchOnCondition(block);
    const [first, second] = block.successors;
    const condition = block.conditions[0]!;
    const label = graph.leaf(Op.label, 0, 0, second);
    if (block.branch === Branch.Plain) graph.append(block, Op.brcond, 0, [block.conditions[1]!, label]);
    else if (block.branch === Branch.If) rejoin(second, append(block, Op.mask_if, 1, [condition, label]));
    else if (block.branch === Branch.Else)
      rejoin(second, append(block, Op.mask_else, 1, [savedMasks.get(block)!, label]));
    else {
      const loop = layout.loopOf[block.index]!;
      const carried = carryRound(loop, graph, graph.truth(false));
      const left = append(block, Op.mask_break, 1, [condition, carried]);
      carried.inputs[loop.header.predecessors.indexOf(second)] = left;
      append(block, Op.mask_loop, 0, [left, label]);
      rejoin(first, left);
    }
    block.conditions = [undefined, undefined];
  }
}

/** Puts second the successor that has a condition. */
function branchOnCondition(block: Block): void {
  if (block.conditions[1] !== undefined) return;
  block.successors.reverse();
  block.conditions.reverse();
}
