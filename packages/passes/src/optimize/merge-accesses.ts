import type { MemoryAccess } from '@wavesmith/machine';
import { flatMap } from '@wavesmith/support';
import type { Builder } from '../dataflow/builder';
import { trailingZeros } from '../dataflow/known-bits';
import type { Node } from '../dataflow/node';
import { Op } from '../dataflow/operations';
import { extractBits, packFields } from '../lowering/parts';
import { type AccessRun, findAccessRuns, type RunMember } from './access-runs';
import type { OptimizationHooks } from './hooks';
import { rebuildBlock } from './rebuild';

const WIDEST_ACCESS = 64;

/** Members that become one instruction, in rising order of offset. With no access, they are a pair. */
interface Merge {
  readonly run: AccessRun;
  readonly members: readonly RunMember[];
  readonly access?: MemoryAccess;
}

/** Makes one access of several that lie side by side. Loads move up to the first of them, and stores down to the last. */
export function mergeAccesses(builder: Builder, hooks: OptimizationHooks): void {
  const { graph } = builder;
  for (const block of graph.blocks) {
    const merges = flatMap(findAccessRuns(graph, block, hooks), (run) => planMerges(run, hooks));
    if (merges.length === 0) continue;
    const mergeOf = new Map(flatMap(merges, (merge) => merge.members.map(({ node }) => [node, merge])));
    rebuildBlock(builder, block, (node) => {
      const merge = mergeOf.get(node);
      if (merge !== undefined && node === anchorOf(merge)) carryOut(builder, merge, hooks);
      return merge !== undefined;
    });
  }
}

function anchorOf({ run, members }: Merge): Node {
  return members.reduce((best, member) => (member.position > best.position === run.isStore ? member : best)).node;
}

function planMerges(run: AccessRun, hooks: OptimizationHooks): Merge[] {
  const sorted = run.members.toSorted((first, second) => first.offset - second.offset);
  const merges: Merge[] = [];
  const single: RunMember[] = [];
  for (let start = 0; start < sorted.length;) {
    const merge = widestMerge(run, sorted, start, hooks);
    if (merge) merges.push(merge);
    else single.push(sorted[start]);
    start += merge?.members.length ?? 1;
  }
  for (let index = 1; index < single.length; index++) {
    if (hooks.canPair(single[index - 1], single[index]))
      merges.push({ run, members: [single[index - 1], single[index++]] });
  }
  return merges;
}

function widestMerge(
  run: AccessRun,
  sorted: readonly RunMember[],
  start: number,
  hooks: OptimizationHooks,
): Merge | undefined {
  const first = sorted[start];
  const alignment = Math.max(first.node.access.alignment, knownAlignment(run.base, first.offset));
  let widest: Merge | undefined;
  let size = first.node.access.size;
  let used = size;
  for (let end = start + 1; end < sorted.length && size < WIDEST_ACCESS; end++) {
    const { node, offset } = sorted[end];
    const from = offset - first.offset;
    // A load may pass over a few bytes that nothing wants, since they lie between bytes that are there.
    if ((from > size && run.isStore) || (node.access.size >= 4 && from % 4 !== 0)) break;
    size = Math.max(size, from + node.access.size);
    used += node.access.size;
    const access = { ...run.access, size, alignment };
    if (4 * used >= 3 * size && hooks.canMerge(access, node))
      widest = { run, members: sorted.slice(start, end + 1), access };
  }
  return widest;
}

function knownAlignment(base: Node, offset: number): number {
  return base.width === 32 ? 2 ** Math.min(4, trailingZeros(base), offset === 0 ? 4 : Math.log2(offset & -offset)) : 1;
}

function carryOut(builder: Builder, { run, members, access }: Merge, hooks: OptimizationHooks): void {
  const base = run.base.current;
  const [first, second] = members;
  const address = (): Node => builder.binary(Op.add, base, builder.graph.constant(base.width, BigInt(first.offset)));
  if (run.isStore && access === undefined) hooks.pair(builder, base, first, second);
  else if (run.isStore) {
    const fields = flatMap(members, ({ node }) =>
      builder.words(node.inputs[0]).map((value) => ({ value, bits: Math.min(32, 8 * node.access.size) })),
    );
    builder.build(Op.store, 0, [builder.concat(packFields(builder, fields)), address()], access);
  } else {
    const loaded = access
      ? builder.load(Math.max(32, 8 * access.size), address(), access)
      : hooks.pair(builder, base, first, second);
    members.forEach(({ node, offset }, index) => {
      node.replacement = partOf(
        builder,
        loaded,
        access ? offset - first.offset : index * node.access.size,
        node.access.size,
      );
    });
  }
}

function partOf(builder: Builder, whole: Node, start: number, size: number): Node {
  if (size >= 4) return builder.build(Op.slice, 8 * size, [whole, builder.graph.word(start / 4)]);
  return builder.binary(Op.and, extractBits(builder, builder.words(whole), 8 * start, 8 * size), 2 ** (8 * size) - 1);
}
