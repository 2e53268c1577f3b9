// A FLAT access counts on two counters, and needs the wait of the memory that it reaches. It is taken to reach global
// memory unless the code forms an LDS address, for which it has to learn where LDS lies among flat addresses.
import { isSegmentAccess } from '@wavesmith/amdgpu/generated/hazards';
import { Opcode } from '@wavesmith/amdgpu/generated/opcodes';
import { OperandName } from '@wavesmith/amdgpu/generated/operands';
import { isFLAT, isSMRD } from '@wavesmith/amdgpu/generated/queries';
import { Reg } from '@wavesmith/amdgpu/generated/registers';
import type { Gpu } from '@wavesmith/amdgpu/gpu';
import { namedOperand } from '@wavesmith/amdgpu/hazards/selections';
import type { Kernel } from '@wavesmith/amdgpu/object/code-object';
import { unpackHardwareRegister } from '@wavesmith/amdgpu/syntax/hardware-register';
import type { MachineInstruction } from '@wavesmith/machine';
import { instructionsOf, type Routine } from './routines';

const SH_MEM_BASES = 15;
/** Where a GPU with no register for it reads it: in the queue, or since version 5 among the hidden arguments. */
const [QUEUE_OFFSET, HIDDEN_OFFSET] = [0x40, 0xc4];

export function isPlainFlat({ opcode }: MachineInstruction): boolean {
  return isFLAT(opcode) && !isSegmentAccess(opcode);
}

/** Those that form an LDS address, or that call or are called by one that may. */
export function routinesWithLdsAddresses(
  routines: readonly Routine[],
  kernels: readonly Kernel[],
  version: number | undefined,
): Set<Routine> {
  const byName = new Map(kernels.map((kernel) => [kernel.name, kernel]));
  const forming = routines.filter((routine) => {
    const offsets = apertureOffsets(routine, byName.get(routine.fn.name), version);
    return instructionsOf(routine).some((instruction) => readsAperture(routine.fn.target, instruction, offsets));
  });
  if (forming.some(({ isCalled }) => isCalled)) return new Set(routines);
  return new Set([...forming, ...routines.filter(({ isCalled }) => isCalled && forming.length > 0)]);
}

function apertureOffsets({ fn, isCalled }: Routine, kernel: Kernel | undefined, version = 5): number[] {
  if (fn.target.generation >= 9) return [];
  if (version < 5) return isCalled || kernel?.descriptor.userSgprQueuePtr ? [QUEUE_OFFSET] : [];
  const hidden = kernel?.metadata?.['.args']?.find((argument) => argument['.value_kind'] === 'hidden_shared_base');
  return isCalled ? [HIDDEN_OFFSET] : hidden ? [hidden['.offset']] : [];
}

function readsAperture(gpu: Gpu, instruction: MachineInstruction, offsets: readonly number[]): boolean {
  const { opcode, operands } = instruction;
  if (opcode === Opcode.S_GETREG_B32) {
    const { id, offset, size } = unpackHardwareRegister(operands[1].value);
    return id === SH_MEM_BASES && offset + size > 16;
  }
  if (offsets.length > 0 && isSMRD(opcode) && operands[0]?.isDef) {
    const start = (namedOperand(gpu, instruction, OperandName.offset)?.value ?? NaN) * (gpu.generation < 8 ? 4 : 1);
    return offsets.some(
      (offset) => start <= offset && offset < start + gpu.registers.sizeInBits(operands[0].value) / 8,
    );
  }
  return operands.some(
    ({ isRegister, value }) => isRegister && value !== 0 && gpu.registers.overlap(value, Reg.SRC_SHARED_BASE),
  );
}
