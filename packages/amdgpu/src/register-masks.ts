import type { RegisterMask } from '@wavesmith/machine';
import { registers } from './generated/registers';

const masks = new Map<string, RegisterMask>();

/** A set from PreservedRegisters.td, by its name in MIR, such as `csr_amdgpu`. */
export function registerMask(name: string): RegisterMask | undefined {
  const known = masks.get(name);
  if (known !== undefined) return known;
  const members = /^(csr_)?amdgpu(_|$)/.test(name) ? registers.findClass(name)?.members : undefined;
  if (members === undefined) return undefined;
  const isPreserved = new Uint8Array(registers.unitCount);
  for (const member of members) for (const unit of registers.units(member)) isPreserved[unit] = 1;
  const keeps = (unit: number): boolean => isPreserved[unit] === 1;
  masks.set(name, { name, preserves: (register) => registers.units(register).every(keeps) });
  return masks.get(name);
}
