import type { Block } from '../dataflow/block';
import type { Builder } from '../dataflow/builder';
import type { Node } from '../dataflow/node';
import { Op } from '../dataflow/operations';
import type { Parts } from './context';
import type { Integers } from './integers';

export interface Case {
  readonly value: bigint;
  readonly target: Block;
}

/** With more cases than this, halving them first takes fewer comparisons than trying each. */
const LONGEST_CHAIN = 6;

/** Ends the builder's block with a two-way branch, or with a plain one where both ways agree. */
export function branch(builder: Builder, condition: Node, whenTrue: Block, whenFalse: Block): void {
  if (whenTrue !== whenFalse) builder.block.link(whenTrue, condition);
  builder.block.link(whenFalse);
}

/** Branches by a search among the cases. With no default, the value has to be one of them. */
export function lowerSwitch(
  integers: Integers,
  value: Parts,
  cases: readonly Case[],
  otherwise: Block | undefined,
): void {
  const sorted = cases.toSorted((first, second) => (first.value < second.value ? -1 : 1));
  search(integers, value, sorted, otherwise);
}

function search(integers: Integers, value: Parts, cases: readonly Case[], otherwise: Block | undefined): void {
  const { builder } = integers;
  if (cases.length <= LONGEST_CHAIN)
    return tryEach(integers, value, cases, otherwise ?? cases[cases.length - 1].target);
  const middle = cases.length >> 1;
  const [low, high] = [builder.graph.createBlock(), builder.graph.createBlock()];
  branch(builder, integers.compare('ult', value, cases[middle].value), low, high);
  builder.moveTo(low);
  search(integers, value, cases.slice(0, middle), otherwise);
  builder.moveTo(high);
  search(integers, value, cases.slice(middle), otherwise);
}

function tryEach(integers: Integers, value: Parts, cases: readonly Case[], otherwise: Block): void {
  const { builder } = integers;
  const targets = [...new Set(cases.map(({ target }) => target))].filter((target) => target !== otherwise);
  if (targets.length === 0) builder.block.link(otherwise);
  targets.forEach((target, index) => {
    const condition = cases
      .filter((candidate) => candidate.target === target)
      .map((candidate) => integers.compare('eq', value, candidate.value))
      .reduce((some, other) => builder.binary(Op.or, some, other));
    const isLast = index === targets.length - 1;
    const next = isLast ? otherwise : builder.graph.createBlock();
    branch(builder, condition, target, next);
    if (!isLast) builder.moveTo(next);
  });
}
