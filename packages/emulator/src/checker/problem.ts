import { codecFor } from '@wavesmith/amdgpu/codec';
import type { Gpu } from '@wavesmith/amdgpu/gpu';
import type { MachineInstruction } from '@wavesmith/machine';

export type FindingKind = 'missing-wait' | 'hazard' | 'strict-wait';

/** What an analysis has to say about one instruction of a routine. */
export interface Problem {
  readonly kind: FindingKind;
  readonly instruction: MachineInstruction;
  readonly message: string;
  /** The earlier instruction that makes it one, on some path. */
  readonly cause?: MachineInstruction;
  /** What to put before the instruction. */
  readonly fix: readonly MachineInstruction[];
}

export function quoted(gpu: Gpu, instructions: readonly MachineInstruction[]): string {
  return instructions.map((instruction) => `'${codecFor(gpu).print(instruction)}'`).join(' and ');
}
