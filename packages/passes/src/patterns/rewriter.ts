import { fail } from '@wavesmith/support';
import type { Builder } from '../dataflow/builder';
import type { FlowGraph } from '../dataflow/flow-graph';
import type { Node } from '../dataflow/node';
import type { Operation } from '../dataflow/operations';
import { Matcher, type PatternSet } from './pattern-set';
import type { Workbench } from './recipes';

/** Rewrites that lead to more rewrites, this many deep, are taken to go round in a circle. */
const DEEPEST_REWRITE = 200;

/** Applies the declared `Rewrite`s, which both simplify and expand what the target has no instruction for. */
export class Rewriter {
  private readonly matcher: Matcher;
  private depth = 0;

  constructor(
    graph: FlowGraph,
    private readonly rewrites: PatternSet,
  ) {
    this.matcher = new Matcher(graph, false);
  }

  /** What the best rewrite makes of a node that is not in a block yet, or undefined when none applies. */
  rewrite(node: Node, builder: Builder): Node | undefined {
    const rewrite = this.matcher.first(this.rewrites.for(node.op), node);
    if (rewrite === undefined) return undefined;
    if (this.depth >= DEEPEST_REWRITE) fail(`the rewrite at ${rewrite.source} does not come to an end`);
    this.depth++;
    try {
      return rewrite.result(new GraphBench(builder, this.matcher.slots.slice()));
    } finally {
      this.depth--;
    }
  }
}

class GraphBench implements Workbench {
  constructor(
    readonly builder: Builder,
    public slots: Node[],
  ) {}

  operation(op: Operation, width: number, inputs: Node[]): Node {
    return this.builder.build(op, width, inputs);
  }

  readonly instruction = refuse;
  readonly physicalRegister = refuse;
  readonly assign = refuse;
}

function refuse(): never {
  throw new Error('the generator lets no rewrite name an instruction or a register');
}
