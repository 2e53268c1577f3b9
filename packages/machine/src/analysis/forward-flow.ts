import { reversePostOrder } from '@wavesmith/support';
import type { MachineBlock } from '../code/block';
import type { MachineFunction } from '../code/function';

/** What may be true at a point, on some path to it. Joins must reach a limit. */
export interface FlowState<State> {
  clone(): State;
  /** Takes in what may be true on another path, and gives whether that added anything. */
  join(other: State, isBackEdge: boolean): boolean;
}

/**
 * The state at the start of each block, by id: the seeds, joined with all that `transfer` makes of its predecessors'.
 * A block that no seed reaches has none. States only grow, so `transfer` need not be monotonic.
 */
export function solveForward<State extends FlowState<State>>(
  fn: MachineFunction,
  seedOf: (block: MachineBlock) => State | undefined,
  transfer: (block: MachineBlock, state: State) => void,
): (State | undefined)[] {
  const order = blocksInFlowOrder(fn);
  const rank = new Array<number>(fn.blockCount);
  const entries = new Array<State | undefined>(fn.blockCount);
  order.forEach((block, index) => {
    rank[block.id] = index;
    entries[block.id] = seedOf(block);
  });
  const isStale = order.map(({ id }) => entries[id] !== undefined);
  for (let index = isStale.indexOf(true); index >= 0;) {
    const block = order[index];
    isStale[index] = false;
    const state = entries[block.id]!.clone();
    transfer(block, state);
    for (const { id } of block.successors) {
      if (entries[id]?.join(state, rank[id] <= index) === false) continue;
      entries[id] ??= state.clone();
      isStale[rank[id]] = true;
    }
    const next = isStale.indexOf(true, index + 1);
    index = next < 0 ? isStale.indexOf(true) : next;
  }
  return entries;
}

/** Unreachable blocks come last. */
function blocksInFlowOrder(fn: MachineFunction): MachineBlock[] {
  if (fn.blocks.length < 2) return fn.blocks;
  const byId = new Map(fn.blocks.map((block) => [block.id, block]));
  const reachable = reversePostOrder(fn.graph(), fn.blocks[0].id).map((id) => byId.get(id)!);
  return reachable.length === fn.blocks.length ? reachable : [...new Set([...reachable, ...fn.blocks])];
}
