import type { MachineFunction } from '@wavesmith/machine';
import { arena } from './arena';

/** A loop is taken to run eight times. */
const TRIP_BITS = 3;
const DEEPEST = 8;

/** By block id, a guess at how often it runs. Loops are read off the layout: each ends in its last backward edge. */
export function estimateFrequencies({ blocks, blockCount }: MachineFunction): Int32Array {
  const place = arena.table(blockCount);
  blocks.forEach((block, index) => (place[block.id] = index));
  const loopsEnding = arena.table(blocks.length);
  const frequencies = arena.table(blockCount);
  let depth = 0;
  blocks.forEach((block, index) => {
    let lastLatch = -1;
    for (const predecessor of block.predecessors) lastLatch = Math.max(lastLatch, place[predecessor.id]);
    if (lastLatch >= index) {
      depth++;
      loopsEnding[lastLatch]++;
    }
    frequencies[block.id] = 1 << (TRIP_BITS * Math.min(depth, DEEPEST));
    depth -= loopsEnding[index];
  });
  return frequencies;
}
