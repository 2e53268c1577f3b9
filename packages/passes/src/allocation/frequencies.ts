import type { MachineFunction } from '@wavesmith/machine';

const TRIPS = 8;
const DEEPEST = 8;

/** By block id, a guess at how often it runs. Loops are read off the layout: each ends in its last backward edge. */
export function estimateFrequencies({ blocks, blockCount }: MachineFunction): Int32Array {
  const place = new Int32Array(blockCount);
  blocks.forEach((block, index) => (place[block.id] = index));
  const loopsEnding = new Int32Array(blocks.length);
  const frequencies = new Int32Array(blockCount);
  let depth = 0;
  blocks.forEach((block, index) => {
    let lastLatch = -1;
    for (const predecessor of block.predecessors) lastLatch = Math.max(lastLatch, place[predecessor.id]);
    if (lastLatch >= index) {
      depth++;
      loopsEnding[lastLatch]++;
    }
    frequencies[block.id] = TRIPS ** Math.min(depth, DEEPEST);
    depth -= loopsEnding[index];
  });
  return frequencies;
}
