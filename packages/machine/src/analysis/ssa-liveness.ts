import { DominatorTree, LoopForest } from '@wavesmith/support';
import type { MachineBlock } from '../code/block';
import type { MachineFunction } from '../code/function';
import { GenericOpcode } from '../description/instructions';
import type { Register } from '../description/registers';
import type { DefUse, Occurrence } from './def-use';

/** For a use in a phi, the block that the value comes from. */
export function phiSource({ instruction, operand }: Occurrence): MachineBlock | undefined {
  if (instruction.opcode !== GenericOpcode.PHI) return undefined;
  return instruction.operands[instruction.operands.indexOf(operand) + 1].block;
}

/**
 * Answers single questions about liveness in SSA form from the graph alone, so it holds while instructions change.
 * It is exact for reducible graphs, and can miss a use that only the way round an irreducible cycle leads to.
 */
export class SsaLiveness {
  readonly dominators: DominatorTree;
  readonly loops: LoopForest;
  private readonly blocks: MachineBlock[] = [];
  /** The place of each block in reverse post-order. */
  private readonly rank: Int32Array;

  constructor(
    fn: MachineFunction,
    private readonly defUse: DefUse,
  ) {
    const graph = fn.graph();
    this.dominators = new DominatorTree(graph, fn.blocks[0].id);
    this.loops = new LoopForest(graph, this.dominators);
    this.rank = new Int32Array(fn.blockCount).fill(-1);
    this.dominators.order.forEach((id, rank) => (this.rank[id] = rank));
    for (const block of fn.blocks) this.blocks[block.id] = block;
  }

  /** Whether a register is live after the phis of a block that its definition strictly dominates. */
  isLiveIn(register: Register, block: MachineBlock): boolean {
    const home = this.defUse.definition(register)!.block.id;
    // All of a loop that does not write the register is reached from any block of it.
    let start = block.id;
    for (
      let loop = this.loops.headerOf[start];
      loop >= 0 && !this.loops.contains(loop, home);
      loop = this.loops.outerLoop[loop]
    ) {
      start = loop;
    }
    const visited = new Set<number>();
    return (
      this.defUse
        .uses(register)
        .findLast(
          (use) => use.operand.readsRegister && this.leadsTo(start, (phiSource(use) ?? use.block).id, visited),
        ) !== undefined
    );
  }

  /** Whether there is a path that takes no back edge. It is known that there is none to the blocks in `visited`. */
  private leadsTo(start: number, goal: number, visited: Set<number>): boolean {
    const { rank, dominators } = this;
    const pending = [goal];
    for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
      if (rank[id] < rank[start] || visited.has(id)) continue;
      if (dominators.dominates(start, id)) return true;
      visited.add(id);
      const dominator = dominators.parent[id];
      if (dominator >= 0 && rank[dominator] >= rank[start]) pending.push(dominator);
      else
        for (const predecessor of this.blocks[id].predecessors)
          if (rank[predecessor.id] < rank[id]) pending.push(predecessor.id);
    }
    return false;
  }
}
