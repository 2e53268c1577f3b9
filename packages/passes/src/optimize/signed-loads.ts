import type { FlowGraph } from '../dataflow/flow-graph';
import { NodeFlag } from '../dataflow/node';
import { Op } from '../dataflow/operations';

/** Lets a narrow load extend its own sign where that is all that is done with it. Use counts must be up to date. */
export function foldSignExtensions(graph: FlowGraph): void {
  let hasFolded = false;
  for (const { nodes } of graph.blocks) {
    for (const node of nodes) {
      if (node.op !== Op.sext_inreg) continue;
      const [load, bits] = node.inputs;
      if (load.op !== Op.load || load.useCount !== 1 || bits.value !== 8 * load.access.size) continue;
      load.flags |= NodeFlag.ExtendsSign;
      load.knownZeros = 0;
      node.replacement = load;
      hasFolded = true;
    }
  }
  if (hasFolded) graph.applyReplacements();
}
