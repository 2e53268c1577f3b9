import type { FlowGraph } from '../dataflow/flow-graph';
import type { Node } from '../dataflow/node';
import { Op } from '../dataflow/operations';

/** How many phis with an input in common are tried, which keeps the work linear. */
const MOST_CANDIDATES = 8;

/**
 * Lets one phi stand for another of its block that has the same inputs, or `undef` in place of some. The structurizer
 * makes many such: a value that goes round a loop and also leaves it passes the same join twice.
 */
export function mergePhis(graph: FlowGraph): void {
  for (const { phis } of graph.blocks) {
    if (phis.length < 2) continue;
    const byInput = new Map<Node, Node[]>();
    for (const phi of phis) phi.inputs = phi.inputs.map((input) => input.current);
    // Those with the most inputs go first, since they are the ones to keep.
    for (const phi of phis.toSorted((first, second) => countUndefs(first) - countUndefs(second))) {
      const defined = phi.inputs.filter(({ op }) => op !== Op.undef);
      const telling = defined.find((input) => !input.isConstant) ?? defined[0];
      phi.replacement = byInput
        .get(telling)
        ?.slice(-MOST_CANDIDATES)
        .find((kept) => covers(kept, phi));
      if (phi.replacement !== undefined) continue;
      for (const input of defined) {
        if (!byInput.has(input)) byInput.set(input, []);
        byInput.get(input)!.push(phi);
      }
    }
  }
  graph.applyReplacements();
}

function countUndefs({ inputs }: Node): number {
  return inputs.reduce((count, { op }) => count + Number(op === Op.undef), 0);
}

function covers(kept: Node, other: Node): boolean {
  return (
    kept.isDivergent === other.isDivergent &&
    other.inputs.every((input, index) => input.op === Op.undef || input === kept.inputs[index])
  );
}
