import {
  branchTarget,
  fallsThrough,
  InstructionFlag,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
} from '@wavesmith/machine';
import type { BranchTarget } from './target';

export function isJump(instruction: MachineInstruction | undefined): boolean {
  return (
    instruction !== undefined &&
    instruction.is(InstructionFlag.isBarrier) &&
    instruction.is(InstructionFlag.isBranch) &&
    branchTarget(instruction) !== undefined
  );
}

/** Ends every block that falls into the next with a jump there, so that the order of blocks no longer matters. */
export function makeJumpsExplicit(blocks: readonly MachineBlock[], target: BranchTarget): void {
  blocks.forEach((block, index) => {
    const next = blocks[index + 1];
    if (fallsThrough(block) && block.successors.includes(next)) block.instructions.push(target.jump(next));
  });
}

/** Takes out the jumps that the order of blocks has made needless, turning a condition round where that helps. */
export function useFallThroughs(fn: MachineFunction, target: BranchTarget): void {
  const { blocks } = fn;
  blocks.forEach(({ instructions }, index) => {
    const last = instructions.at(-1);
    if (!last || !isJump(last)) return;
    const next = blocks[index + 1];
    const destination = branchTarget(last)!;
    const condition = instructions.at(-2);
    const opposite = condition && target.opposite(condition.opcode);
    if (opposite !== undefined && branchTarget(condition!) === destination) instructions.splice(-2, 1);
    else if (opposite !== undefined && branchTarget(condition!) === next) {
      condition!.become(fn.target.instructions.get(opposite));
      retarget(condition!, destination);
      instructions.pop();
    }
    if (destination === next) instructions.pop();
  });
}

export function retarget(branch: MachineInstruction, destination: MachineBlock): void {
  const old = branchTarget(branch);
  branch.operands.find(({ payload }) => payload === old)!.payload = destination;
}
