// Control flow that one IR instruction expands to.
import type { Builder } from '../dataflow/builder';
import type { Node } from '../dataflow/node';
import { Op } from '../dataflow/operations';

/** Runs `step` on a state until it says that it is done, at least once, and gives the last state. */
export function repeat(
  builder: Builder,
  initial: Node[],
  step: (state: Node[]) => { next: Node[]; isDone: Node },
): Node[] {
  const { graph } = builder;
  const header = graph.createBlock();
  builder.block.link(header);
  const phis = initial.map((value) => graph.append(header, Op.phi, value.width, [value]));
  builder.moveTo(header);
  const { next, isDone } = step(phis);
  const exit = graph.createBlock();
  builder.block.link(exit, isDone);
  builder.block.link(header);
  phis.forEach((phi, index) => phi.inputs.push(next[index]));
  builder.moveTo(exit);
  return next;
}

/** Runs `body` only where a condition holds. */
export function when(builder: Builder, condition: Node, body: () => void): void {
  const { graph, block: choice } = builder;
  const [arm, join] = [graph.createBlock(), graph.createBlock()];
  choice.link(arm, condition);
  choice.link(join);
  builder.moveTo(arm);
  body();
  builder.block.link(join);
  builder.moveTo(join);
}
