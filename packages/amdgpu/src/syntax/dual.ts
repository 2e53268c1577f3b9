// What the two operations of a VOPD instruction ask of each other's registers.
import { def, type MachineInstruction } from '@wavesmith/machine';
import type { InstructionRule, OperandCoder } from '@wavesmith/mc/instructions/index';
import { extract } from '@wavesmith/support/bit-runs';
import { OperandName } from '../generated/operands';
import { Bank, Reg, registers } from '../generated/registers';
import type { Gpu } from '../gpu';

/** By the role of a source: the first factor, the second, and the addend. */
const BANK_COUNTS = [4, 4, 2];
const SOURCES_OF_X = [OperandName.src0X, OperandName.vsrc1X, OperandName.src2X];
const SOURCES_OF_Y = [OperandName.src0Y, OperandName.vsrc1Y, OperandName.src2Y];

/** The second result, whose lowest bit is the opposite of the first's. */
export function oppositeParityCoder(operands: OperandCoder): OperandCoder {
  return {
    encode(operand, slot, packer) {
      const code = operands.encode(operand, slot, packer);
      if (typeof code === 'string') return code;
      const isOpposite = ((packer.operands[0].value ^ operand.value) & 1) === 1;
      return isOpposite ? code >> 1 : 'one result has to be in an even register and the other in an odd one';
    },
    decode: (code, _slot, { words, form }) => def(Reg.VGPR0 + 2 * code + (~extract(words, form.slots[0].runs) & 1)),
  };
}

/** Sources in the same role are read in the same cycle, and so from different banks. */
export function dualRule(gpu: Gpu): InstructionRule {
  return (instruction) => {
    const firsts = sourcesByRole(gpu, instruction, SOURCES_OF_X);
    const seconds = sourcesByRole(gpu, instruction, SOURCES_OF_Y);
    const role = BANK_COUNTS.findIndex((count, role) => {
      const bank = bankOf(instruction, firsts[role], count);
      return bank >= 0 && bank === bankOf(instruction, seconds[role], count);
    });
    if (role < 0) return undefined;
    return { reason: 'the two operations read this source from the same bank of registers', operand: seconds[role] };
  };
}

/** Where a constant stands between the sources, it is the second factor. */
function sourcesByRole(gpu: Gpu, { opcode }: MachineInstruction, names: readonly OperandName[]): number[] {
  const [first, second, third] = names.map((name) => gpu.instructions.operandIndex(opcode, name));
  return second > first + 1 ? [first, -1, second] : [first, second, third];
}

/** -1, unless the operand is a vector register. */
function bankOf({ operands }: MachineInstruction, index: number, count: number): number {
  if (index < 0) return -1;
  const { isRegister, value } = operands[index];
  return isRegister && registers.bank(value) === Bank.VGPR ? registers.encoding(value) % count : -1;
}
