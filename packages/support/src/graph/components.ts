import { type Graph, reverse, reversePostOrder } from './graph';

/** The strongly connected components, by Kosaraju's two searches. Each comes before those that it reaches. */
export function stronglyConnectedComponents(graph: Graph): number[][] {
  const commonRoot = graph.length;
  const order = reversePostOrder([...graph, [...graph.keys()]], commonRoot).slice(1);
  const predecessors = reverse(graph);
  const isPlaced = new Uint8Array(graph.length);
  const components: number[][] = [];
  for (const start of order) {
    if (isPlaced[start]) continue;
    isPlaced[start] = 1;
    const component = [start];
    for (const node of component) {
      for (const predecessor of predecessors[node]) {
        if (!isPlaced[predecessor]) component.push(predecessor);
        isPlaced[predecessor] = 1;
      }
    }
    components.push(component);
  }
  return components;
}
