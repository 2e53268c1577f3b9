import type { Builder } from '../dataflow/builder';
import { maximum } from '../dataflow/known-bits';
import type { Node } from '../dataflow/node';
import { Op } from '../dataflow/operations';
import type { OptimizationHooks } from './hooks';
import { rebuildBlock } from './rebuild';
import { joinPhis } from './wide-phis';

/** Expands `pick` and `replace`, which had to wait until it was known whether all lanes share the index. */
export function expandIndexing(builder: Builder, hooks: OptimizationHooks): void {
  const isIndexing = ({ op }: Node): boolean => op === Op.pick || op === Op.replace;
  const runs: Node[] = [];
  for (const block of builder.graph.blocks) {
    if (!block.nodes.some(isIndexing)) continue;
    rebuildBlock(builder, block, (node) => {
      if (isIndexing(node)) node.replacement = expand(builder, node, hooks, runs);
      return isIndexing(node);
    });
  }
  builder.graph.applyReplacements();
  if (runs.length === 0) return;
  joinPhis(builder, runs);
  builder.graph.applyReplacements();
}

function expand(
  builder: Builder,
  { inputs: [list, index, replacement], isDivergent }: Node,
  hooks: OptimizationHooks,
  runs: Node[],
): Node {
  const words = builder.words(list);
  if (isDivergent && !index.isDivergent) {
    const length = hooks.runLength(words.length);
    const run = builder.concat(Array.from({ length }, (_, at) => words[at] ?? builder.graph.undef(32)));
    runs.push(run);
    // An index out of range makes the result poison, but may not reach other registers.
    const safe = maximum(index) < length ? index : builder.binary(Op.umin, index, length - 1);
    const result = hooks.indexUniformly(builder, run, safe, replacement);
    return replacement ? builder.build(Op.slice, list.width, [result, builder.graph.word(0)]) : result;
  }
  if (replacement === undefined) return pickBySelects(builder, words, index);
  return builder.concat(
    words.map((word, at) => builder.select(builder.compare(Op.seteq, index, at), replacement, word)),
  );
}

/** Each bit of the index halves the candidates, so there is one comparison for each bit rather than for each word. */
export function pickBySelects(builder: Builder, values: readonly Node[], index: Node): Node {
  let candidates = values;
  for (let bit = 1; candidates.length > 1; bit *= 2) {
    const isSet = builder.compare(Op.setne, builder.binary(Op.and, index, bit), 0);
    candidates = candidates.flatMap((even, at, all) =>
      at % 2 ? [] : builder.select(isSet, all[at + 1] ?? even, even),
    );
  }
  return candidates[0];
}
