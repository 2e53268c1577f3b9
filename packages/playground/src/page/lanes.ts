import type { Run } from '../messages';
import { html, svg } from './dom';

/** In pixels. */
const [ROW_WIDTH, ROW_HEIGHT] = [256, 14];

/** One row for each instruction that the wave ran: the lanes that EXEC had on, and the instruction. */
export function drawLanes({ waveSize, steps }: Run): HTMLElement[] {
  const laneWidth = ROW_WIDTH / waveSize;
  return steps.map(({ text, exec }) => {
    const lanes = Array.from({ length: waveSize }, (_, lane) => lane).filter((lane) => (exec >> BigInt(lane)) & 1n);
    const cells = lanes.map((lane) => `M${lane * laneWidth} 1h${laneWidth - 1}v${ROW_HEIGHT - 2}h${1 - laneWidth}z`);
    const picture = svg(
      'svg',
      { width: ROW_WIDTH, height: ROW_HEIGHT, role: 'img', 'aria-label': `${lanes.length} lanes` },
      svg('path', { d: cells.join('') }),
    );
    return html('div', 'step', picture, text);
  });
}
