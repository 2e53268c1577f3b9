import { AccessFlag } from '@wavesmith/machine';
import type { FlowGraph } from './flow-graph';
import type { Node } from './node';
import { Property } from './operations';

/** Drops the nodes that no effect and no branch depends on, and counts the uses of the rest. */
export function removeDeadCode(graph: FlowGraph): void {
  const isLive = new Uint8Array(graph.nodeCount);
  const pending: Node[] = [];
  const keep = (node: Node): void => {
    if (isLive[node.id]) return;
    isLive[node.id] = 1;
    node.useCount = 0;
    pending.push(node);
  };
  const use = (node: Node | undefined): void => {
    if (node === undefined) return;
    keep(node);
    node.useCount++;
  };

  for (const block of graph.blocks) {
    for (const node of block.nodes) if (hasSideEffects(graph, node)) keep(node);
    block.conditions.forEach(use);
  }
  while (pending.length > 0) pending.pop()!.inputs.forEach(use);

  for (const block of graph.blocks) {
    block.phis = block.phis.filter((node) => isLive[node.id]);
    block.nodes = block.nodes.filter((node) => isLive[node.id]);
  }
}

export function hasSideEffects(graph: FlowGraph, node: Node): boolean {
  const properties = graph.operations.properties(node.op);
  if (properties & Property.HasSideEffects) return true;
  if (!(properties & Property.ReadsMemory) || node.access === undefined) return false;
  return (node.access.flags & AccessFlag.Volatile) !== 0 || node.access.ordering !== undefined;
}
