/** A directed graph over the nodes 0 … n-1: the successors of each. No algorithm here recurses, so depth is free. */
export type Graph = readonly (readonly number[])[];

export function reverse(graph: Graph): number[][] {
  const predecessors = graph.map((): number[] => []);
  graph.forEach((successors, node) => successors.forEach((successor) => predecessors[successor].push(node)));
  return predecessors;
}

/** The nodes that the root reaches, each before its successors except along a cycle. */
export function reversePostOrder(graph: Graph, root = 0): number[] {
  const order: number[] = [];
  const seen = new Uint8Array(graph.length);
  const edgesTaken = new Int32Array(graph.length);
  const path = [root];
  seen[root] = 1;
  while (path.length > 0) {
    const node = path[path.length - 1];
    const successors = graph[node];
    if (edgesTaken[node] === successors.length) {
      order.push(node);
      path.pop();
      continue;
    }
    // Taking the last edge first puts the first successor first in the result.
    const successor = successors[successors.length - ++edgesTaken[node]];
    if (!seen[successor]) path.push(successor);
    seen[successor] = 1;
  }
  return order.reverse();
}
