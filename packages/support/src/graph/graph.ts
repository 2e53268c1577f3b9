import { filled } from '../arrays';

/** A directed graph over the nodes 0 … n-1: the successors of each. No algorithm here recurses, so depth is free. */
export type Graph = readonly (readonly number[])[];

export function reverse(graph: Graph): number[][] {
  // Arrays of just the right length take a third of the room of those that have grown.
  const counts = filled(graph.length, 0);
  for (const successors of graph) for (const successor of successors) counts[successor]++;
  const predecessors = counts.map((count) => new Array<number>(count));
  for (let node = graph.length - 1; node >= 0; node--) {
    for (const successor of graph[node]) predecessors[successor][--counts[successor]] = node;
  }
  return predecessors;
}

/** The nodes that the root reaches, each before its successors except along a cycle. */
export function reversePostOrder(graph: Graph, root = 0): number[] {
  const order: number[] = [];
  // For a node that has been seen, how many of its edges are left.
  const edgesLeft = filled(graph.length, -1);
  const path = [root];
  edgesLeft[root] = graph[root].length;
  while (path.length > 0) {
    const node = path[path.length - 1];
    if (edgesLeft[node] === 0) {
      order.push(node);
      path.pop();
      continue;
    }
    // Taking the last edge first puts the first successor first in the result.
    const successor = graph[node][--edgesLeft[node]];
    if (edgesLeft[successor] >= 0) continue;
    path.push(successor);
    edgesLeft[successor] = graph[successor].length;
  }
  return order.reverse();
}
