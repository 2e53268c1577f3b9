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
  const { instructions, successors } = block;
  const units = new Set(registers.units(register));
  const touches = (other: Register): boolean =>
    !isVirtual(other) && registers.units(other).some((unit) => units.has(unit));
  for (let index = start; index < instructions.length; index++) {
    const { operands } = instructions[index];
    if (operands.some((operand) => operand.readsRegister && touches(operand.value))) return true;
    for (const operand of operands) {
      if (operand.isDef && !isVirtual(operand.value))
        for (const unit of registers.units(operand.value)) units.delete(unit);
    }
    if (units.size === 0) return false;
  }
  return successors.some((successor) => successor.liveIns.some(touches));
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
