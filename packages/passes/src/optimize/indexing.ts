import { tabulate } from '@wavesmith/support';
import type { Builder } from '../dataflow/builder';
import { maximum } from '../dataflow/known-bits';
import type { Node } from '../dataflow/node';
import { Op } from '../dataflow/operations';
import type { OptimizationHooks } from './hooks';
import { rebuildBlock } from './rebuild';
import { joinPhis } from './wide-phis';

/** For this many words, selects are as short as moving the index into place. */
const SHORTEST_RUN = 4;

/** Expands `pick` and `replace`, which had to wait until it was known whether all lanes share the index. */
export function expandIndexing(builder: Builder, hooks: OptimizationHooks): void {
  const isIndexing = ({ op }: Node): boolean => op === Op.pick || op === Op.replace;
  const runs: Node[] = [];
  const directWidths = new Set<number>();
  for (const block of builder.graph.blocks) {
    if (!block.nodes.some(isIndexing)) continue;
    const compared = new Set(block.nodes.filter(({ op }) => op === Op.replace).map(({ inputs }) => inputs[1]));
    rebuildBlock(builder, block, (node) => {
      if (!isIndexing(node)) return false;
      node.replacement = expand(builder, node, hooks, runs, compared);
      if (isDirect(node)) directWidths.add(runs[runs.length - 1].width);
      return true;
    });
  }
  if (runs.length === 0) return;
  builder.graph.applyReplacements();
  // A list that selects index may well be one that is indexed directly elsewhere.
  joinPhis(
    builder,
    runs.filter(({ width }) => directWidths.has(width)),
  );
  builder.graph.applyReplacements();
}

function isDirect({ inputs: [list, index] }: Node): boolean {
  return !index.isDivergent && list.width > 32 * SHORTEST_RUN;
}

/** `compared` has the indices that the block compares with every position anyway. */
function expand(
  builder: Builder,
  node: Node,
  hooks: OptimizationHooks,
  runs: Node[],
  compared: ReadonlySet<Node>,
): Node {
  const [list, index, replacement] = node.inputs;
  const words = builder.words(list);
  const length = hooks.runLength(words.length);
  const run = builder.concat(tabulate(length, (at) => words[at] ?? builder.graph.undef(32)));
  runs.push(run);
  if (isDirect(node)) {
    // An index out of range makes the result poison, but may not reach other registers.
    const safe = maximum(index) < length ? index : builder.binary(Op.umin, index, length - 1);
    const result = hooks.indexUniformly(builder, run, safe, replacement);
    return replacement ? builder.build(Op.slice, list.width, [result, builder.graph.word(0)]) : result;
  }
  const isAt = (position: number): Node => builder.compare(Op.seteq, index, position);
  if (replacement) return builder.concat(words.map((word, at) => builder.select(isAt(at), replacement, word)));
  if (!compared.has(index)) return pickBySelects(builder, words, index);
  return words.reduce((earlier, word, at) => builder.select(isAt(at), word, earlier));
}

/** Each bit of the index halves the candidates, so there is one comparison for each bit rather than for each word. */
export function pickBySelects(builder: Builder, values: readonly Node[], index: Node): Node {
  let candidates = values;
  for (let bit = 1; candidates.length > 1; bit *= 2) {
    const isSet =
      candidates.length === 2
        ? builder.compare(Op.setule, builder.graph.word(bit), index)
        : builder.compare(Op.setne, builder.binary(Op.and, index, bit), 0);
    candidates = candidates.flatMap((even, at, all) =>
      at % 2 ? [] : builder.select(isSet, all[at + 1] ?? even, even),
    );
  }
  return candidates[0];
}
