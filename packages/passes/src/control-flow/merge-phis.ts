import type { FlowGraph } from '../dataflow/flow-graph';
import type { Node } from '../dataflow/node';
import { Op } from '../dataflow/operations';
import { Users } from '../dataflow/users';

/** How many phis with an input in common are tried, which keeps the work linear. */
const MOST_CANDIDATES = 8;

/**
 * Lets one phi stand for another of its block that has the same inputs, or `undef` in place of some. The structurizer
 * makes many such: a value that goes round a loop and also leaves it passes the same join twice.
 */
export function mergePhis(graph: FlowGraph): void {
  const joins = graph.blocks.filter(({ phis }) => phis.length > 1);
  if (joins.length === 0) return;
  const kept = new Users(graph);
  let hasMerged = false;
  for (const { phis } of joins) {
    for (const { inputs } of phis) for (let at = 0; at < inputs.length; at++) inputs[at] = inputs[at].current;
    // Those with the most inputs go first, since they are the ones to keep.
    for (const phi of phis.toSorted(byUndefs)) {
      phi.replacement = findCover(phi, kept);
      if (phi.replacement === undefined) kept.add(phi);
      else hasMerged = true;
    }
  }
  if (hasMerged) graph.applyReplacements();
}

function findCover(phi: Node, kept: Users): Node | undefined {
  const telling = phi.inputs.find(({ block }) => block !== undefined) ?? phi.inputs.find(({ op }) => op !== Op.undef);
  let use = telling && kept.firstUse(telling);
  for (let left = MOST_CANDIDATES; left > 0 && use !== undefined && use.user.block === phi.block; left--) {
    if (covers(use.user, phi)) return use.user;
    use = use.next;
  }
  return undefined;
}

function byUndefs(first: Node, second: Node): number {
  return countUndefs(first) - countUndefs(second);
}

function countUndefs({ inputs }: Node): number {
  let count = 0;
  for (const { op } of inputs) if (op === Op.undef) count++;
  return count;
}

function covers(kept: Node, other: Node): boolean {
  return (
    kept.isDivergent === other.isDivergent &&
    other.inputs.every((input, index) => input.op === Op.undef || input === kept.inputs[index])
  );
}
