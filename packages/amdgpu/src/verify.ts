import type { MachineFunction, MachineInstruction, PhysicalRegister, VerifierRules } from '@wavesmith/machine';
import type { Gpu } from './gpu';
import { registerMask } from './register-masks';
import { isReserved } from './reserved-registers';

export const gpuRules: VerifierRules<Gpu> = {
  isAlwaysLive: (fn, register) => isReserved(fn, register) || holdsCallersValue(fn, register),
  checkInstruction,
};

/** Once the frame is laid out, a register that a function must preserve has its caller's value wherever it is unused. */
function holdsCallersValue(fn: MachineFunction<Gpu>, register: PhysicalRegister): boolean {
  if (fn.frame.unread?.isCalleeSavedInfoValid !== 'true') return false;
  return registerMask(fn.callingConvention === 'amdgpu_gfx' ? 'csr_amdgpu_si_gfx' : 'csr_amdgpu')!.preserves(register);
}

function checkInstruction(_fn: MachineFunction<Gpu>, _instruction: MachineInstruction): string | undefined {
  return undefined;
}
