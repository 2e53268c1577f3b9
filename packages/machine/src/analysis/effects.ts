import type { MachineInstruction } from '../code/instruction';
import { OperandKind } from '../code/operand';
import { isVirtual, NO_REGISTER, type Register, type RegisterTable } from '../description/registers';

/** Whether two registers, physical or virtual, share anything. */
export function aliases(registers: RegisterTable, first: Register, second: Register): boolean {
  if (first === NO_REGISTER || second === NO_REGISTER) return false;
  return first === second || (!isVirtual(first) && !isVirtual(second) && registers.overlap(first, second));
}

/** Whether any input, even an undefined one, names a part of the register. */
export function reads(registers: RegisterTable, instruction: MachineInstruction, register: Register): boolean {
  for (const operand of instruction.operands) {
    if (operand.isUse && aliases(registers, operand.value, register)) return true;
  }
  return false;
}

/** Whether any part of the register may change, by an output or because a call does not preserve it. */
export function writes(registers: RegisterTable, instruction: MachineInstruction, register: Register): boolean {
  for (const operand of instruction.operands) {
    if (operand.isDef && aliases(registers, operand.value, register)) return true;
    if (operand.kind === OperandKind.RegisterMask && !isVirtual(register) && !operand.mask.preserves(register)) {
      return true;
    }
  }
  return false;
}
