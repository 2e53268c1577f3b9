import { NO_REGISTER } from '@wavesmith/machine';
import type { Dialect } from '@wavesmith/mc';
import { Bank } from '../generated/registers';
import { VERSION_SYMBOLS } from '../syntax/scalars';
import type { GpuStreamer } from './streamer';

const FIRST_VGPR_ENCODING = 256;
/** The special registers come after the numbered ones. */
const NUMBERED_SGPRS = 106;

/**
 * Sets the symbols that name the GPU's version. For HSA it also gives what keeps `.amdgcn.next_free_vgpr` and
 * `.amdgcn.next_free_sgpr` above every register used so far; a program may set them back between kernels.
 */
export function predefineSymbols({ gpu, symbols }: GpuStreamer): Dialect['onInstruction'] {
  const { major, minor, stepping } = gpu.info;
  for (const { name, value } of VERSION_SYMBOLS) symbols.predefine(name, value);
  if (gpu.os !== 'amdhsa') {
    for (const [name, value] of Object.entries({ major, minor, stepping })) {
      symbols.predefine(`.option.machine_version_${name}`, value);
    }
    return undefined;
  }
  for (const [name, value] of Object.entries({ number: major, minor, stepping })) {
    symbols.predefine(`.amdgcn.gfx_generation_${name}`, value);
  }
  const [vgprs, sgprs] = ['.amdgcn.next_free_vgpr', '.amdgcn.next_free_sgpr'];
  symbols.predefine(vgprs, 0);
  symbols.predefine(sgprs, 0);
  const raise = (name: string, count: number): void => {
    const current = symbols.constantNamed(name);
    if (current !== undefined && current < count) symbols.assign(name, count);
  };
  const { registers } = gpu;
  return ({ operands }) => {
    for (const { isRegister, value } of operands) {
      if (!isRegister || value === NO_REGISTER) continue;
      const end = registers.encoding(value) + Math.ceil(registers.sizeInBits(value) / 32);
      if (registers.bank(value) === Bank.VGPR) raise(vgprs, end - FIRST_VGPR_ENCODING);
      else if (end <= NUMBERED_SGPRS && /^s[[\d]/.test(registers.assemblyName(value))) raise(sgprs, end);
    }
  };
}
