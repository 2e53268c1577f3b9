import type { Block } from '../dataflow/block';
import type { Builder } from '../dataflow/builder';
import type { Node } from '../dataflow/node';
import { Op } from '../dataflow/operations';

/** Goes through a block's nodes with the builder at the place of each. `replace` returns whether the node goes. */
export function rebuildBlock(builder: Builder, block: Block, replace: (node: Node) => boolean): void {
  const { nodes } = block;
  block.nodes = [];
  builder.restartAt(block);
  for (const node of nodes) {
    builder.graph.sourceOffset = node.sourceOffset;
    builder.flags = node.flags;
    for (let index = 0; index < node.inputs.length; index++) node.inputs[index] = node.inputs[index].current;
    if (replace(node)) continue;
    // These may cancel against what has replaced their inputs.
    if (node.op === Op.slice || node.op === Op.concat || node.op === Op.sext_inreg)
      node.replacement = builder.build(node.op, node.width, node.inputs);
    else node.replacement = builder.adopt(node);
  }
}
