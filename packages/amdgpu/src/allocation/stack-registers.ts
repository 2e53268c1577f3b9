import { type MachineFunction, NO_REGISTER, type PhysicalRegister, type RegisterMask } from '@wavesmith/machine';
import { hasVariableSizedObjects, largestAlignment } from '@wavesmith/passes/frames/layout';
import { functionInfo } from '../function-info';
import { Feature } from '../generated/features';
import { Reg, registers } from '../generated/registers';
import type { Gpu } from '../gpu';
import { registerMask } from '../register-masks';
import { registerLimits } from './limits';

export const STACK_POINTER = Reg.SGPR32;
export const FRAME_POINTER = Reg.SGPR33;
/** Keeps the stack pointer of the entry, in a function that realigns its frame. */
export const BASE_POINTER = Reg.SGPR34;
export const RETURN_ADDRESS = Reg.SGPR30_SGPR31;
export const STACK_ALIGNMENT = 16;
/** The `stackId` of a slot that is a lane of a vector register. */
export const LANE_SLOT = 'sgpr-spill';

/** What a byte of one lane counts for in the registers that point into the stack. */
export function stackScale(gpu: Gpu): number {
  return gpu.has(Feature.ArchitectedFlatScratch) ? 1 : gpu.waveSize;
}

/** The registers that a function's own convention has it preserve. */
export function preservedBy(fn: MachineFunction<Gpu>): RegisterMask {
  if (functionInfo(fn).isEntryFunction) return registerMask('csr_amdgpu_noregs')!;
  return registerMask(fn.callingConvention === 'amdgpu_gfx' ? 'csr_amdgpu_si_gfx' : 'csr_amdgpu')!;
}

/** Whether a register keeps its value while this function runs, whatever it calls. */
export function survivesCalls({ frame }: MachineFunction<Gpu>, register: PhysicalRegister): boolean {
  return (
    !frame.hasCalls || ['csr_amdgpu', 'csr_amdgpu_si_gfx'].every((name) => registerMask(name)!.preserves(register))
  );
}

/** Whether the stack grows beyond the frame, so that the stack pointer has to point past it. */
export function usesStackAbove({ frame }: MachineFunction<Gpu>): boolean {
  return frame.hasCalls || hasVariableSizedObjects(frame);
}

export function realignsFrame(fn: MachineFunction<Gpu>): boolean {
  return !functionInfo(fn).isEntryFunction && largestAlignment(fn.frame) > STACK_ALIGNMENT;
}

/** The scratch descriptor, if the convention or an earlier pass has placed it. */
export function givenDescriptor(fn: MachineFunction<Gpu>): PhysicalRegister | undefined {
  const { isEntryFunction, scratchRSrcReg, argumentInfo } = functionInfo(fn);
  if (!isEntryFunction) return Reg.SGPR0_SGPR1_SGPR2_SGPR3;
  if (scratchRSrcReg !== NO_REGISTER && scratchRSrcReg !== Reg.PRIVATE_RSRC_REG) return scratchRSrcReg;
  return argumentInfo.privateSegmentBuffer?.register;
}

/** Where PAL gives a shader the low half of the address of its table of descriptors. */
export function globalTableRegister({ target, callingConvention }: MachineFunction<Gpu>): PhysicalRegister {
  return target.generation >= 9 && /^amdgpu_[hg]s$/.test(callingConvention) ? Reg.SGPR8 : Reg.SGPR0;
}

/** The runs of four scalar registers that could hold the descriptor, lowest first. */
export function descriptorPlaces(fn: MachineFunction<Gpu>): PhysicalRegister[] {
  return Array.from({ length: (registerLimits(fn).sgprs - 1) >> 2 }, (_, quad) =>
    registers.tupleFrom(Reg.SGPR0 + 4 * quad, 128),
  ).filter((quad) => survivesCalls(fn, quad));
}

/**
 * The scalar registers that allocation leaves alone. An entry function keeps the highest places for its descriptor and
 * for far offsets, which only makes sure that there is room: the frame takes the lowest that turn out unused.
 */
export function reservedScalars(fn: MachineFunction<Gpu>): PhysicalRegister[] {
  const reserved = [givenDescriptor(fn) ?? descriptorPlaces(fn).at(-1)!];
  if (!functionInfo(fn).isEntryFunction) {
    reserved.push(RETURN_ADDRESS, STACK_POINTER, FRAME_POINTER);
    if (realignsFrame(fn)) reserved.push(BASE_POINTER);
    return reserved;
  }
  const highest = Reg.SGPR0 + registerLimits(fn).sgprs - 1;
  return usesStackAbove(fn) ? [...reserved, highest, STACK_POINTER] : [...reserved, highest];
}
