import type { Builder } from '../dataflow/builder';
import { removeDeadCode } from '../dataflow/dead-code';
import type { FlowGraph } from '../dataflow/flow-graph';
import { captureEscapes } from './escapes';
import { edgesInto, funnel } from './funnel';
import { makeReducible } from './irreducible';
import { Layout } from './layout';
import { insertMaskOperations } from './masks';
import { numberExits } from './number-exits';
import { repairSsa, simplifyPhis } from './repair-ssa';
import { restoreVariables } from './restore-variables';
import { structurize } from './structurize';
import { mergeBlocks } from './tidy';
import { mergeTruthValues } from './truth-values';
import { findDivergence } from './uniformity';
import { extractVariables } from './variables';

/** Makes every cycle a loop with a preheader and a latch, and finds what diverges. All blocks must be reachable. */
export function analyzeControlFlow(builder: Builder): Layout {
  const { graph } = builder;
  if (makeReducible(builder)) repairSsa(new Layout(graph));
  const layout = isolateLoops(builder);
  simplifyPhis(layout);
  removeDeadCode(graph);
  findDivergence(layout);
  return layout;
}

/**
 * Takes analyzed control flow to what a wave can run. Afterwards the blocks are in layout order, every node knows
 * whether it is divergent and how often it is used, and branches are nodes.
 */
export function structureControlFlow(builder: Builder, analyzed: Layout): void {
  const { graph } = builder;
  let layout = analyzed;
  while (numberExits(builder, layout)) layout = analyzeAgain(graph);
  // A join that the structurizer adds can make a value divergent, and so a branch that was uniform.
  while (graph.blocks.some((block) => block.needsStructure)) {
    const sourceBlocks = graph.blocks.length;
    const variables = extractVariables(layout);
    structurize(builder, layout);
    if (variables) restoreVariables(graph, variables, sourceBlocks);
    layout = analyzeAgain(graph);
  }

  captureEscapes(layout);
  mergeTruthValues(layout);
  insertMaskOperations(layout);
  mergeBlocks(graph);
  removeDeadCode(graph);
}

/** For when edges have been led through new blocks. */
function analyzeAgain(graph: FlowGraph): Layout {
  const layout = new Layout(graph);
  repairSsa(layout);
  removeDeadCode(graph);
  findDivergence(layout);
  return layout;
}

/** Gives each loop an empty preheader and an empty latch, as the only two predecessors of its header. */
function isolateLoops(builder: Builder): Layout {
  const layout = new Layout(builder.graph);
  if (layout.loops.length === 0) return layout;
  for (const loop of layout.loops) {
    const edges = edgesInto(loop.header);
    const backEdges = edges.filter(({ from }) => loop.contains(from));
    funnel(
      builder,
      edges.filter(({ from }) => !loop.contains(from)),
    );
    funnel(builder, backEdges);
  }
  return new Layout(builder.graph);
}
