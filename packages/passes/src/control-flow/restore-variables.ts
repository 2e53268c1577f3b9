import type { Block } from '../dataflow/block';
import type { FlowGraph } from '../dataflow/flow-graph';
import { type Node, NodeFlag } from '../dataflow/node';
import { Op } from '../dataflow/operations';
import type { Variable, Variables } from './variables';

/**
 * Gives each variable a phi at every join that it lives through, with `undef` where no lane brings a value. No two of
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
  restorer.completePhis();
}

class Restorer {
  private readonly onEntry = new Map<Variable, Map<Block, Node>>();
  private readonly incomplete: { phi: Node; variable: Variable }[] = [];

  constructor(
    private readonly graph: FlowGraph,
    private readonly variables: Variables,
    private readonly sourceBlocks: number,
  ) {}

  seenIn(block: Block, value: Node): Node {
    const variable = this.variables[value.id];
    return variable === undefined || isMadeIn(block, value) ? value : this.entering(block, variable);
  }

  completePhis(): void {
    for (const { phi, variable } of this.incomplete) {
      phi.inputs = phi.block!.predecessors.map(
        (block) => this.assignedIn(block, variable) ?? this.entering(block, variable),
      );
    }
  }

  /** What a block leaves in a variable, unless it passes on what came in. */
  private assignedIn(block: Block, variable: Variable): Node | undefined {
    if (block.index >= this.sourceBlocks) return undefined;
    const value = variable.valueLeaving(block);
    if (value === undefined) return this.graph.undef(variable.members[0].width);
    return this.variables[value.id] === variable && !isMadeIn(block, value) ? undefined : this.seenIn(block, value);
  }

  private entering(start: Block, variable: Variable): Node {
    let known = this.onEntry.get(variable);
    if (known === undefined) this.onEntry.set(variable, (known = new Map()));
    const passed: Block[] = [];
    let value = known.get(start);
    for (let block = start; value === undefined; block = block.predecessors[0]) {
      passed.push(block);
      const { predecessors } = block;
      if (predecessors.length !== 1) value = this.startPhi(block, variable);
      else value = this.assignedIn(predecessors[0], variable) ?? known.get(predecessors[0]);
    }
    for (const block of passed) known.set(block, value);
    return value;
  }

  private startPhi(block: Block, variable: Variable): Node {
    const phi = this.graph.append(block, Op.phi, variable.members[0].width, []);
    phi.flags = NodeFlag.Variable;
    phi.isDivergent = true;
    phi.knownZeros = variable.knownZeros;
    this.incomplete.push({ phi, variable });
    return phi;
  }
}

function isMadeIn(block: Block, value: Node): boolean {
  return value.block === block && value.op !== Op.phi;
}
