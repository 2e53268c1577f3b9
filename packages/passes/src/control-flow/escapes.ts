import { type Block, Branch } from '../dataflow/block';
import type { Node } from '../dataflow/node';
import { Op } from '../dataflow/operations';
import type { Layout, Loop } from './layout';

/**
 * Lanes leave a divergent loop at different times, and each must take along the values of its own last iteration.
 * So every use after such a loop reads an `escape`, a per-lane copy made in the loop's last block. A truth value
 * shares one register among all lanes, so its lanes are merged into a mask that is carried round the loop instead.
 */
export function captureEscapes(layout: Layout): void {
  if (!layout.loops.some((loop) => loop.isDivergent)) return;
  const escapes = new Escapes(layout);
  for (const block of layout.graph.blocks) {
    for (const { inputs } of [...block.phis, ...block.nodes]) {
      inputs.forEach((input, index) => (inputs[index] = escapes.seenFrom(block, input)));
    }
    block.conditions = block.conditions.map((condition) => condition && escapes.seenFrom(block, condition));
  }
}

/** The block of a structured divergent loop that all lanes pass at the end of each iteration. */
export function lastBlockOf(loop: Loop, layout: Layout): Block | undefined {
  const last = layout.graph.blocks[loop.end].predecessors[0];
  return last.branch === Branch.Loop ? last : undefined;
}

/** A phi in the header of a loop; `close` gives it the value for the next iteration. */
export function carryRound(loop: Loop, layout: Layout, initial: Node): { phi: Node; close(next: Node): void } {
  const { header } = loop;
  const phi = layout.graph.append(header, Op.phi, initial.width, [initial, initial]);
  phi.isDivergent = true;
  const fromLatch = header.predecessors.findIndex((predecessor) => loop.contains(predecessor));
  return { phi, close: (next) => (phi.inputs[fromLatch] = next) };
}

class Escapes {
  /** A node escapes from its innermost divergent loop; its escape may escape from the next. */
  private readonly known = new Map<Node, Node>();
  private readonly made = new Set<Node>();

  constructor(private readonly layout: Layout) {}

  seenFrom(user: Block, value: Node): Node {
    if (value.block === undefined) return value;
    let seen = value;
    const home = this.layout.loopOf[value.block.index];
    for (let loop = this.made.has(value) ? home!.outer : home; loop && !loop.contains(user); loop = loop.outer) {
      if (!loop.isDivergent) continue;
      const escape = this.known.get(seen) ?? this.capture(loop, seen);
      this.known.set(seen, escape);
      seen = escape;
    }
    return seen;
  }

  private capture(loop: Loop, value: Node): Node {
    const { graph } = this.layout;
    const last = lastBlockOf(loop, this.layout)!;
    const carried = value.width === 1 ? carryRound(loop, this.layout, graph.undef(1)) : undefined;
    const escape = carried
      ? graph.append(last, Op.merge_lanes, 1, [carried.phi, value])
      : graph.append(last, Op.escape, value.width, [value]);
    carried?.close(escape);
    escape.isDivergent = true;
    this.made.add(escape);
    return escape;
  }
}
