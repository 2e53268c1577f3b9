import { blockOperand, build, GenericOpcode, InstructionFlag, type MachineInstruction } from '@wavesmith/machine';
import type { BranchTarget } from '@wavesmith/passes/branches/target';
import { codecFor } from '../codec';
import { Opcode } from '../generated/opcodes';
import { oppositeBranch } from '../generated/queries';
import type { Gpu } from '../gpu';

/** An image instruction with scattered addresses, or the three of an address relative to the program counter. */
const LARGEST_INSTRUCTION = 20;

export function branchTargetFor(gpu: Gpu): BranchTarget {
  return {
    jump: (destination) => build(gpu, Opcode.S_BRANCH, [blockOperand(destination)]),
    opposite: oppositeBranch,
    sizeOf: (instruction) => sizeOf(gpu, instruction),
    largestSize: LARGEST_INSTRUCTION,
    // A signed 16-bit count of words, less a little for the padding that some branches get.
    reach: 4 * 0x7f00,
  };
}

function sizeOf(gpu: Gpu, instruction: MachineInstruction): number {
  if (instruction.is(InstructionFlag.isMeta) || instruction.opcode === GenericOpcode.BUNDLE) return 0;
  if (instruction.opcode === GenericOpcode.INLINEASM) {
    return LARGEST_INSTRUCTION * instruction.operands[0].symbol.name.split('\n').length;
  }
  const codec = codecFor(gpu);
  return codec.canEncode(instruction.opcode) ? codec.size(instruction) : LARGEST_INSTRUCTION;
}
