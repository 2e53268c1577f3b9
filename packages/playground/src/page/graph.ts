import { Graph, layout } from '@dagrejs/dagre';
import type { GraphBlock } from '../messages';
import { svg } from './dom';

const [WIDTH, HEIGHT, MARGIN] = [170, 40, 12];
/** Beyond this, laying out would hold up the page, and the picture would say little. */
const MOST_BLOCKS = 300;

export function drawGraph(blocks: readonly GraphBlock[]): SVGElement | string {
  if (blocks.length > MOST_BLOCKS)
    return `The graph is drawn for at most ${MOST_BLOCKS} blocks, and this has ${blocks.length}.`;
  const graph = new Graph().setGraph({ marginx: MARGIN, marginy: MARGIN, ranksep: 28 }).setDefaultEdgeLabel(() => ({}));
  for (const { name } of blocks) graph.setNode(name, { width: WIDTH, height: HEIGHT });
  for (const { name, successors } of blocks) for (const successor of successors) graph.setEdge(name, successor);
  layout(graph);

  const shapes = blocks.map(({ name, ending, isDivergent, successors }) => {
    const { x, y } = graph.node(name) as { x: number; y: number };
    const edges = successors.map((successor) => {
      const { points } = graph.edge(name, successor) as { points: { x: number; y: number }[] };
      return svg('polyline', {
        points: points.map((point) => `${point.x},${point.y}`).join(' '),
        'marker-end': 'url(#arrow)',
      });
    });
    const box = svg('rect', { x: x - WIDTH / 2, y: y - HEIGHT / 2, width: WIDTH, height: HEIGHT, rx: 6 });
    const labels = [svg('text', { x, y: y - 3 }, name), svg('text', { x, y: y + 12, class: 'ending' }, ending)];
    return svg('g', { class: isDivergent ? 'divergent' : 'uniform' }, ...edges, box, ...labels);
  });
  const arrow = svg(
    'marker',
    { id: 'arrow', viewBox: '0 0 8 8', refX: 8, refY: 4, markerWidth: 6, markerHeight: 6, orient: 'auto' },
    svg('path', { d: 'M0 0L8 4L0 8z' }),
  );
  const { width, height } = graph.graph() as { width: number; height: number };
  return svg('svg', { width: Math.max(0, width), height: Math.max(0, height) }, arrow, ...shapes);
}
