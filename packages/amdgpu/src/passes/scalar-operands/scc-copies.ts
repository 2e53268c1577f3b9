// llc's selector moves a uniform condition between SCC and a lane mask with a COPY.
import { immediate, type MachineFunction, type MachineInstruction, use } from '@wavesmith/machine';
import { Opcode } from '../../generated/opcodes';
import { Reg } from '../../generated/registers';
import type { Gpu } from '../../gpu';
import { laneMaskOf } from '../../lane-mask';
import { Code } from '../exec-mask/code';

export function copiesScc({ opcode, operands }: MachineInstruction): boolean {
  return opcode === Opcode.COPY && (operands[0].value === Reg.SCC || operands[1].value === Reg.SCC);
}

/** Leaves any other instruction as it is. A mask may have any bits for lanes that are off. */
export function lowerSccCopy(fn: MachineFunction<Gpu>, instruction: MachineInstruction): MachineInstruction[] {
  if (!copiesScc(instruction)) return [instruction];
  const mask = laneMaskOf(fn.target);
  const [result, source] = instruction.operands;
  const code = new Code(fn, instruction);
  if (source.value === Reg.SCC) {
    code.add(Opcode.COPY, result, code.value(mask.conditionClass, mask.cselect, immediate(-1), immediate(0)));
  } else {
    code.value(mask.registerClass, mask.and, source, use(mask.exec));
  }
  return code.instructions;
}
