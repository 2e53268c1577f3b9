import {
  build,
  frameIndex,
  immediate,
  InstructionFlag,
  isVirtual,
  type MachineFunction,
  type MachineInstruction,
  type Operand,
  OperandFlag,
  use,
  WHOLE_REGISTER,
  writes,
} from '@wavesmith/machine';
import type { AllocationTarget, Suggest } from '@wavesmith/passes/allocation/target';
import { fail } from '@wavesmith/support';
import { functionInfo } from '../function-info';
import { Opcode } from '../generated/opcodes';
import { OperandName } from '../generated/operands';
import { accumulatingForm, e32Form, isLaneMaskOperand } from '../generated/queries';
import { Bank, Reg, registers } from '../generated/registers';
import type { Gpu } from '../gpu';
import { laneMaskOf } from '../lane-mask';
import { registerFileOf } from './register-files';
import { LANE_SLOT, STACK_POINTER } from './stack-registers';

export const allocationTarget: AllocationTarget<Gpu> = {
  wordBits: 32,
  banks: [Bank.SGPR, Bank.AGPR, Bank.VGPR],
  registerFile: registerFileOf,
  suggestRegisters,
  isTemporary: (register) => register === Reg.SCC || register === Reg.VCC || register === Reg.VCC_LO,

  // A vector copy above the instruction that turns lanes on again would miss those lanes.
  isBlockPrologue: (instruction) =>
    !instruction.is(InstructionFlag.isTerminator) && writes(registers, instruction, Reg.EXEC),
  terminatorCopy: (fn, destination, source) => build(fn.target, laneMaskOf(fn.target).movTerm, [destination, source]),
  isTerminatorCopy: ({ opcode }) => opcode === Opcode.S_MOV_B32_term || opcode === Opcode.S_MOV_B64_term,
  invalidatesReloads: (instruction, bank) => bank !== Bank.SGPR && writes(registers, instruction, Reg.EXEC),

  createSpillSlot(fn, bank) {
    if (bank === Bank.AGPR)
      fail(`'${fn.name}' needs more accumulator registers than there are, and they cannot be spilled`);
    const slot = fn.frame.allocate('spill-slot', 4, 4);
    if (bank === Bank.SGPR) fn.frame.object(slot).stackId = LANE_SLOT;
    functionInfo(fn)[bank === Bank.SGPR ? 'hasSpilledSGPRs' : 'hasSpilledVGPRs'] = true;
    return slot;
  },
  storeToSlot: (fn, bank, word, slot) =>
    spill(fn, bank === Bank.SGPR ? Opcode.SI_SPILL_S32_SAVE : Opcode.SI_SPILL_V32_SAVE, bank, word, slot),
  loadFromSlot: (fn, bank, word, slot) =>
    spill(fn, bank === Bank.SGPR ? Opcode.SI_SPILL_S32_RESTORE : Opcode.SI_SPILL_V32_RESTORE, bank, word, slot),
};

function spill(fn: MachineFunction<Gpu>, opcode: Opcode, bank: Bank, word: Operand, slot: number): MachineInstruction {
  const operands = [word, frameIndex(slot)];
  if (bank !== Bank.SGPR) operands.push(use(STACK_POINTER, WHOLE_REGISTER, OperandFlag.Undef), immediate(0));
  return build(fn.target, opcode, operands);
}

/** The short encodings have their masks in VCC, and accumulate in place. */
function suggestRegisters(fn: MachineFunction<Gpu>, instruction: MachineInstruction, suggest: Suggest): void {
  const { opcode, descriptor, operands } = instruction;
  if (accumulatingForm(opcode) !== undefined) {
    const addend = operands[fn.target.instructions.operandIndex(opcode, OperandName.src2)];
    if (addend.isRegister) suggest(operands[0], addend.value, addend.subRegister);
  } else if (e32Form(opcode) !== undefined) {
    for (let index = 0; index < descriptor.operands.length; index++) {
      const operand = operands[index];
      if (operand.isRegister && isVirtual(operand.value) && isLaneMaskOperand(descriptor.operands[index].type)) {
        suggest(operand, Reg.VCC_LO, WHOLE_REGISTER);
      }
    }
  }
}
