// Each indexed move comes with its own switches into and out of the indexing mode. A run with one index needs one pair:
//
//     S_SET_GPR_IDX_ON $sgpr2, 1               S_SET_GPR_IDX_ON $sgpr2, 1
//     $vgpr8 = V_MOV_B32_indirect_read …       $vgpr8 = V_MOV_B32_indirect_read …
//     S_SET_GPR_IDX_OFF
//     S_SET_GPR_IDX_ON $sgpr2, 1
//     $vgpr9 = V_MOV_B32_indirect_read …       $vgpr9 = V_MOV_B32_indirect_read …
//     S_SET_GPR_IDX_OFF                        S_SET_GPR_IDX_OFF
import {
  GenericOpcode,
  isDebugInstruction,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  Marker,
  writes,
} from '@wavesmith/machine';
import { Opcode } from '../../generated/opcodes';
import { isIndexedMove } from '../../generated/queries';
import { Bank, Reg, registers } from '../../generated/registers';
import { bankOf } from '../exec-mask/effects';

/** How many instructions apart two switches may be. */
const REACH = 20;

export function mergeIndexModes(fn: MachineFunction, block: MachineBlock): void {
  const { instructions } = block;
  let dropped: Set<MachineInstruction> | undefined;
  let previous = -Infinity;
  for (let index = 0; index < instructions.length; index++) {
    if (instructions[index].opcode !== Opcode.S_SET_GPR_IDX_ON) continue;
    if (index - previous <= REACH && isSameSwitch(instructions[previous], instructions[index])) {
      const between = instructions.slice(previous + 1, index);
      if (canStayOn(fn, instructions[index], between)) {
        dropped ??= new Set();
        dropped.add(instructions[index]);
        for (const instruction of between)
          if (instruction.opcode === Opcode.S_SET_GPR_IDX_OFF) dropped.add(instruction);
      }
    }
    previous = index;
  }
  if (dropped !== undefined) block.instructions = without(instructions, dropped);
}

function isSameSwitch(first: MachineInstruction, second: MachineInstruction): boolean {
  return [0, 1].every((index) => {
    const [one, other] = [first.operands[index], second.operands[index]];
    return one.kind === other.kind && one.value === other.value;
  });
}

/** Any vector register that is named while the mode is on gets the index added, which only an indexed move wants. */
function canStayOn(fn: MachineFunction, on: MachineInstruction, between: MachineInstruction[]): boolean {
  const [index] = on.operands;
  let isOn = true;
  return between.every((instruction) => {
    const { opcode, operands } = instruction;
    isOn &&= opcode !== Opcode.S_SET_GPR_IDX_OFF;
    if (opcode === Opcode.S_SET_GPR_IDX_OFF || opcode === GenericOpcode.BUNDLE || isDebugInstruction(instruction))
      return true;
    if (opcode === Opcode.S_SET_GPR_IDX_MODE || writes(registers, instruction, Reg.M0)) return false;
    if (index.isRegister && writes(registers, instruction, index.value)) return false;
    const namesVector = operands.some(
      ({ isRegister, value }) => isRegister && [Bank.VGPR, Bank.AGPR].includes(bankOf(fn, value)),
    );
    return !namesVector || (isOn && isIndexedMove(opcode));
  });
}

/** A bundle whose first instruction goes is opened by the next. */
function without(instructions: MachineInstruction[], dropped: Set<MachineInstruction>): MachineInstruction[] {
  return instructions.filter((instruction, index) => {
    if (!dropped.has(instruction)) return true;
    if (!(instruction.markers & Marker.InsideBundle) && index + 1 < instructions.length)
      instructions[index + 1].markers &= ~Marker.InsideBundle;
    return false;
  });
}
