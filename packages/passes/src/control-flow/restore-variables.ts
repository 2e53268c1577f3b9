import type { Block } from '../dataflow/block';
import type { FlowGraph } from '../dataflow/flow-graph';
import { type Node, NodeFlag } from '../dataflow/node';
import { Op } from '../dataflow/operations';
import type { Variable, Variables } from './variables';

/**
 * Gives each variable a phi at every join where its values differ, with `undef` where no lane brings a value. No two of
 * its values are then alive at once, so the coalescer can give them all one register.
 *
 *     loop: x = phi(a, y)                   loop: x = phi(a, z)
 *           if (c) break           =>             if (!c) y = x + 1
 *           y = x + 1                             z = phi(x, y)
 *     exit: use x                           exit: use z
 *
 * The blocks that the structurizer has added must still come after the `sourceBlocks` others.
 */
export function restoreVariables(graph: FlowGraph, variables: Variables, sourceBlocks: number): void {
  const restorer = new Restorer(graph, variables, sourceBlocks);
  for (const block of graph.blocks) {
    for (const { inputs } of block.nodes)
      for (let index = 0; index < inputs.length; index++) inputs[index] = restorer.seenIn(block, inputs[index]);
  }
}

/** What a variable holds as a block starts. */
class Arrival {
  value: Node | undefined = undefined;
  /** What each predecessor brings, from the first time that it is looked at until it is finished. */
  sources: (Node | Arrival)[] | undefined = undefined;
  isStarted = false;

  constructor(
    readonly variable: Variable,
    readonly block: Block,
  ) {}
}

class Restorer {
  /** By variable and block index. */
  private readonly arrivals = new Map<Variable, Map<number, Arrival>>();
  private readonly pending: Arrival[] = [];

  constructor(
    private readonly graph: FlowGraph,
    private readonly variables: Variables,
    private readonly sourceBlocks: number,
  ) {}

  seenIn(block: Block, value: Node): Node {
    if (isMadeIn(block, value)) return value;
    const source = this.sourceOf(block, value);
    return source instanceof Arrival ? (source.value ?? this.resolve(source)) : source;
  }

  private sourceOf(block: Block, value: Node): Node | Arrival {
    const variable = value.isDivergent ? this.variables[value.id] : undefined;
    return variable === undefined || isMadeIn(block, value) ? value : this.arrivalIn(block, variable);
  }

  private leaving(block: Block, variable: Variable): Node | Arrival {
    if (block.index >= this.sourceBlocks) return this.arrivalIn(block, variable);
    const value = variable.valueLeaving(block);
    return value === undefined ? this.graph.undef(variable.members[0].width) : this.sourceOf(block, value);
  }

  private arrivalIn(block: Block, variable: Variable): Arrival {
    let known = this.arrivals.get(variable);
    if (known === undefined) this.arrivals.set(variable, (known = new Map()));
    let arrival = known.get(block.index);
    if (arrival === undefined) known.set(block.index, (arrival = new Arrival(variable, block)));
    return arrival;
  }

  /** A search up the graph, which finishes a block after its predecessors unless they lead back to it. */
  private resolve(start: Arrival): Node {
    const { pending } = this;
    for (pending.push(start); pending.length > 0;) {
      const arrival = pending[pending.length - 1];
      if (arrival.isStarted) this.finish(pending.pop()!);
      else this.start(arrival);
    }
    return start.value!;
  }

  private start(arrival: Arrival): void {
    const { block, variable } = arrival;
    arrival.isStarted = true;
    arrival.sources = block.predecessors.map((predecessor) => this.leaving(predecessor, variable));
    for (const source of arrival.sources) if (source instanceof Arrival && !source.isStarted) this.pending.push(source);
  }

  private finish(arrival: Arrival): void {
    const inputs = arrival.sources?.map((source) => (source instanceof Arrival ? this.valueOf(source) : source));
    if (inputs === undefined) return;
    arrival.sources = undefined;
    if (arrival.value === undefined && inputs.every((input) => input === inputs[0])) arrival.value = inputs[0];
    else this.valueOf(arrival).inputs = inputs;
  }

  /** One that has no value yet gets a phi. */
  private valueOf(arrival: Arrival): Node {
    if (arrival.value !== undefined) return arrival.value;
    const { members, knownZeros } = arrival.variable;
    const phi = this.graph.append(arrival.block, Op.phi, members[0].width, []);
    phi.flags = NodeFlag.Variable;
    phi.isDivergent = true;
    phi.knownZeros = knownZeros;
    return (arrival.value = phi);
  }
}

function isMadeIn(block: Block, value: Node): boolean {
  return value.block === block && value.op !== Op.phi;
}
