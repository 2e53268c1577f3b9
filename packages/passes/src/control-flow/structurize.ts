import { flatMap } from '@wavesmith/support';
import { type Block, Branch } from '../dataflow/block';
import type { Builder } from '../dataflow/builder';
import { conditionOf, type Edge, edgesInto, edgesOutOf, funnel } from './funnel';
import type { Layout, Loop } from './layout';

/**
 * Reshapes what diverges into the three forms that mask operations can run (see `Branch`), and leaves uniform branches
 * alone. No code is duplicated.
 *
 * A divergent loop gets one block that all exits and the way back pass through. Then each divergent choice, outermost
 * first, picks a successor that only it reaches; all that this successor dominates is its arm, and every way out of the
 * arm is led, with the choice's other edges, to one join. What is left to choose there is the next choice.
 *
 *     A ─► B ─► X          A ─► B ─┐          if (a) { B;  toX = b }
 *     └─► Y ◄┘      =>     └──► join ─► X     if (toX) X  else Y
 *                                 └───► Y
 *
 * Each loop must have a preheader and a latch of its own, and the graph one block that returns.
 */
export function structurize(builder: Builder, layout: Layout): void {
  const structurizer = new Structurizer(builder, layout);
  structurizer.closeLoops();
  structurizer.closeChoices();
}

class Structurizer {
  /** By block index: a place in a topological order, valid among blocks at one level of nesting. */
  private readonly rank: number[];
  private readonly latches: Set<Block>;
  /** By block index, during one search for exits: how many of the edges into it have been taken. */
  private readonly arrivals: number[] = [];

  constructor(
    private readonly builder: Builder,
    private readonly layout: Layout,
  ) {
    const { blocks } = layout.graph;
    this.rank = blocks.map((block) => block.index);
    this.latches = new Set(layout.loops.map((loop) => blocks[loop.end]));
  }

  closeLoops(): void {
    const { graph, loops } = this.layout;
    const bodies = new Map(loops.map((loop) => [loop, graph.blocks.slice(loop.header.index, loop.end + 1)]));
    for (const loop of loops.toReversed()) {
      if (!loop.isDivergent) continue;
      const added = this.closeLoop(loop, bodies.get(loop)!);
      for (let outer = loop.outer; outer; outer = outer.outer) bodies.get(outer)!.push(...added);
    }
  }

  /** Visits the blocks in topological order, even as edges change. */
  closeChoices(): void {
    const isVisited = new Set<Block>();
    const pending = [this.layout.graph.blocks[0]];
    while (pending.length > 0) {
      const block = pending.pop()!;
      const isReady = block.predecessors.every((from) => isVisited.has(from) || this.latches.has(from));
      if (!isReady || isVisited.has(block)) continue;
      isVisited.add(block);
      if (block.needsStructure) this.closeChoice(block);
      pending.push(...block.successors);
    }
  }

  /** Returns the blocks that it adds. */
  private closeLoop(loop: Loop, body: readonly Block[]): Block[] {
    const members = new Set(body);
    const exits = flatMap(body, edgesOutOf).filter(({ to }) => !members.has(to));
    const latch = this.layout.graph.blocks[loop.end];
    if (exits.length === 0 || latch.predecessors[0].branch === Branch.Loop) return [];
    const exit = this.funnel(exits, loop.end + 0.5);
    const end = this.funnel([...edgesInto(exit), ...edgesInto(latch)], loop.end);
    end.branch = Branch.Loop;
    return [exit, end];
  }

  private closeChoice(choice: Block): void {
    const targets = choice.successors.toSorted((first, second) => this.rank[first.index] - this.rank[second.index]);
    const owned = targets.filter((target) => target.predecessors.length === 1);
    if (owned.length === 0) {
      // Other paths enter the first target too, so choose again where they meet.
      const others = edgesInto(targets[0]).filter(({ from }) => from !== choice);
      this.funnel([...edgesOutOf(choice), ...others], this.rank[targets[0].index]);
      return;
    }
    const join = this.closeArm(choice, owned[0], Branch.If);
    const hasElse = targets.length === 2 && owned.length === 2;
    if (hasElse && join.successors.length > 1) this.closeArm(join, owned[1], Branch.Else);
  }

  /** Makes a choice run one arm and go on at a join, which it returns. */
  private closeArm(choice: Block, arm: Block, branch: Branch): Block {
    const condition = branch === Branch.If ? conditionOf(this.builder, choice, arm) : undefined;
    const exits = this.exitsOf(arm);
    const isSingleExit = exits.length === 1 && exits[0].from.successors.length === 1;
    const armExits = isSingleExit || exits.length === 0 ? exits : edgesOutOf(this.funnel(exits, Infinity));
    const bypasses = edgesOutOf(choice).filter(({ to }) => to !== arm);
    const join = this.funnel([...bypasses, ...armExits], this.rank[choice.index]);
    choice.successors = [arm, join];
    choice.conditions = [condition, undefined];
    choice.branch = branch;
    return join;
  }

  /** The edges that leave the blocks which a block dominates. */
  private exitsOf(start: Block): Edge[] {
    const { arrivals } = this;
    while (arrivals.length < this.layout.graph.blocks.length) arrivals.push(0);
    const members = [start];
    const isMember = (block: Block): boolean =>
      block === start || arrivals[block.index] >= (this.isHeader(block) ? 1 : block.predecessors.length);
    for (const block of members) {
      for (const successor of block.successors) {
        if (this.isHeader(successor) && this.latches.has(block)) continue;
        arrivals[successor.index]++;
        if (isMember(successor)) members.push(successor);
      }
    }
    const exits: Edge[] = [];
    for (const from of members) for (const to of from.successors) if (!isMember(to)) exits.push({ from, to });
    for (const { successors } of members) for (const { index } of successors) arrivals[index] = 0;
    return exits;
  }

  private isHeader(block: Block): boolean {
    const { loopOf } = this.layout;
    return block.index < loopOf.length && loopOf[block.index]?.header === block;
  }

  private funnel(edges: readonly Edge[], rank: number): Block {
    const block = funnel(this.builder, edges);
    block.isDivergent = true;
    this.rank[block.index] = rank;
    return block;
  }
}
