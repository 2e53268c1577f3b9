// A truth value shares one register among all lanes. So where lanes come together, the bits of those that ran last have
// to be merged into those of the others: at the end of an arm, and in each iteration of a loop that it escapes from.
//
// Each truth phi starts from a base, which holds what the lanes that pass the arm by will see, and anything in the
// lanes that are off. When the phi is to be merged into an outer mask, that mask goes into its base instead:
//
//     if (a) { p = false;  if (b) p = c;  q = p }      =>      if (a) { q = false;  if (b) q = c }
import { type Block, Branch } from '../dataflow/block';
import type { FlowGraph } from '../dataflow/flow-graph';
import { type Node, NodeFlag } from '../dataflow/node';
import { isComparison, Op } from '../dataflow/operations';
import { carryRound } from './escapes';
import type { Layout, Loop } from './layout';

const DEEPEST_FORMULA = 4;

/** Replaces truth values' escapes, and the inputs that arms give to their phis, by `merge_lanes`. */
export function mergeTruthValues(layout: Layout): void {
  const merger = new Merger(layout);
  for (const block of layout.graph.blocks) merger.visit(block);
  merger.simplify();
}

class Merger {
  private readonly graph: FlowGraph;
  /** By block index: the start of the innermost arm or divergent loop, throughout which the same lanes run. */
  private readonly scopes: (Block | undefined)[];
  /** For a value whose bits in the lanes that are off come from a `merge_lanes` with no first input yet: that node. */
  private readonly bases = new Map<Node, Node>();
  private readonly merges: Node[] = [];

  constructor(private readonly layout: Layout) {
    this.graph = layout.graph;
    this.scopes = new Array(this.graph.blocks.length).fill(undefined);
  }

  visit(block: Block): void {
    const loop = this.layout.loopOf[block.index];
    this.passOnScope(block, loop);
    const past = block.predecessors.findIndex((from) => opensArm(from) && from.successors[1] === block);
    if (past >= 0 && block.predecessors.length === 2)
      for (const phi of block.phis) if (phi.width === 1 && phi.isDivergent) this.mergeArm(phi, past);
    if (block.branch !== Branch.Loop) return;
    for (const node of block.nodes.slice())
      if (node.op === Op.escape && node.width === 1) this.mergeIterations(node, loop!);
  }

  private passOnScope(block: Block, loop: Loop | undefined): void {
    const { scopes } = this;
    const scope = loop?.header === block && loop.isDivergent ? block : (scopes[block.index] ?? block);
    scopes[block.index] = scope;
    const [first] = block.successors;
    if (opensArm(block)) scopes[first.index] = first;
    if (block.branch === Branch.Loop) scopes[first.index] = scopes[loop!.preheader.index];
    else for (const { index } of block.successors) scopes[index] ??= scope;
  }

  private mergeArm(phi: Node, past: number): void {
    const { inputs } = phi;
    const { predecessors } = phi.block!;
    const base = this.merge(predecessors[past], this.graph.undef(1), inputs[past].current);
    inputs[past] = base;
    inputs[1 - past] = this.blend(predecessors[1 - past], base, inputs[1 - past].current);
    this.bases.set(phi, base);
  }

  /** A value that goes round the loop anyway needs no second mask. */
  private mergeIterations(escape: Node, loop: Loop): void {
    const value = escape.inputs[0].current;
    const fromOutside = loop.header.predecessors.indexOf(loop.preheader);
    const carrier =
      loop.header.phis.find((phi) => phi.isDivergent && phi.inputs[1 - fromOutside].current === value) ??
      carryRound(loop, this.graph, this.graph.undef(1));
    const base = this.merge(loop.preheader, this.graph.undef(1), carrier.inputs[fromOutside].current);
    carrier.inputs[fromOutside] = base;
    escape.replacement = carrier.inputs[1 - fromOutside] = this.blend(escape.block!, carrier, value);
    this.bases.set(escape.replacement, base);
  }

  /** What is `value` in the lanes that are on in a block, and `others` in the rest. */
  private blend(block: Block, others: Node, value: Node): Node {
    let base = this.takeBase(value, block);
    if (base === undefined) return this.merge(block, others, value);
    for (let earlier; (earlier = this.takeBase(base.inputs[1], block));) base = earlier;
    base.inputs[0] = others;
    return value;
  }

  private takeBase(value: Node, user: Block): Node | undefined {
    const base = this.bases.get(value);
    if (base === undefined || !this.haveSameLanes(base.block!, user)) return undefined;
    this.bases.delete(value);
    return base;
  }

  private merge(block: Block, others: Node, value: Node): Node {
    const merged = this.graph.append(block, Op.merge_lanes, 1, [others, value]);
    merged.isDivergent = true;
    this.merges.push(merged);
    return merged;
  }

  /** Outer merges go first, since inner ones look at them. */
  simplify(): void {
    if (this.merges.length === 0) return;
    for (const merge of this.merges.sort((first, second) => first.block!.index - second.block!.index)) {
      const [others, value] = merge.inputs.map((input) => input.current);
      if (value.op === Op.undef || value === valueIn(others)) merge.replacement = others;
      else if (others.op === Op.undef) merge.replacement = value;
      else if (this.isClearElsewhere(value, merge.block!)) merge.flags = NodeFlag.IsMasked;
    }
    this.graph.applyReplacements();
  }

  /** A vector comparison clears the bits of the lanes that are off, unless another user has it run in all lanes. */
  private isClearElsewhere(value: Node, user: Block, depth = 0): boolean {
    const { op, inputs, block } = value;
    if (!value.isDivergent || value.useCount !== 1 || depth > DEEPEST_FORMULA) return false;
    if (!this.haveSameLanes(block!, user)) return false;
    const isClear = (input: Node): boolean => this.isClearElsewhere(input.current, user, depth + 1);
    if (op === Op.and) return inputs.some(isClear);
    return op === Op.or || op === Op.xor ? inputs.every(isClear) : isComparison(op);
  }

  private haveSameLanes(first: Block, second: Block): boolean {
    return this.scopes[first.index] === this.scopes[second.index];
  }
}

function opensArm({ branch }: Block): boolean {
  return branch === Branch.If || branch === Branch.Else;
}

/** What a mask holds for the lanes that are on. */
function valueIn(mask: Node): Node {
  return mask.op === Op.merge_lanes ? valueIn(mask.inputs[1].current) : mask;
}
