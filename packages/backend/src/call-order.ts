// A call to a function that only this module can see may rely on what that function's code really does, once it has
// been compiled. That fixes an order among functions, and which of them must be compiled by the same thread.
import type { IrFunction, IrModule } from '@wavesmith/ir';
import { type Graph, reverse, reversePostOrder } from '@wavesmith/support';

export interface CallOrder {
  /** Each before those that name it, except along a cycle, and otherwise as given. */
  readonly functions: readonly IrFunction[];
  /** Positions in `functions`, rising. The code of a function depends on no function outside its group. */
  readonly groups: readonly (readonly number[])[];
}

export function orderCalls(module: IrModule, sources: readonly IrFunction[]): CallOrder {
  const indices = new Map<unknown, number>(sources.map((source, index) => [source, index]));
  const callees = sources.map((source) =>
    sources.length === 1 ? [] : module.globalsUsedBy(source).flatMap((global) => indices.get(global) ?? []),
  );
  const order = postOrder(callees);
  const groupOf = connectedGroups(callees.map((named) => named.filter((index) => isInternal(sources[index]))));
  const groups = new Map<number, number[]>();
  order.forEach((index, position) => {
    if (!groups.get(groupOf[index])?.push(position)) groups.set(groupOf[index], [position]);
  });
  return { functions: order.map((index) => sources[index]), groups: [...groups.values()] };
}

function isInternal({ linkage }: IrFunction): boolean {
  return linkage === 'internal' || linkage === 'private';
}

function postOrder(graph: Graph): number[] {
  // The search takes a node's last edge first.
  const roots = [...graph.keys()].reverse();
  return reversePostOrder([...graph.map((edges) => edges.toReversed()), roots], graph.length)
    .slice(1)
    .reverse();
}

/** For each node, one node that stands for all those joined to it by edges in either direction. */
function connectedGroups(graph: Graph): Int32Array {
  const backwards = reverse(graph);
  const groupOf = new Int32Array(graph.length).fill(-1);
  for (const first of graph.keys()) {
    if (groupOf[first] >= 0) continue;
    const members = new Set([first]);
    for (const node of members) {
      groupOf[node] = first;
      for (const other of [...graph[node], ...backwards[node]]) members.add(other);
    }
  }
  return groupOf;
}
