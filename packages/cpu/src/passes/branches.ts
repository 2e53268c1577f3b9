// A conditional branch reaches less far than a jump. One that falls short becomes its opposite, over a jump.
//
//   BEQ $a, $b, %far          BNE $a, $b, %next
//                       =>    JUMP %far
import {
  blockOperand,
  branchTarget,
  InstructionFlag,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  OperandKind,
} from '@wavesmith/machine';
import type { BranchTarget } from '@wavesmith/passes/branches/target';
import { fail } from '@wavesmith/support';
import type { Cpu } from '../cpu';
import { rangeOf } from '../immediates';
import { single } from '../sequences';

/** More than any instruction takes, with its expansion. */
const LARGEST_INSTRUCTION = 32;

export function branchTargetFor(cpu: Cpu): BranchTarget {
  const { oppositeBranches, sequences } = cpu.description;
  return {
    jump: (destination) => single(cpu, 'jump', blockOperand(destination)),
    opposite: (opcode) => oppositeBranches.find((pair) => pair.includes(opcode))?.find((other) => other !== opcode),
    sizeOf: ({ descriptor }) => descriptor.size,
    largestSize: LARGEST_INSTRUCTION,
    reach: reachOf(cpu, sequences.jump[0].opcode),
  };
}

function reachOf({ description, instructions }: Cpu, opcode: number): number {
  const types = instructions.get(opcode).operands.map(({ type }) => description.immediates.get(type));
  return rangeOf(types.find((type) => type?.isDistance)!).most;
}

export function lengthenBranches(fn: MachineFunction<Cpu>): void {
  const target = branchTargetFor(fn.target);
  // A longer branch may put another out of reach. Counting each as long already settles that at once.
  const jumpSize = target.jump(fn.blocks[0]).descriptor.size;
  const isConditional = (instruction: MachineInstruction): boolean =>
    instruction.is(InstructionFlag.isBranch) && !instruction.is(InstructionFlag.isBarrier);
  const starts = new Map<MachineBlock | MachineInstruction, number>();
  let offset = 0;
  for (const block of fn.blocks) {
    starts.set(block, offset);
    for (const instruction of block.instructions) {
      if (isConditional(instruction)) starts.set(instruction, offset);
      offset += instruction.descriptor.size + (isConditional(instruction) ? jumpSize : 0);
    }
  }
  fn.blocks = fn.blocks.flatMap((block, position) => {
    const branch = block.instructions.find(isConditional);
    const isNear =
      !branch ||
      Math.abs(starts.get(branchTarget(branch)!)! - starts.get(branch)!) <= reachOf(fn.target, branch.opcode);
    return isNear ? block : [block, ...detour(fn, target, block, branch, fn.blocks[position + 1])];
  });
}

/** Gives the blocks to put after `block`: one that jumps far, and one for what followed the branch, if anything did. */
function detour(
  fn: MachineFunction<Cpu>,
  target: BranchTarget,
  block: MachineBlock,
  branch: MachineInstruction,
  next: MachineBlock | undefined,
): MachineBlock[] {
  const far = branchTarget(branch)!;
  const [jump] = block.instructions.splice(block.instructions.indexOf(branch) + 1);
  const other = jump ? branchTarget(jump)! : next!;
  const hop = (destination: MachineBlock): MachineBlock => {
    const made = fn.createBlock();
    made.instructions = [target.jump(destination)];
    made.liveIns = [...destination.liveIns];
    block.replaceSuccessor(destination, made);
    made.addSuccessor(destination);
    return made;
  };
  const hops = jump ? [hop(far), hop(other)] : [hop(far)];
  const opposite =
    target.opposite(branch.opcode) ?? fail(`'${branch.descriptor.name}' cannot reach, and has no opposite`);
  branch.become(fn.target.instructions.get(opposite));
  branch.operands.find(({ kind }) => kind === OperandKind.Block)!.payload = hops[1] ?? other;
  return hops;
}
