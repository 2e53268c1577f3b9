// What the memory instructions can do, and what is known of the memory that a load reads.
import { type FunctionBody, type Instruction, type IrFunction, IrOpcode, ValueKind } from '@wavesmith/ir';
import { AccessFlag, type MemoryAccess } from '@wavesmith/machine';
import { underlyingObject } from '@wavesmith/passes/lowering/origins';
import { AddressSpace } from '../address-spaces';
import { Feature } from '../generated/features';
import type { Gpu } from '../gpu';
import { isSegment } from './addresses';
import { isEntryPoint, isKernel } from './conventions';

export function widestPiece(gpu: Gpu, { size, alignment, addressSpace, flags }: MemoryAccess): number {
  if (addressSpace === AddressSpace.Region) return [8, 4, 2, 1].find((piece) => piece <= Math.min(size, alignment))!;
  const mayBeUnaligned =
    gpu.os === 'amdhsa' &&
    gpu.has(addressSpace === AddressSpace.Flat ? Feature.UnalignedScratchAccess : Feature.UnalignedBufferAccess);
  if (size < 4 || (alignment < 4 && (isSegment(addressSpace) || !mayBeUnaligned))) return Math.min(2, size, alignment);
  // The stack is interleaved word by word, and a flat address may point into it or into LDS.
  if (addressSpace === AddressSpace.Private && !gpu.has(Feature.ArchitectedFlatScratch)) return 4;
  const mayBeLocal = addressSpace === AddressSpace.Flat && gpu.has(Feature.LdsMisalignedBug);
  const limit = addressSpace === AddressSpace.Local ? 2 * alignment : mayBeLocal ? Math.max(4, alignment) : 16;
  const hasThreeWords = gpu.generation >= 7 && addressSpace !== AddressSpace.Local && !(flags & AccessFlag.Invariant);
  return [16, 12, 8, 4].find((piece) => piece <= Math.min(size, limit) && (piece !== 12 || hasThreeWords))!;
}

export function hasAtomic(
  gpu: Gpu,
  { predicate, type, attachments }: Instruction,
  { size, addressSpace }: MemoryAccess,
): boolean {
  if (size < 4 || ['nand', 'usub_cond', 'usub_sat'].includes(predicate)) return false;
  if (!predicate.startsWith('f')) return true;
  if (type.length > 1) return false;
  const isExtreme = predicate === 'fmin' || predicate === 'fmax';
  if (addressSpace === AddressSpace.Local)
    return isExtreme || (predicate === 'fadd' && size === 4 && gpu.generation >= 8);
  // The bus to the host's memory carries no atomics on floats.
  const features = FLOAT_EXTREMES.get(addressSpace);
  return (
    isExtreme &&
    features !== undefined &&
    attachments.has('amdgpu.no.fine.grained.memory') &&
    gpu.has(features[size / 4 - 1])
  );
}

/** What the minimum and maximum of floats, and of doubles, need. */
const FLOAT_EXTREMES: ReadonlyMap<number, readonly Feature[]> = new Map([
  [AddressSpace.Global, [Feature.AtomicFMinFMaxF32GlobalInsts, Feature.AtomicFMinFMaxF64GlobalInsts]],
  [AddressSpace.Flat, [Feature.AtomicFMinFMaxF32FlatInsts, Feature.AtomicFMinFMaxF64FlatInsts]],
]);

export function isInvariant(fn: IrFunction, { operands: [pointer], attachments }: Instruction): boolean {
  const { addressSpace } = pointer.type;
  if (addressSpace === AddressSpace.Constant || addressSpace === AddressSpace.Constant32Bit) return true;
  const base = underlyingObject(pointer);
  if (attachments.has('invariant.load') || (base.kind === ValueKind.Variable && base.isConstant)) return true;
  if (base.kind !== ValueKind.Argument || !isKernel(fn.callingConvention)) return false;
  return base.attributes.named.has('noalias') && base.attributes.named.has('readonly');
}

/** The loads of an entry point that no write to global memory can come before. */
export function findUnclobberedLoads(fn: IrFunction, { blocks, graph }: FunctionBody): Set<Instruction> {
  const loads = new Set<Instruction>();
  if (!isEntryPoint(fn.callingConvention)) return loads;
  const clobbered = new Set(blocks.filter((block) => block.instructions.some(mayWrite)).flatMap(({ id }) => graph[id]));
  for (const id of clobbered) for (const successor of graph[id]) clobbered.add(successor);
  for (const { id, instructions } of blocks) {
    let isClobbered = clobbered.has(id);
    for (const instruction of instructions) {
      isClobbered ||= mayWrite(instruction);
      if (instruction.opcode !== IrOpcode.Load) continue;
      if (!isClobbered || instruction.attachments.has('amdgpu.noclobber')) loads.add(instruction);
    }
  }
  return loads;
}

/** Whether it may write global memory, or let this wave see what another wrote. */
function mayWrite({ opcode, operands, atomicity, call }: Instruction): boolean {
  if (opcode === IrOpcode.Store && atomicity === undefined) return !isSegment(operands[1].type.addressSpace);
  if (call === undefined) return atomicity !== undefined;
  return call.callee.kind !== ValueKind.Function || !ONLY_COMPUTES.test(call.callee.name);
}

/** Intrinsics do not say what they touch, so those are named that write, and all others only compute. */
const ONLY_COMPUTES = /^llvm\.(?!.*(store|atomic|barrier|mem(cpy|move|set)|scatter))/;
