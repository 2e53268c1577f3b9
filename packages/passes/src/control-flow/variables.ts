// A lane keeps its own word of a vector register, so two values can share one if no lane needs both at once. That is
// plain to see in the graph that the source gave, and hidden once the structurizer has added paths that no lane takes.
// So divergent phis and their inputs are gathered into variables before, and `restoreVariables` rebuilds SSA after.
import type { Block } from '../dataflow/block';
import type { Node } from '../dataflow/node';
import { Op } from '../dataflow/operations';
import type { Layout, Loop } from './layout';

/** Places in a block, around the positions of its nodes. A phi reads its input at `DEPARTURE`. */
const [ENTRY, DEPARTURE, EXIT] = [-1, 2 ** 30 - 2, 2 ** 30 - 1];

/** A stretch of one block in which a variable holds a value. */
class Span {
  constructor(
    readonly value: Node,
    readonly from: number,
    public to: number,
    /** The variable's next span in that block. */
    public next: Span | undefined,
  ) {}
}

export class Variable {
  readonly members: Node[];
  /** The bits that are 0 in all its values. */
  knownZeros: number;
  /** By block index. */
  private readonly spans = new Map<number, Span>();

  constructor(member: Node, position: number) {
    this.members = [member];
    this.knownZeros = member.knownZeros;
    this.spans.set(member.block!.index, new Span(member, position, position, undefined));
  }

  /** Undefined if no lane that leaves the block needs the variable. */
  valueLeaving({ index }: Block): Node | undefined {
    let span = this.spans.get(index);
    while (span !== undefined && span.to !== EXIT) span = span.next;
    return span?.value;
  }

  /** Keeps the first member alive up to a place, while it is the only one. */
  extendTo(user: Block, position: number): void {
    if (!this.enter(user, position)) return;
    const entered = [user];
    for (const { predecessors } of entered)
      for (const block of predecessors) if (this.enter(block, EXIT)) entered.push(block);
  }

  /** Gives whether it was not in the block before. */
  private enter({ index }: Block, to: number): boolean {
    const known = this.spans.get(index);
    if (known === undefined) this.spans.set(index, new Span(this.members[0], ENTRY, to, undefined));
    else known.to = Math.max(known.to, to);
    return known === undefined;
  }

  /** Gives the variable a value at the end of a block, as a phi does. */
  assignAfter({ index }: Block, value: Node): void {
    this.add(index, new Span(value, DEPARTURE, EXIT, undefined));
  }

  get size(): number {
    return this.spans.size;
  }

  clashesWith(other: Variable): boolean {
    for (const index of other.spans.keys()) {
      for (let own = this.spans.get(index); own !== undefined; own = own.next) {
        for (let theirs = other.spans.get(index); theirs; theirs = theirs.next) if (clash(own, theirs)) return true;
      }
    }
    return false;
  }

  absorb(other: Variable): void {
    other.spans.forEach((spans, index) => this.add(index, spans));
    for (const member of other.members) this.members.push(member);
    this.knownZeros &= other.knownZeros;
  }

  private add(index: number, spans: Span): void {
    let last = this.spans.get(index);
    while (last?.next !== undefined) last = last.next;
    if (last === undefined) this.spans.set(index, spans);
    else last.next = spans;
  }
}

function clash(first: Span, second: Span): boolean {
  return first.value !== second.value && first.from < second.to && second.from < first.to;
}

/** By node id. */
export type Variables = (Variable | undefined)[];

/** Takes the divergent phis, truth values aside, out of the graph. Gives nothing if there are none. */
export function extractVariables(layout: Layout): Variables | undefined {
  const { blocks } = layout.graph;
  const phis: Node[] = [];
  for (const block of blocks) for (const phi of block.phis) if (isPerLane(phi)) phis.push(phi);
  if (phis.length === 0) return undefined;

  const variables = findLifetimes(layout, phis);
  for (const phi of phis) {
    phi.inputs.forEach((input, index) => {
      if (input.op !== Op.undef) variables[phi.id]!.assignAfter(phi.block!.predecessors[index], input);
    });
  }
  for (const phi of innermostFirst(phis, layout)) for (const input of phi.inputs) unite(variables, phi, input);
  for (const block of blocks) block.phis = block.phis.filter((phi) => !isPerLane(phi));
  return variables;
}

function isPerLane({ isDivergent, width }: Node): boolean {
  return isDivergent && width > 1;
}

/** One variable for each phi and each divergent input. */
function findLifetimes({ graph }: Layout, phis: readonly Node[]): Variables {
  const variables: Variables = new Array(graph.nodeCount);
  const isInput = new Uint8Array(graph.nodeCount);
  for (const phi of phis) {
    variables[phi.id] = new Variable(phi, ENTRY);
    for (const input of phi.inputs) isInput[input.id] = Number(input.isDivergent);
  }
  for (const block of graph.blocks) {
    block.nodes.forEach((node, position) => {
      for (const input of node.inputs) variables[input.id]?.extendTo(block, position);
      if (isInput[node.id]) variables[node.id] = new Variable(node, position);
    });
  }
  for (const { inputs, block } of phis)
    inputs.forEach((input, index) => variables[input.id]?.extendTo(block!.predecessors[index], DEPARTURE));
  return variables;
}

/** Where not all copies can go, those in loops should. */
function innermostFirst(phis: readonly Node[], { loops, loopOf }: Layout): readonly Node[] {
  const depths = new Map<Loop | undefined, number>([[undefined, 0]]);
  for (const loop of loops) depths.set(loop, depths.get(loop.outer)! + 1);
  const depthOf = (phi: Node): number => depths.get(loopOf[phi.block!.index])!;
  return loops.length === 0 ? phis : phis.toSorted((first, second) => depthOf(second) - depthOf(first));
}

function unite(variables: Variables, phi: Node, input: Node): void {
  const [first, second] = [variables[phi.id]!, variables[input.id]];
  if (second === undefined || first === second) return;
  const [large, small] = first.size >= second.size ? [first, second] : [second, first];
  if (large.clashesWith(small)) return;
  large.absorb(small);
  for (const { id } of small.members) variables[id] = large;
}
