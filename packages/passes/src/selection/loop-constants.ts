import type { Operand } from '@wavesmith/machine';
import type { Block } from '../dataflow/block';
import type { Node } from '../dataflow/node';
import { Op } from '../dataflow/operations';

/** Each holds a register throughout its loop. */
const MOST_CONSTANTS = 8;

/** The constants that are loaded before a loop, for the blocks that are in it and in no loop inside it. */
export class LoopConstants {
  readonly loaded = new Map<Node, Operand>();

  constructor(
    readonly preheader: Block,
    private readonly room: number,
  ) {}

  get isFull(): boolean {
    return this.loaded.size >= this.room;
  }
}

/** By block index. The blocks must be in layout order. A call would have a constant kept in a register that is dear. */
export function findLoopConstants(blocks: readonly Block[], hasCalls: boolean): (LoopConstants | undefined)[] {
  const open: { constants: LoopConstants; end: number }[] = [];
  return blocks.map(({ index, predecessors }) => {
    while (open.length > 0 && open[open.length - 1].end < index) open.pop();
    const latch = predecessors.find((predecessor) => predecessor.index >= index);
    if (latch !== undefined) {
      const makesCall = hasCalls && blocks.slice(index, latch.index + 1).some(({ nodes }) => nodes.some(isCall));
      const preheader = predecessors.find((predecessor) => predecessor !== latch)!;
      open.push({ constants: new LoopConstants(preheader, makesCall ? 0 : MOST_CONSTANTS), end: latch.index });
    }
    return open.at(-1)?.constants;
  });
}

function isCall({ op }: Node): boolean {
  return op === Op.call;
}
