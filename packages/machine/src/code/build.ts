import type { Opcode } from '../description/instructions';
import { WHOLE_REGISTER } from '../description/registers';
import type { Target } from '../description/target';
import { MachineInstruction } from './instruction';
import { def, type Operand, OperandFlag, use } from './operand';

/** An instruction from its explicit operands, with the ties and implicit registers that its descriptor declares. */
export function build(target: Target, opcode: Opcode, operands: Operand[] = []): MachineInstruction {
  const descriptor = target.instructions.get(opcode);
  for (let index = 0; index < descriptor.operands.length; index++) {
    const { tiedTo, isEarlyClobber } = descriptor.operands[index];
    if (isEarlyClobber) operands[index].flags |= OperandFlag.EarlyClobber;
    if (tiedTo < 0 || !operands[index].isRegister) continue;
    operands[index].tiedTo = tiedTo;
    operands[tiedTo].tiedTo = index;
  }
  const { implicitDefs, implicitUses } = descriptor;
  if (implicitDefs.length + implicitUses.length === 0) return new MachineInstruction(descriptor, operands);
  // Pushing would leave room for sixteen more.
  const all = new Array<Operand>(operands.length + implicitDefs.length + implicitUses.length);
  let count = 0;
  for (const operand of operands) all[count++] = operand;
  for (const register of implicitDefs) {
    all[count++] = def(target.implicitRegister(register), WHOLE_REGISTER, OperandFlag.Implicit);
  }
  for (const register of implicitUses) {
    all[count++] =
      target.sharedUse?.(register) ?? use(target.implicitRegister(register), WHOLE_REGISTER, OperandFlag.Implicit);
  }
  return new MachineInstruction(descriptor, all);
}

/** An instruction that does the work of another, or a part of it, and so has its place in the source. */
export function buildFor(
  original: MachineInstruction,
  target: Target,
  opcode: Opcode,
  operands: Operand[] = [],
): MachineInstruction {
  const instruction = build(target, opcode, operands);
  instruction.sourceOffset = original.sourceOffset;
  if (original.annotations !== '') instruction.annotations = /debug-location .*/.exec(original.annotations)?.[0] ?? '';
  return instruction;
}
