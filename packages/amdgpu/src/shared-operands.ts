// A third of all operands are one of these three, so instructions share them. No pass may change them.
import { immediate, OperandFlag, use, WHOLE_REGISTER } from '@wavesmith/machine';
import { Reg } from './generated/registers';

export const ZERO = immediate(0);
export const READS_EXEC = use(Reg.EXEC, WHOLE_REGISTER, OperandFlag.Implicit);
export const READS_MODE = use(Reg.MODE, WHOLE_REGISTER, OperandFlag.Implicit);

export function areSharedOperandsIntact(): boolean {
  const hasNoHints = (READS_EXEC.flags | READS_MODE.flags) === OperandFlag.Implicit;
  return ZERO.value === 0 && READS_EXEC.value === Reg.EXEC && READS_MODE.value === Reg.MODE && hasNoHints;
}
