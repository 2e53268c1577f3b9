// The operands that MIR has, and that the bits or the text leave out.
import { def, immediate, MachineInstruction, NO_REGISTER, type Operand, use } from '@wavesmith/machine';
import type { Form } from './form';
import type { Slot } from './slot';

/** An output that is given only through its tied input has no register until `withTies`. */
export function impliedOperand(slot: Slot, operands: readonly Operand[]): Operand {
  if (slot.tiedTo >= 0) return use(operands[slot.tiedTo].value);
  if (slot.fixedMask !== 0 && slot.coder.fixedOperand) return slot.coder.fixedOperand(slot);
  return slot.registerClass ? def(NO_REGISTER) : immediate(slot.defaultValue);
}

/** The instruction, with one register at both ends of each tie. */
export function withTies(form: Form, operands: Operand[]): MachineInstruction {
  for (const { index, tiedTo } of form.layout.tiedInputs) {
    const input = operands[index];
    const output = operands[tiedTo];
    if (output.value === NO_REGISTER) output.value = input.value;
    output.tiedTo = index;
    input.tiedTo = tiedTo;
  }
  return new MachineInstruction(form.descriptor, operands);
}
