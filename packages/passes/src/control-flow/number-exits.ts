// The structurizer carries one truth value for each place that a loop may leave to, through every choice inside it.
// With many such places that is quadratic, so they get numbers instead, and a search after the loop finds each again.
//
//     loop:  if (a) goto X             loop:  if (a) { n = 0; break }
//            if (b) goto Y      =>            if (b) { n = 1; break }
//                                      if (n < 1) goto X  else goto Y
import { flatMap } from '@wavesmith/support';
import type { Block } from '../dataflow/block';
import type { Builder } from '../dataflow/builder';
import type { Node } from '../dataflow/node';
import { Op } from '../dataflow/operations';
import { type Edge, edgesOutOf, funnel } from './funnel';
import type { Layout, Loop } from './layout';

const MOST_TARGETS = 12;

/** Gives whether any divergent loop had that many. The layout is then stale, and SSA needs repair. */
export function numberExits(builder: Builder, { graph, loops }: Layout): boolean {
  let changed: Loop | undefined;
  for (const loop of loops) {
    // The exits of a loop inside one that has changed may lead to blocks that the layout does not know.
    if (!loop.isDivergent || loop.end - loop.header.index < MOST_TARGETS || changed?.contains(loop.header)) continue;
    const exits = flatMap(graph.blocks.slice(loop.header.index, loop.end + 1), edgesOutOf).filter(
      ({ to }) => !loop.contains(to),
    );
    if (new Set(exits.map(({ to }) => to)).size <= MOST_TARGETS) continue;
    leaveByNumber(builder, exits);
    changed = loop;
  }
  return changed !== undefined;
}

function leaveByNumber(builder: Builder, exits: readonly Edge[]): void {
  const { graph } = builder;
  const hub = graph.createBlock();
  const numbers = exits.map((_, number) => graph.word(number));
  // Each edge gets a block of its own, which stands for it among the target's predecessors.
  const landings = exits.map((exit) => funnel(builder, [exit]));
  exits.forEach(({ from }, number) => {
    from.successors[from.successors.indexOf(landings[number])] = hub;
    hub.predecessors.push(from);
    landings[number].predecessors = [];
  });
  search(builder, hub, graph.append(hub, Op.phi, 32, numbers), landings, 0);
}

/** `first` is the number of the first of these landings. */
function search(builder: Builder, block: Block, number: Node, landings: readonly Block[], first: number): void {
  if (landings.length === 1) return block.link(landings[0]);
  const half = landings.length >> 1;
  const [low, high] = [builder.graph.createBlock(), builder.graph.createBlock()];
  block.link(low, builder.moveTo(block).compare(Op.setult, number, first + half));
  block.link(high);
  search(builder, low, number, landings.slice(0, half), first);
  search(builder, high, number, landings.slice(half), first + half);
}
