// branch-relaxation: takes a branch that cannot reach its destination there in hops. Islands of jumps stand in the code
// at even distances, and a far branch goes to the next island on its way. That needs no register and changes no
// condition, so it can run after every other pass.
import {
  branchTarget,
  fallsThrough,
  GenericOpcode,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  Marker,
  transferSuccessors,
} from '@wavesmith/machine';
import { fail } from '@wavesmith/support';
import { retarget } from './exits';
import type { BranchTarget } from './target';

/** Islands are this part of a branch's reach apart. The rest is room for their own jumps, and for alignment. */
const SPACING = 1 / 3;

export function relaxBranches(fn: MachineFunction, target: BranchTarget): void {
  if (isSurelySmall(fn, target)) return;
  const stretches = cutIntoStretches(fn, target);
  if (stretches.length <= 2) return;
  const stretchOf = new Int32Array(fn.blockCount);
  stretches.forEach((blocks, index) => blocks.forEach(({ id }) => (stretchOf[id] = index)));
  // Island i follows stretch i, and has a jump for each destination that is sent through it.
  const islands = stretches.map(() => new Map<MachineBlock, MachineBlock>());
  const hopFrom = (island: number, destination: MachineBlock): MachineBlock => {
    const goal = stretchOf[destination.id];
    const step = goal > island ? 1 : -1;
    let next = destination;
    for (let at = step > 0 ? goal - 1 : goal; at !== island - step; at -= step) {
      if (!islands[at].has(destination)) islands[at].set(destination, jumpBlock(fn, next, target));
      next = islands[at].get(destination)!;
    }
    return next;
  };
  stretches.forEach((blocks, index) => {
    for (const block of blocks) {
      for (const branch of block.instructions.slice(block.firstTerminator())) {
        const destination = branchTarget(branch);
        const distance = destination ? stretchOf[destination.id] - index : 0;
        if (!destination || !(Math.abs(distance) > 1)) continue;
        const hop = hopFrom(distance > 0 ? index : index - 1, destination);
        retarget(branch, hop);
        if (block.successors.includes(destination)) block.replaceSuccessor(destination, hop);
      }
    }
  });
  fn.blocks = stretches.flatMap((blocks, index) => {
    const island = [...islands[index].values()];
    if (island.length === 0) return blocks;
    if (2 * island.length * target.sizeOf(island[0].instructions[0]) > target.reach * SPACING) {
      fail(`'${fn.name}' has too many far branches`);
    }
    const [last, next] = [blocks.at(-1)!, stretches[index + 1][0]];
    if (fallsThrough(last) && last.successors.includes(next)) last.instructions.push(target.jump(next));
    return blocks.concat(island);
  });
}

function isSurelySmall({ blocks }: MachineFunction, { largestSize, reach }: BranchTarget): boolean {
  if (blocks.length === 1 && blocks[0].successors.length === 0) return true;
  const count = blocks.reduce((sum, { instructions }) => sum + instructions.length, 0);
  const hasAssembly = ({ instructions }: MachineBlock): boolean =>
    instructions.some(({ opcode }) => opcode === GenericOpcode.INLINEASM);
  return count * largestSize < reach && !blocks.some(hasAssembly);
}

/** Runs of blocks that are each just over the spacing, cutting blocks where need be. Small code stays whole. */
function cutIntoStretches(fn: MachineFunction, target: BranchTarget): MachineBlock[][] {
  const sizeOf = (instructions: readonly MachineInstruction[]): number =>
    instructions.reduce((sum, instruction) => sum + target.sizeOf(instruction), 0);
  if (fn.blocks.reduce((sum, block) => sum + block.alignment + sizeOf(block.instructions), 0) < target.reach) return [];
  const stretches: MachineBlock[][] = [[]];
  let size = 0;
  for (const original of fn.blocks) {
    const { instructions } = original;
    const firstTerminator = original.firstTerminator();
    let block = original;
    block.instructions = [];
    stretches.at(-1)!.push(block);
    size += block.alignment - 1;
    instructions.forEach((instruction, index) => {
      const canCut = index <= firstTerminator && !(instruction.markers & Marker.InsideBundle);
      if (canCut && size + target.sizeOf(instruction) > target.reach * SPACING) {
        block = continuationOf(fn, block);
        stretches.push([block]);
        size = 0;
      }
      block.instructions.push(instruction);
      size += target.sizeOf(instruction);
    });
  }
  fn.blocks = stretches.flat();
  return stretches;
}

function continuationOf(fn: MachineFunction, block: MachineBlock): MachineBlock {
  const rest = fn.createBlock();
  transferSuccessors(block, rest);
  block.addSuccessor(rest);
  fn.properties.delete('tracks-liveness');
  return rest;
}

function jumpBlock(fn: MachineFunction, destination: MachineBlock, target: BranchTarget): MachineBlock {
  const block = fn.createBlock();
  block.instructions.push(target.jump(destination));
  block.addSuccessor(destination);
  return block;
}
