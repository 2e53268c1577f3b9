// Scalar arithmetic that only S_ENDPGM follows has no effect. Most often it turns lanes on again.
import { InstructionFlag, type MachineBlock, type MachineFunction, type MachineInstruction } from '@wavesmith/machine';
import { isJump } from '@wavesmith/passes/branches/exits';
import { Opcode } from '../../generated/opcodes';
import { isSOP1, isSOP2 } from '../../generated/queries';

const EFFECTS =
  InstructionFlag.hasSideEffects | InstructionFlag.mayStore | InstructionFlag.isTerminator | InstructionFlag.isCall;

export function trimWaveEnds(fn: MachineFunction): void {
  /** The blocks from which the wave ends without doing any more. */
  const ends = new Set<MachineBlock>();
  for (const block of fn.blocks.toReversed()) {
    const { instructions, successors } = block;
    const terminators = instructions.slice(block.firstTerminator());
    const endsHere = terminators.length === 1 && isPlainEnd(terminators[0]);
    const goesToEnd = successors.length === 1 && ends.has(successors[0]) && terminators.every(isJump);
    if (!endsHere && !goesToEnd) continue;
    const work =
      instructions.slice(0, block.firstTerminator()).findLastIndex((instruction) => !isIdle(instruction)) + 1;
    instructions.splice(work, Infinity, ...terminators);
    if (work === 0) ends.add(block);
  }
}

function isPlainEnd({ opcode, operands }: MachineInstruction): boolean {
  return opcode === Opcode.S_ENDPGM && operands.length === 1;
}

function isIdle(instruction: MachineInstruction): boolean {
  const { opcode, markers } = instruction;
  return (isSOP1(opcode) || isSOP2(opcode)) && !instruction.is(EFFECTS) && markers === 0;
}
