import { reversePostOrder } from '@wavesmith/support';
import { type Block, Branch } from '../dataflow/block';
import type { FlowGraph } from '../dataflow/flow-graph';
import { Op } from '../dataflow/operations';

/** Drops the edges that a constant condition rules out, and the blocks that the entry then does not reach. */
export function removeUnreachableCode(graph: FlowGraph): void {
  for (const block of graph.blocks) {
    const index = block.conditions.findIndex((condition) => condition?.isConstant || condition?.op === Op.undef);
    if (index >= 0) unlink(block, block.successors[block.conditions[index]!.value === 0 ? index : 1 - index]);
  }
  const reached = new Set(reversePostOrder(graph.edges()));
  for (const block of graph.blocks) {
    if (!reached.has(block.index)) for (const successor of block.successors) unlink(block, successor);
  }
  graph.arrange(graph.blocks.filter((block) => reached.has(block.index)));
}

function unlink(from: Block, to: Block): void {
  const position = to.predecessors.indexOf(from);
  to.predecessors.splice(position, 1);
  for (const phi of to.phis) phi.inputs.splice(position, 1);
  from.successors = from.successors.filter((successor) => successor !== to);
  from.conditions = from.successors.map(() => undefined);
}

/**
 * Joins each block to its only predecessor where that has no other successor, and passes over empty latches.
 * Mask operations must be in place, and a block with one predecessor must have no phis.
 */
export function mergeBlocks(graph: FlowGraph): void {
  const kept = graph.blocks.filter((block) => {
    if (block.predecessors.length !== 1) return true;
    const [previous] = block.predecessors;
    if (previous.branch === Branch.Loop && previous.successors[1] === block) bypassLatch(previous, block);
    else if (previous.successors.length === 1 && block.nodes[0]?.op !== Op.mask_end) absorb(previous, block);
    else return true;
    return false;
  });
  graph.arrange(kept);
}

function bypassLatch(last: Block, latch: Block): void {
  const [header] = latch.successors;
  last.successors[1] = header;
  last.nodes[last.nodes.length - 1].inputs[1].data = header;
  header.predecessors[header.predecessors.indexOf(latch)] = last;
}

function absorb(previous: Block, block: Block): void {
  for (const node of block.nodes) {
    node.block = previous;
    previous.nodes.push(node);
  }
  previous.successors = block.successors;
  previous.conditions = block.conditions;
  previous.branch = block.branch;
  for (const { predecessors } of block.successors) predecessors[predecessors.indexOf(block)] = previous;
}
