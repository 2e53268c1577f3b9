// Before GFX9 each block that touches LDS first puts the same limit in M0. Where nothing else writes M0, once will do.
import { InstructionFlag, type MachineFunction, type MachineInstruction, writes } from '@wavesmith/machine';
import { removeWhere } from '@wavesmith/support';
import { Opcode } from '../../generated/opcodes';
import { Reg, registers } from '../../generated/registers';

export function setM0Once({ blocks }: MachineFunction): void {
  const moves = new Set<MachineInstruction>();
  for (const { instructions } of blocks) {
    for (const instruction of instructions) {
      if (setsNoLimit(instruction)) moves.add(instruction);
      else if (mayWriteM0(instruction)) return;
    }
  }
  const [entry] = blocks;
  const [first] = moves;
  if (moves.size < 2 || entry.liveIns.includes(Reg.M0)) return;
  const place = entry.instructions.includes(first) ? entry.instructions.indexOf(first) : entry.firstTerminator();
  for (const { instructions } of blocks) removeWhere(instructions, (instruction) => moves.has(instruction));
  entry.instructions.splice(place, 0, first);
}

function setsNoLimit({ opcode, operands }: MachineInstruction): boolean {
  return (
    opcode === Opcode.S_MOV_B32 && operands[0].value === Reg.M0 && operands[1].isImmediate && operands[1].value === -1
  );
}

function mayWriteM0(instruction: MachineInstruction): boolean {
  return (
    instruction.is(InstructionFlag.isCall) ||
    instruction.opcode === Opcode.INLINEASM ||
    writes(registers, instruction, Reg.M0)
  );
}
