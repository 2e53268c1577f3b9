// The halves of vector registers, `v1.l` and `v1.h`, which the 16-bit instructions of GFX11 name.
import type { PhysicalRegister } from '@wavesmith/machine';
import { Bank, Reg, registers, SubReg } from './generated/registers';

export function isHalf(register: PhysicalRegister): boolean {
  return registers.sizeInBits(register) === 16 && registers.bank(register) === Bank.VGPR;
}

export function isHighHalf(register: PhysicalRegister): boolean {
  return isHalf(register) && halfOf(wholeOf(register), true) === register;
}

export function halfOf(whole: PhysicalRegister, isHigh: boolean): PhysicalRegister {
  return registers.subRegister(whole, isHigh ? SubReg.hi16 : SubReg.lo16);
}

export function wholeOf(half: PhysicalRegister): PhysicalRegister {
  return Reg.VGPR0 + registers.encoding(half) - registers.encoding(Reg.VGPR0);
}
