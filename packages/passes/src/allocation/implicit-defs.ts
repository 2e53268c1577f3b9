// processimpdefs: an undefined value needs no register. Its reads are marked, and its definition goes.
//
//   %0 = IMPLICIT_DEF
//   %1 = COPY %0
//   %2 = PHI %1, %bb.0, …                     %2 = PHI undef %1, %bb.0, …
import { GenericOpcode, isVirtual, type MachineFunction, OperandFlag, virtualIndex } from '@wavesmith/machine';
import { isPlainCopy } from './copies';

export function processImplicitDefs(fn: MachineFunction): void {
  const isUndefined = new Uint8Array(fn.virtualClasses.length);
  const holdsNothing = (register: number): boolean => isVirtual(register) && isUndefined[virtualIndex(register)] === 1;
  let hasAny = false;
  for (const { instructions } of fn.blocks) {
    for (const instruction of instructions) {
      const { opcode, operands } = instruction;
      if (opcode !== GenericOpcode.IMPLICIT_DEF && !(isPlainCopy(instruction) && holdsNothing(operands[1].value)))
        continue;
      if (!isVirtual(operands[0].value)) continue;
      isUndefined[virtualIndex(operands[0].value)] = 1;
      hasAny = true;
    }
  }
  if (!hasAny) return;
  for (const block of fn.blocks) {
    block.instructions = block.instructions.filter(({ operands }) => {
      for (const operand of operands) {
        if (!operand.isRegister || !holdsNothing(operand.value)) continue;
        if (operand.isDef) return false;
        operand.flags |= OperandFlag.Undef;
      }
      return true;
    });
  }
}
