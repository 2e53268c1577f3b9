import fc from 'fast-check';
import {
  decodeSource,
  didYouMean,
  DominatorTree,
  formatDiagnostic,
  type Graph,
  LoopForest,
  stronglyConnectedComponents,
} from '.';

const graphs = fc
  .integer({ min: 1, max: 9 })
  .chain((size) => fc.array(fc.uniqueArray(fc.nat(size - 1), { maxLength: 3 }), { minLength: size, maxLength: size }));
const forAllGraphs = (check: (graph: Graph) => void) =>
  fc.assert(fc.property(graphs, check), { seed: 1, numRuns: 300 });

function reached(graph: Graph, start: number, avoiding = -1) {
  const seen = new Set(start === avoiding ? [] : [start]);
  for (const node of seen) for (const next of graph[node]) if (next !== avoiding) seen.add(next);
  return seen;
}

it('finds that a node dominates just those that cannot be reached without it', () => {
  forAllGraphs((graph) => {
    const tree = new DominatorTree(graph);
    for (const node of reached(graph, 0)) {
      const expected = graph.map((_, other) => !reached(graph, 0, other).has(node));
      expect(graph.map((_, other) => tree.dominates(other, node))).toEqual(expected);
    }
  });
});

it('puts together the nodes that reach each other', () => {
  forAllGraphs((graph) => {
    const components = stronglyConnectedComponents(graph);
    expect(components.flat()).toHaveLength(graph.length);
    for (const component of components) {
      const mutual = [...reached(graph, component[0])].filter((node) => reached(graph, node).has(component[0]));
      expect(component.toSorted()).toEqual(mutual.toSorted());
    }
  });
});

it('nests loops', () => {
  const forest = new LoopForest([[1], [2], [2, 3], [1, 4], []]);
  expect([...forest.depth]).toEqual([0, 1, 2, 1, 0]);
  expect([forest.contains(1, 2), forest.contains(2, 3)]).toEqual([true, false]);
});

it('puts the caret under the place, whatever the line endings, tabs and byte-order mark', () => {
  const file = decodeSource('a b.td', new TextEncoder().encode('\ufeffone\r\n\ttwo three\r\n'));
  const location = file.at(file.text.indexOf('three'));
  expect(formatDiagnostic({ severity: 'error', message: 'no', location })).toBe(
    'a b.td:2:6: error: no\n\ttwo three\n\t    ^\n',
  );
});

it('takes a lone carriage return for the end of a line', () => {
  expect(decodeSource('a.ll', new TextEncoder().encode('; one\rtwo\r\n')).text).toBe('; one\ntwo\r\n');
});

it('suggests only a name that is near', () => {
  expect(didYouMean('gfx10300', ['gfx900', 'gfx1030'])).toBe("; did you mean 'gfx1030'?");
  expect(didYouMean('apple', ['gfx900'])).toBe('');
});
