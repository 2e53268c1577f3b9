import { type MachineFunction, NO_REGISTER, type PhysicalRegister } from '@wavesmith/machine';
import { functionInfo } from './function-info';
import { Bank, Reg, RegClass, registers } from './generated/registers';
import type { Gpu } from './gpu';

/** From here up, GFX9 and earlier may keep scalar registers for VCC, flat scratch and the scratch descriptor. */
const FIRST_SET_ASIDE = Reg.SGPR0 + 96;

/** Whether a part of the register has a fixed role in this function, so that liveness does not track it. */
export function isReserved(fn: MachineFunction<Gpu>, register: PhysicalRegister): boolean {
  const info = functionInfo(fn);
  const overlaps = (other: PhysicalRegister): boolean => other !== NO_REGISTER && registers.overlap(register, other);
  const bank = registers.bank(register);
  if (bank === Bank.VGPR || bank === Bank.AGPR)
    return info.wwmReservedRegs.some(overlaps) || info.spillPhysVGPRs.some(overlaps);
  if (overlaps(Reg.VCC)) return fn.target.waveSize === 32 && overlaps(Reg.VCC_HI);
  if (register === Reg.SCC) return false;
  const last = registers.unitRegister(registers.units(register).at(-1)!);
  if (!registers.registerClass(RegClass.SGPR_32).contains(last)) return true;
  if (fn.target.generation < 10 && last >= FIRST_SET_ASIDE) return true;
  const { scratchRSrcReg, stackPtrOffsetReg, frameOffsetReg, sgprForEXECCopy, longBranchReservedReg } = info;
  return [scratchRSrcReg, stackPtrOffsetReg, frameOffsetReg, sgprForEXECCopy, longBranchReservedReg].some(overlaps);
}
