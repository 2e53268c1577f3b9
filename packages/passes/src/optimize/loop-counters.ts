import type { Layout, Loop } from '../control-flow/layout';
import type { Block } from '../dataflow/block';
import type { Builder } from '../dataflow/builder';
import { Op } from '../dataflow/operations';

/**
 * Has a uniform exit test look at its counter's next value, since a test of the old one keeps both alive, which costs a
 * copy and a second branch in each iteration. Use counts must be up to date.
 *
 *     next = i + 1;  if (i == n) break      =>      next = i + 1;  if (next == n + 1) break
 */
export function testNextCounts(builder: Builder, layout: Layout): void {
  for (const loop of layout.loops) {
    for (const block of layout.graph.blocks[loop.end].predecessors) retarget(builder, layout, loop, block);
  }
}

function retarget(builder: Builder, layout: Layout, loop: Loop, block: Block): void {
  const { header, preheader } = loop;
  const index = block.conditions.findIndex((condition) => condition !== undefined);
  const test = index < 0 ? undefined : block.conditions[index]!;
  if ((test?.op !== Op.seteq && test?.op !== Op.setne) || test.isDivergent || test.useCount !== 1) return;
  const [counter, limit] = test.inputs[0].block === header ? test.inputs : test.inputs.toReversed();
  if (counter.op !== Op.phi || counter.block !== header || (limit.block && loop.contains(limit.block))) return;
  const next = counter.inputs[1 - header.predecessors.indexOf(preheader)];
  const isStep = next.op === Op.add && next.inputs[0] === counter && next.inputs[1].isConstant;
  if (!isStep || !layout.dominates(next.block!, block)) return;
  builder.restartAt(preheader);
  const nextLimit = builder.binary(Op.add, limit, next.inputs[1]);
  block.conditions[index] = builder.moveTo(block).compare(test.op, next, nextLimit);
}
