// A kill takes lanes out of the live mask and out of EXEC. A demotion makes them helpers, for as long as their quad has
// a live lane. Either ends the wave once no lane is live.
import { def, type MachineFunction, type MachineInstruction, type Operand, use } from '@wavesmith/machine';
import { Opcode } from '../../generated/opcodes';
import { needsLiveLanes } from '../../generated/queries';
import type { Gpu } from '../../gpu';
import { laneMaskOf } from '../../lane-mask';
import { Code } from '../exec-mask/code';

/** Leaves any other instruction as it is. */
export function lowerLiveLanePseudo(
  fn: MachineFunction<Gpu>,
  instruction: MachineInstruction,
  live: Operand,
  hasHelpers: boolean,
): MachineInstruction[] {
  if (!needsLiveLanes(instruction.opcode)) return [instruction];
  const mask = laneMaskOf(fn.target);
  const code = new Code(fn, instruction);
  const [first, goesWhen] = instruction.operands;
  if (first.isDef) {
    code.add(Opcode.COPY, first, live);
    return code.instructions;
  }
  const exec = use(mask.exec);
  const going = code.value(mask.registerClass, goesWhen.value === 0 ? mask.andn2 : mask.and, exec, first);
  code.add(mask.andn2, def(live.value), live, going);
  code.add(Opcode.SI_EARLY_TERMINATE_SCC0);
  if (hasHelpers && instruction.opcode === Opcode.SI_DEMOTE_I1) {
    code.add(mask.and, def(mask.exec), exec, code.value(mask.registerClass, mask.wqm, live));
  } else {
    code.add(mask.andn2, def(mask.exec), exec, going);
  }
  return code.instructions;
}
