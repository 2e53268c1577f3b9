// branch-folder: sends branches past blocks that do nothing, deletes the blocks that nothing reaches, joins a block to
// a successor that has no other way in, and lets blocks fall through.
//
//   bb.0:  BRANCH_IF %bb.1              bb.0:  BRANCH_UNLESS %bb.3
//          JUMP %bb.2                   bb.1:  …
//   bb.1:  …
//   bb.2:  JUMP %bb.3
import {
  branchTarget,
  type MachineBlock,
  type MachineFunction,
  redirectBranches,
  transferSuccessors,
} from '@wavesmith/machine';
import { reversePostOrder } from '@wavesmith/support';
import { isJump, makeJumpsExplicit, useFallThroughs } from './exits';
import type { BranchTarget } from './target';

export function foldBranches(fn: MachineFunction, target: BranchTarget): void {
  if (fn.blocks.length === 1) return;
  makeJumpsExplicit(fn.blocks, target);
  for (const block of fn.blocks.slice(1).reverse()) bypassIfEmpty(block);
  removeUnreachable(fn);
  joinChains(fn);
  useFallThroughs(fn, target);
}

function bypassIfEmpty(block: MachineBlock): void {
  const [first] = block.instructions;
  const destination = isJump(first) ? branchTarget(first)! : block;
  if (destination === block) return;
  for (const predecessor of [...block.predecessors]) redirectBranches(predecessor, block, destination);
}

function removeUnreachable(fn: MachineFunction): void {
  const reachable = new Set(reversePostOrder(fn.graph(), fn.blocks[0].id));
  for (const block of fn.blocks) {
    if (!reachable.has(block.id)) for (const successor of [...block.successors]) block.removeSuccessor(successor);
  }
  fn.blocks = fn.blocks.filter(({ id }) => reachable.has(id));
}

function joinChains(fn: MachineFunction): void {
  const joined = new Set<MachineBlock>();
  for (const block of fn.blocks) {
    for (let next; !joined.has(block) && (next = soleFollower(block)) && next !== fn.blocks[0]; joined.add(next)) {
      block.instructions.pop();
      for (const instruction of next.instructions) block.instructions.push(instruction);
      transferSuccessors(next, block);
    }
  }
  fn.blocks = fn.blocks.filter((block) => !joined.has(block));
}

/** The block that always and alone runs after this one, when only a jump stands between them. */
function soleFollower(block: MachineBlock): MachineBlock | undefined {
  const { instructions, successors } = block;
  const [next] = successors;
  if (successors.length !== 1 || next === block || next.predecessors.length !== 1) return undefined;
  return isJump(instructions.at(-1)) && block.firstTerminator() === instructions.length - 1 ? next : undefined;
}
