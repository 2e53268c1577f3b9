import {
  build,
  frameIndex,
  immediate,
  type InstructionDescriptor,
  InstructionFlag,
  type MachineFunction,
  type MachineInstruction,
  type Operand,
  OperandFlag,
  use,
  WHOLE_REGISTER,
  writes,
} from '@wavesmith/machine';
import type { Hints } from '@wavesmith/passes/allocation/hints';
import type { AllocationTarget, RegisterModel } from '@wavesmith/passes/allocation/target';
import { fail } from '@wavesmith/support';
import { functionInfo } from '../function-info';
import { instructions } from '../generated/instructions';
import { Opcode } from '../generated/opcodes';
import { OperandName } from '../generated/operands';
import { accumulatingForm, e32Form, isLaneMaskOperand, isLaneModePseudo, isTerminatorMove } from '../generated/queries';
import { Bank, Reg, registers } from '../generated/registers';
import type { Gpu } from '../gpu';
import { laneMaskOf } from '../lane-mask';
import { registerFileOf } from './register-files';
import { LANE_SLOT, STACK_POINTER } from './stack-registers';

export const registerModel: RegisterModel = {
  wordBits: 32,
  isMode: (register) =>
    register === Reg.EXEC || register === Reg.MODE || register === Reg.EXEC_LO || register === Reg.EXEC_HI,
};

export const allocationTarget: AllocationTarget<Gpu> = {
  ...registerModel,
  banks: [Bank.SGPR, Bank.AGPR, Bank.VGPR],
  registerFile: registerFileOf,
  suggestRegisters,
  isTemporary: (register) => register === Reg.SCC || register === Reg.VCC || register === Reg.VCC_LO,

  // A vector copy above the instruction that turns lanes on again would miss those lanes.
  isBlockPrologue: (instruction) =>
    !instruction.is(InstructionFlag.isTerminator) && writes(registers, instruction, Reg.EXEC),
  // Whole-wave code stops at the copy where divergent paths meet.
  tracesPhiCopies: ({ blocks }) =>
    blocks.some((block) => block.instructions.some(({ opcode }) => isLaneModePseudo(opcode))),
  terminatorCopy: (fn, destination, source) => build(fn.target, laneMaskOf(fn.target).movTerm, [destination, source]),
  isTerminatorCopy: ({ opcode }) => isTerminatorMove(opcode),
  invalidatesReloads: (instruction, bank) => bank !== Bank.SGPR && writes(registers, instruction, Reg.EXEC),
  // No few instructions would hide the latency of the stack.
  reloadLead: (bank) => (bank === Bank.SGPR ? 4 : 0),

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
function suggestRegisters(_: MachineFunction<Gpu>, instruction: MachineInstruction, hints: Hints): void {
  const { opcode, operands } = instruction;
  const wishes = (wishesByOpcode[opcode] ??= wishesOf(instruction.descriptor));
  const addend = wishes.addend < 0 ? undefined : operands[wishes.addend];
  if (addend?.isRegister) hints.suggest(operands[0], addend.value, addend.subRegister);
  for (const index of wishes.masks) {
    if (operands[index].isRegister) hints.suggest(operands[index], Reg.VCC_LO, WHOLE_REGISTER);
  }
}

/** Indices of operands; the addend's is -1 if there is none. */
interface Wishes {
  readonly addend: number;
  readonly masks: readonly number[];
}

const wishesByOpcode = new Array<Wishes | undefined>(instructions.count);

function wishesOf({ opcode, operands }: InstructionDescriptor): Wishes {
  return {
    addend: accumulatingForm(opcode) === undefined ? -1 : instructions.operandIndex(opcode, OperandName.src2),
    masks: [...operands.keys()].filter(
      (index) => e32Form(opcode) !== undefined && isLaneMaskOperand(operands[index].type),
    ),
  };
}
