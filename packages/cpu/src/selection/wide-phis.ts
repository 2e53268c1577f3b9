import type { Builder } from '@wavesmith/passes/dataflow/builder';
import type { Node } from '@wavesmith/passes/dataflow/node';
import { Op } from '@wavesmith/passes/dataflow/operations';

/**
 * On a 32-bit machine, gives each word of a 64-bit phi a phi of its own. Rewrites have split every other operation on
 * such values, so afterwards nothing uses a whole one.
 */
export function splitWidePhis(builder: Builder): void {
  const { graph } = builder;
  const wordsOf = new Map<Node, Node[]>();
  for (const block of graph.blocks) {
    const wide = block.phis.filter(({ width }) => width === 64);
    block.phis = block.phis.filter(({ width }) => width !== 64);
    for (const phi of wide)
      wordsOf.set(
        phi,
        [0, 1].map(() => graph.append(block, Op.phi, 32, [])),
      );
  }
  for (const [phi, words] of wordsOf) {
    phi.inputs.forEach((input, position) => {
      const incoming = wordsOf.get(input) ?? builder.moveTo(phi.block!.predecessors[position]).words(input);
      words.forEach((word, index) => word.inputs.push(incoming[index]));
    });
  }
  for (const { nodes } of graph.blocks) {
    for (const node of nodes)
      if (node.op === Op.slice) node.replacement = wordsOf.get(node.inputs[0])?.[node.inputs[1].value];
  }
  graph.applyReplacements();
}
