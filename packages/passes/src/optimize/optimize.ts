import { Layout } from '../control-flow/layout';
import { simplifyPhis } from '../control-flow/repair-ssa';
import { findDivergence } from '../control-flow/uniformity';
import type { Builder } from '../dataflow/builder';
import { removeDeadCode } from '../dataflow/dead-code';
import { hoistInvariants } from './hoist';
import type { OptimizationHooks } from './hooks';
import { convertIfs } from './if-conversion';
import { expandIndexing } from './indexing';
import { testNextCounts } from './loop-counters';
import { mergeAccesses } from './merge-accesses';
import { foldSignExtensions } from './signed-loads';

/** The improvements that look beyond one node, or have to know what diverges. Gives the layout as it then is. */
export function optimize(builder: Builder, analyzed: Layout, hooks: OptimizationHooks): Layout {
  const { graph } = builder;
  expandIndexing(builder, hooks);
  mergeAccesses(builder, hooks);
  graph.applyReplacements();
  removeDeadCode(graph);
  foldSignExtensions(graph);
  testNextCounts(builder, analyzed);
  hoistInvariants(analyzed);
  if (!convertIfs(builder)) return analyzed;
  const layout = new Layout(graph);
  simplifyPhis(layout);
  findDivergence(layout);
  return layout;
}
