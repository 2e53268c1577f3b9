// The intrinsics for counters and semaphores, and those that older IR has in place of `atomicrmw`.
import { Instruction, IrFlag, IrOpcode, type Ordering, ValueKind } from '@wavesmith/ir';
import { Op, type Operation } from '@wavesmith/passes/dataflow/operations';
import { lowerAtomicUpdate } from '@wavesmith/passes/lowering/atomics';
import { repeat } from '@wavesmith/passes/lowering/loops';
import { AddressSpace } from '../address-spaces';
import { TargetOp } from '../generated/operations';
import { packHardwareRegister } from '../syntax/hardware-register';
import type { GpuIntrinsic } from './intrinsics';

const counting =
  (op: Operation): GpuIntrinsic =>
  (lowering, { operands: [pointer] }) => {
    const isGlobal = lowering.graph.word(Number(pointer.type.addressSpace === AddressSpace.Region));
    return [lowering.builder.build(op, 32, [lowering.scalarOf(pointer), isGlobal])];
  };

/** As ds_ordered_count numbers them. Anything else counts as a compute shader, which is 0. */
const SHADER_TYPES: Readonly<Record<string, number | undefined>> = { amdgpu_ps: 1, amdgpu_vs: 2, amdgpu_gs: 3 };

/** The index has the number of the counter in its low bits and, from GFX10 on, a number of words from bit 24. */
const countingInOrder =
  (isSwap: boolean): GpuIntrinsic =>
  (lowering, { operands }, { gpu }) => {
    const [address, value, , , , index, releases, isDone] = operands.map((operand) => lowering.scalarOf(operand));
    const moreWords = gpu.generation >= 10 ? ((index.value >> 24) - 1) & 3 : 0;
    const shaderType = gpu.generation >= 11 ? 0 : (SHADER_TYPES[lowering.fn.callingConvention] ?? 0);
    const action =
      Number(releases.bits) | (Number(isDone.bits) << 1) | (shaderType << 2) | (Number(isSwap) << 4) | (moreWords << 6);
    const offset = lowering.graph.word(((index.value & 0x3f) << 2) | (action << 8));
    return [lowering.builder.build(TargetOp.ds_ordered_count, 32, [address, value, offset])];
  };

/** The bit of TRAPSTS that says that an operation was dropped. */
const MEMORY_VIOLATION = packHardwareRegister({ id: 3, offset: 8, size: 1 });

/** Before GFX9 the hardware does not try again by itself when the wave was switched out. */
const synchronizing =
  (op: Operation): GpuIntrinsic =>
  (lowering, { operands }, { gpu }) => {
    const { builder, graph } = lowering;
    const inputs = operands.map((operand) => lowering.scalarOf(operand));
    if (gpu.generation >= 9) return void builder.build(op, 0, inputs);
    repeat(builder, [], () => {
      builder.build(TargetOp.s_setreg, 0, [graph.word(MEMORY_VIOLATION), graph.word(0)]);
      builder.build(op, 0, inputs);
      const failed = builder.build(TargetOp.s_getreg, 32, [graph.word(MEMORY_VIOLATION)]);
      return { next: [], isDone: builder.compare(Op.seteq, failed, 0) };
    });
  };

/** By LLVM's numbers. Any other stands for the strongest. */
const ORDERINGS: Readonly<Record<number, Ordering | undefined>> = {
  2: 'monotonic',
  4: 'acquire',
  5: 'release',
  6: 'acq_rel',
};

/** After the address and the value there may be an ordering, a scope that was never used, and whether it is volatile. */
const atomic =
  (operation: string): GpuIntrinsic =>
  (lowering, { type, operands: [pointer, value, order, , volatility], sourceOffset }) => {
    const update = new Instruction(IrOpcode.AtomicRmw, type, [pointer, value], sourceOffset);
    const ordering = (order?.kind === ValueKind.Scalar && ORDERINGS[Number(order.bits)]) || 'seq_cst';
    update.predicate = operation;
    update.alignment = lowering.layout.storeSize(type);
    update.atomicity = { ordering, failureOrdering: ordering, syncScope: 'agent' };
    if (volatility?.kind === ValueKind.Scalar && volatility.bits !== 0n) update.flags |= IrFlag.Volatile;
    return lowerAtomicUpdate(lowering, update);
  };

export const DATA_SHARE_INTRINSICS: Readonly<Record<string, GpuIntrinsic>> = {
  'ds.append': counting(TargetOp.ds_append),
  'ds.consume': counting(TargetOp.ds_consume),
  'ds.ordered.add': countingInOrder(false),
  'ds.ordered.swap': countingInOrder(true),

  'ds.gws.init': synchronizing(TargetOp.gws_init),
  'ds.gws.barrier': synchronizing(TargetOp.gws_barrier),
  'ds.gws.sema.br': synchronizing(TargetOp.gws_release_many),
  'ds.gws.sema.v': synchronizing(TargetOp.gws_release),
  'ds.gws.sema.p': synchronizing(TargetOp.gws_acquire),
  'ds.gws.sema.release.all': synchronizing(TargetOp.gws_release_all),

  'atomic.inc': atomic('uinc_wrap'),
  'atomic.dec': atomic('udec_wrap'),
  'global.atomic.csub': atomic('usub_sat'),
  ...Object.fromEntries(
    ['ds', 'flat.atomic', 'global.atomic'].flatMap((family) =>
      ['fadd', 'fmin', 'fmax', 'fmin.num', 'fmax.num'].map((name) => [`${family}.${name}`, atomic(name.split('.')[0])]),
    ),
  ),
};
