import { AccessFlag } from '@wavesmith/machine';
import { removeWhere } from '@wavesmith/support';
import type { FlowGraph } from './flow-graph';
import type { Node } from './node';
import { Property } from './operations';

/** Drops the nodes that no effect and no branch depends on, and counts the uses of the rest. */
export function removeDeadCode(graph: FlowGraph): void {
  const isLive = new Uint8Array(graph.nodeCount);
  const pending: Node[] = [];
  const keep = (node: Node): void => {
    isLive[node.id] = 1;
    node.useCount = 0;
    pending.push(node);
  };
  const use = (node: Node): void => {
    if (!isLive[node.id]) keep(node);
    node.useCount++;
  };

  for (const block of graph.blocks) {
    for (const node of block.nodes) if (hasSideEffects(graph, node) && !isLive[node.id]) keep(node);
    for (const condition of block.conditions) if (condition !== undefined) use(condition);
  }
  while (pending.length > 0) for (const input of pending.pop()!.inputs) use(input);

  const isDead = (node: Node): boolean => !isLive[node.id];
  for (const { phis, nodes } of graph.blocks) {
    removeWhere(phis, isDead);
    removeWhere(nodes, isDead);
  }
}

export function hasSideEffects(graph: FlowGraph, node: Node): boolean {
  const properties = graph.operations.properties(node.op);
  if (properties & Property.HasSideEffects) return true;
  if (!(properties & Property.ReadsMemory) || node.access === undefined) return false;
  return (node.access.flags & AccessFlag.Volatile) !== 0 || node.access.ordering !== undefined;
}
