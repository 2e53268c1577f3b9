import { type Builder, wholeOf } from '../dataflow/builder';
import type { Node } from '../dataflow/node';
import { Op } from '../dataflow/operations';

/**
 * Makes one phi of the phis that are the words of a run of registers, so that the run stays in place from block to block
 * rather than being gathered anew for each use. Follows the runs back through the phis that feed them.
 */
export function joinPhis(builder: Builder, runs: readonly Node[]): void {
  const { graph } = builder;
  const pending = runs.slice();
  for (const run of pending) {
    const phis = run.op === Op.concat ? run.inputs.filter(({ op }) => op !== Op.undef).map((word) => word.current) : [];
    const block = phis[0]?.block;
    const areAlike = phis.every((phi, index) => phi === run.inputs[index] && phi.op === Op.phi && phi.block === block);
    if (block === undefined || !areAlike || new Set(phis).size < phis.length) continue;

    const wide = graph.append(block, Op.phi, run.width, []);
    wide.isDivergent = phis.some((phi) => phi.isDivergent);
    const { nodes } = block;
    block.nodes = [];
    builder.restartAt(block);
    phis.forEach((phi, index) => (phi.replacement = builder.word(wide, index)));
    block.nodes = [...block.nodes, ...nodes];
    wide.inputs = block.predecessors.map((predecessor, position) => {
      builder.restartAt(predecessor);
      return builder.concat(run.inputs.map((word) => (word.op === Op.undef ? word : word.inputs[position].current)));
    });
    pending.push(...wide.inputs);
  }
  for (const run of pending) {
    if (run.op === Op.concat)
      run.replacement = wholeOf(
        run.inputs.map((word) => word.current),
        run.width,
      );
  }
}
