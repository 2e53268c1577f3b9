// What instructions have to do with EXEC and SCC.
import {
  GenericOpcode,
  InstructionFlag,
  isVirtual,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  type Operand,
  OperandFlag,
  reads,
  type Register,
  writes,
} from '@wavesmith/machine';
import { isSALU } from '../../generated/queries';
import { Bank, Reg, registers } from '../../generated/registers';

export function bankOf(fn: MachineFunction, register: Register): number {
  return isVirtual(register) ? fn.classOf(register).bank : registers.bank(register);
}

export function writesExec(instruction: MachineInstruction): boolean {
  return writes(registers, instruction, Reg.EXEC);
}

/** Whether it matters which lanes are on. A copy to a vector register names no EXEC, but becomes a vector move. */
export function dependsOnExec(fn: MachineFunction, instruction: MachineInstruction): boolean {
  const { opcode, operands } = instruction;
  if (instruction.is(InstructionFlag.isMeta)) return false;
  const isCopy = opcode === GenericOpcode.COPY || opcode === GenericOpcode.SUBREG_TO_REG;
  const isScalar = isCopy ? bankOf(fn, operands[0].value) === Bank.SGPR : isSALU(opcode);
  return !isScalar || instruction.is(InstructionFlag.isCall) || reads(registers, instruction, Reg.EXEC);
}

export function sccOutput(instruction: MachineInstruction): Operand | undefined {
  return instruction.operands.find((operand) => operand.isDef && operand.value === Reg.SCC);
}

export function withDeadScc(instruction: MachineInstruction): MachineInstruction {
  sccOutput(instruction)!.flags |= OperandFlag.Dead;
  return instruction;
}

/** Whether the value that a physical register has just before an index may still be read. Needs no kill flags. */
export function isLiveAt(block: MachineBlock, start: number, register: Register): boolean {
  return registers.units(register).some((unit) => isUnitLiveAt(block, start, unit));
}

function isUnitLiveAt({ instructions, successors }: MachineBlock, start: number, unit: number): boolean {
  for (let index = start; index < instructions.length; index++) {
    let isWritten = false;
    for (const operand of instructions[index].operands) {
      if (!operand.isRegister || !hasUnit(operand.value, unit)) continue;
      if (operand.readsRegister) return true;
      isWritten ||= operand.isDef;
    }
    if (isWritten) return false;
  }
  for (const { liveIns } of successors) for (const register of liveIns) if (hasUnit(register, unit)) return true;
  return false;
}

function hasUnit(register: Register, wanted: number): boolean {
  if (!isVirtual(register)) for (const unit of registers.units(register)) if (unit === wanted) return true;
  return false;
}

/** Whether SCC is live before each instruction, and at the end. */
export function sccLiveness({ instructions, successors }: MachineBlock): Uint8Array {
  const isLive = new Uint8Array(instructions.length + 1);
  isLive[instructions.length] = Number(successors.some(({ liveIns }) => liveIns.includes(Reg.SCC)));
  for (let index = instructions.length - 1; index >= 0; index--) {
    const mentions = instructions[index].operands.filter((operand) => operand.isRegister && operand.value === Reg.SCC);
    isLive[index] =
      mentions.length === 0 ? isLive[index + 1] : Number(mentions.some((operand) => operand.readsRegister));
  }
  return isLive;
}

/** A copy of an input that is about to move, or to be read again later. */
export function unkilled(operand: Operand): Operand {
  operand.flags &= ~OperandFlag.Kill;
  return operand.clone();
}
