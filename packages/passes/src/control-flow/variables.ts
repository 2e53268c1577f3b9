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
interface Span {
  readonly value: Node;
  readonly from: number;
  to: number;
}

export class Variable {
  readonly members: Node[];
  /** The bits that are 0 in all its values. */
  knownZeros: number;
  private readonly spans = new Map<Block, Span[]>();

  constructor(member: Node, position: number) {
    this.members = [member];
    this.knownZeros = member.knownZeros;
    this.spans.set(member.block!, [{ value: member, from: position, to: position }]);
  }

  /** Undefined if no lane that leaves the block needs the variable. */
  valueLeaving(block: Block): Node | undefined {
    return this.spans.get(block)?.find(({ to }) => to === EXIT)?.value;
  }

  /** Keeps the first member alive up to a place, while it is the only one. */
  extendTo(user: Block, position: number): void {
    const pending = [user];
    for (let to = position; pending.length > 0; to = EXIT) {
      const block = pending.pop()!;
      const known = this.spans.get(block);
      if (known !== undefined) known[0].to = Math.max(known[0].to, to);
      else {
        this.spans.set(block, [{ value: this.members[0], from: ENTRY, to }]);
        for (const predecessor of block.predecessors) pending.push(predecessor);
      }
    }
  }

  /** Gives the variable a value at the end of a block, as a phi does. */
  assignAfter(block: Block, value: Node): void {
    this.add(block, [{ value, from: DEPARTURE, to: EXIT }]);
  }

  get size(): number {
    return this.spans.size;
  }

  clashesWith(other: Variable): boolean {
    for (const [block, spans] of other.spans) {
      const own = this.spans.get(block);
      if (own?.some((span) => spans.some((theirs) => clash(span, theirs)))) return true;
    }
    return false;
  }

  absorb(other: Variable): void {
    for (const [block, spans] of other.spans) this.add(block, spans);
    for (const member of other.members) this.members.push(member);
    this.knownZeros &= other.knownZeros;
  }

  private add(block: Block, spans: Span[]): void {
    this.spans.set(block, this.spans.get(block)?.concat(spans) ?? spans);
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
  const variables: Variables = new Array(graph.nodeCount).fill(undefined);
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
