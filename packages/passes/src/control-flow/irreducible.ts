import { DominatorTree, flatMap, stronglyConnectedComponents } from '@wavesmith/support';
import type { Block } from '../dataflow/block';
import type { Builder } from '../dataflow/builder';
import { type Edge, edgesInto, edgesOutOf, funnel } from './funnel';

/**
 * Gives each cycle that can be entered at several blocks one header, which dispatches to them.
 * Returns whether there was such a cycle.
 */
export function makeReducible(builder: Builder): boolean {
  if (isReducible(builder)) return false;
  const regions = [builder.graph.blocks.slice()];
  while (regions.length > 0) {
    for (const cycle of cyclesAmong(regions.pop()!)) {
      const members = new Set(cycle);
      const entries = cycle.filter((block) => block.predecessors.some((from) => !members.has(from)));
      if (entries.length > 1) {
        // An edge within the cycle that leads forwards may stay, and saves its lanes an iteration.
        const goesByHeader = ({ from, to }: Edge): boolean => !members.has(from) || from.index >= to.index;
        const first = entries.reduce((earliest, entry) => (entry.index < earliest.index ? entry : earliest));
        const edges = flatMap(entries, edgesInto).filter((edge) => edge.to === first || goesByHeader(edge));
        chainChoices(builder, funnel(builder, edges));
      }
      // Without its header, what is left of a cycle holds only inner cycles.
      regions.push(entries.length > 1 ? cycle : cycle.filter((block) => block !== entries[0]));
    }
  }
  return true;
}

function isReducible({ graph }: Builder): boolean {
  const edges = graph.edges();
  const dominators = new DominatorTree(edges);
  const isVisited = new Uint8Array(edges.length);
  return dominators.order.every((from) => {
    isVisited[from] = 1;
    return edges[from].every((to) => !isVisited[to] || dominators.dominates(to, from));
  });
}

function cyclesAmong(blocks: readonly Block[]): Block[][] {
  const positions = new Map(blocks.map((block, index) => [block, index]));
  const edges = blocks.map((block) => block.successors.flatMap((successor) => positions.get(successor) ?? []));
  return stronglyConnectedComponents(edges)
    .filter((component) => component.length > 1)
    .map((component) => component.map((index) => blocks[index]));
}

/** Turns a choice of many into a chain of choices of two. */
function chainChoices(builder: Builder, first: Block): void {
  for (let block = first; block.successors.length > 2;) block = funnel(builder, edgesOutOf(block).slice(1));
}
