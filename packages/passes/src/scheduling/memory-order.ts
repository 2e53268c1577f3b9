import { AccessFlag, type MachineInstruction } from '@wavesmith/machine';

/** Whether an instruction's memory access is volatile or atomic, so that it has to happen, and in its place. */
export function hasOrderedAccess({ accesses }: MachineInstruction): boolean {
  return accesses.some(({ flags, ordering }) => (flags & AccessFlag.Volatile) !== 0 || ordering !== undefined);
}

export function readsOnlyInvariantMemory({ accesses }: MachineInstruction): boolean {
  return accesses.length > 0 && accesses.every(({ flags }) => (flags & AccessFlag.Invariant) !== 0);
}
