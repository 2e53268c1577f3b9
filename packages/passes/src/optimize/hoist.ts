import type { Layout, Loop } from '../control-flow/layout';
import type { Block } from '../dataflow/block';
import type { Node } from '../dataflow/node';
import { Op, PINNED } from '../dataflow/operations';

/**
 * Moves what is the same in every iteration to before its loop. The IR's optimizer has done so already, so this finds
 * what lowering made: the address of a global, or the inverse of a divisor. No pure node can fault, so any may move.
 */
export function hoistInvariants(layout: Layout): void {
  const { graph } = layout;
  if (layout.loops.length === 0) return;
  // By node id: the outermost loop that it could leave.
  const leaves = new Array<Loop | undefined>(graph.nodeCount);
  const isOutside = (input: Node, loop: Loop): boolean =>
    input.block === undefined || !loop.contains(input.block) || leaves[input.id]?.contains(loop.header) === true;
  const hoist = (node: Node, loop: Loop): void => {
    if (node.block === undefined || !loop.contains(node.block)) return;
    for (const input of node.inputs) hoist(input, leaves[input.id] ?? loop);
    node.block = loop.preheader;
    node.block.nodes.push(node);
  };

  for (const block of graph.blocks) {
    const innermost = layout.loopOf[block.index];
    if (innermost === undefined) continue;
    for (const node of block.nodes) {
      if (graph.operations.properties(node.op) & PINNED || node.op === Op.in_register) continue;
      for (let loop: Loop | undefined = innermost; loop; loop = loop.outer) {
        const around = loop;
        if (!node.inputs.every((input) => isOutside(input, around))) break;
        leaves[node.id] = loop;
      }
      if (leaves[node.id] !== undefined && isWorthARegister(node, block, innermost, layout))
        hoist(node, leaves[node.id]!);
    }
  }
  for (const block of graph.blocks) block.nodes = block.nodes.filter((node) => node.block === block);
}

/** These usually cost nothing where they are, since the instruction that uses them takes them in. */
const FREE: ReadonlySet<number> = new Set([Op.concat, Op.slice, Op.trunc, Op.anyext, Op.fneg, Op.fabs]);

/** Vector registers are too dear to hold a value that some iterations do not need. */
function isWorthARegister({ op, width, inputs, isDivergent }: Node, block: Block, loop: Loop, layout: Layout): boolean {
  if (FREE.has(op) || width === 1 || (op === Op.add && inputs[1].isConstant)) return false;
  return layout.dominates(block, layout.graph.blocks[loop.end]) && (!isDivergent || op !== Op.shl);
}
