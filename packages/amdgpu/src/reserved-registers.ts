import { type MachineFunction, NO_REGISTER, type PhysicalRegister } from '@wavesmith/machine';
import { registerLimits } from './allocation/limits';
import { functionInfo } from './function-info';
import { Bank, Reg, RegClass, registers } from './generated/registers';
import type { Gpu } from './gpu';

/** Whether a part of the register has a fixed role in this function, or is beyond its use: liveness tracks neither. */
export function isReserved(fn: MachineFunction<Gpu>, register: PhysicalRegister): boolean {
  const info = functionInfo(fn);
  const overlaps = (other: PhysicalRegister): boolean => other !== NO_REGISTER && registers.overlap(register, other);
  const last = registers.unitRegister(registers.units(register).at(-1)!);
  if (register === Reg.SCC || registers.bank(register) === Bank.AGPR) return false;
  if (overlaps(Reg.VCC)) return fn.target.waveSize === 32 && overlaps(Reg.VCC_HI);
  if (registers.bank(register) === Bank.VGPR) {
    return (
      last - Reg.VGPR0 >= registerLimits(fn).vgprs || [...info.wwmReservedRegs, ...info.spillPhysVGPRs].some(overlaps)
    );
  }
  if (!registers.registerClass(RegClass.SGPR_32).contains(last) || last - Reg.SGPR0 >= registerLimits(fn).sgprs)
    return true;
  const { scratchRSrcReg, stackPtrOffsetReg, frameOffsetReg, sgprForEXECCopy, longBranchReservedReg } = info;
  return [scratchRSrcReg, stackPtrOffsetReg, frameOffsetReg, sgprForEXECCopy, longBranchReservedReg].some(overlaps);
}
