import type { Block } from '../dataflow/block';
import type { FlowGraph } from '../dataflow/flow-graph';
import type { Node } from '../dataflow/node';
import { Op } from '../dataflow/operations';
import type { Layout, Loop } from './layout';

/**
 * Lanes leave a divergent loop at different times, and each must take along the values of its own last iteration.
 * So every use after such a loop reads an `escape`, a per-lane copy made in the loop's last block.
 */
export function captureEscapes(layout: Layout): void {
  if (!layout.loops.some((loop) => loop.isDivergent)) return;
  const escapes = new Escapes(layout);
  for (const block of layout.graph.blocks) {
    for (const phi of block.phis) escapes.redirect(phi);
    for (const node of block.nodes) escapes.redirect(node);
    block.conditions = block.conditions.map((condition) => condition && escapes.seenFrom(block, condition));
  }
}

/** A new phi in the header of a loop. The caller gives it its value for the next iteration. */
export function carryRound({ header }: Loop, graph: FlowGraph, initial: Node): Node {
  const phi = graph.append(header, Op.phi, initial.width, [initial, initial]);
  phi.isDivergent = true;
  return phi;
}

class Escapes {
  /** A node escapes from its innermost divergent loop; its escape may escape from the next. */
  private readonly known = new Map<Node, Node>();
  private readonly made = new Set<Node>();

  constructor(private readonly layout: Layout) {}

  redirect({ inputs, block }: Node): void {
    for (let index = 0; index < inputs.length; index++) inputs[index] = this.seenFrom(block!, inputs[index]);
  }

  seenFrom(user: Block, value: Node): Node {
    if (value.block === undefined || value.block === user) return value;
    let seen = value;
    const home = this.layout.loopOf[value.block.index];
    if (home === undefined || home.contains(user)) return value;
    for (let loop = this.made.has(value) ? home.outer : home; loop && !loop.contains(user); loop = loop.outer) {
      if (!loop.isDivergent) continue;
      const escape = this.known.get(seen) ?? this.capture(loop, seen);
      this.known.set(seen, escape);
      seen = escape;
    }
    return seen;
  }

  private capture(loop: Loop, value: Node): Node {
    const { graph } = this.layout;
    const [last] = graph.blocks[loop.end].predecessors;
    const escape = graph.append(last, Op.escape, value.width, [value]);
    escape.isDivergent = true;
    this.made.add(escape);
    return escape;
  }
}
