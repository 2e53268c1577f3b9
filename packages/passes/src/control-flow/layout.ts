import { DominatorTree, LoopForest } from '@wavesmith/support';
import type { Block } from '../dataflow/block';
import type { FlowGraph } from '../dataflow/flow-graph';

export class Loop {
  /** The index of its last block. */
  end: number;
  /** Whether lanes may leave it at different times; the uniformity analysis finds out. */
  isDivergent = false;

  constructor(
    readonly header: Block,
    readonly outer: Loop | undefined,
  ) {
    this.end = header.index;
  }

  /** Its header's one predecessor outside it, once it has been given one. */
  get preheader(): Block {
    return this.header.predecessors.find((predecessor) => !this.contains(predecessor))!;
  }

  contains(block: Block): boolean {
    return block.index >= this.header.index && block.index <= this.end;
  }
}

/**
 * Puts the blocks of a reducible graph in an order where only the edges to loop headers point backwards and each loop
 * is one run, so that "is before" and "is in this loop" compare indices. Where there is a choice, a block's first
 * successor follows it. Stale once an edge changes.
 */
export class Layout {
  /** Outer loops come before the loops in them. */
  readonly loops: Loop[] = [];
  /** The innermost loop around each block, by index. */
  readonly loopOf: (Loop | undefined)[] = [];
  private dominatorTree: DominatorTree | undefined;

  constructor(readonly graph: FlowGraph) {
    const { blocks } = graph;
    const edges = graph.edges();
    const dominators = new DominatorTree(edges);
    const forest = new LoopForest(edges, dominators);
    const order = orderBlocks(blocks, dominators, forest);
    const blockAt = (index: number): Block | undefined => (index < 0 ? undefined : blocks[index]);
    const headers = order.map((block) => blockAt(forest.headerOf[block.index]));
    const outerHeaders = order.map((block) => blockAt(forest.outerLoop[block.index]));
    graph.arrange(order);

    const loopHeadedBy = (header: Block | undefined): Loop | undefined => header && this.loopOf[header.index];
    order.forEach((block, index) => {
      const isHeader = headers[index] === block;
      const loop = isHeader ? new Loop(block, loopHeadedBy(outerHeaders[index])) : loopHeadedBy(headers[index]);
      this.loopOf.push(loop);
      if (loop) loop.end = index;
      if (isHeader) this.loops.push(loop!);
    });
    for (const { outer, end } of this.loops.toReversed()) if (outer) outer.end = Math.max(outer.end, end);
  }

  get dominators(): DominatorTree {
    return (this.dominatorTree ??= new DominatorTree(this.graph.edges()));
  }

  dominates(ancestor: Block, block: Block): boolean {
    return this.dominators.dominates(ancestor.index, block.index);
  }
}

/** A topological order that finishes each loop before it takes a block outside. */
function orderBlocks(blocks: readonly Block[], dominators: DominatorTree, forest: LoopForest): Block[] {
  const isForward = (from: Block, to: Block): boolean => !dominators.dominates(to.index, from.index);
  const waitingFor = blocks.map((block) =>
    block.predecessors.reduce((count, from) => count + Number(isForward(from, block)), 0),
  );
  // The blocks that are ready, by the depth of the loop that they are in, or for a header the loop around its own.
  const ready: Block[][] = [[blocks[0]]];
  const order: Block[] = [];
  while (ready.length > 0) {
    const block = ready[ready.length - 1].pop();
    if (block === undefined) {
      ready.pop();
      continue;
    }
    order.push(block);
    if (forest.headerOf[block.index] === block.index) ready.push([]);
    for (let at = block.successors.length - 1; at >= 0; at--) {
      const successor = block.successors[at];
      const { index } = successor;
      if (!isForward(block, successor) || --waitingFor[index] > 0) continue;
      ready[forest.depth[index] - (forest.headerOf[index] === index ? 1 : 0)].push(successor);
    }
  }
  return order;
}
