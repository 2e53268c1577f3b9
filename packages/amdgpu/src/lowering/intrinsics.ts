// The llvm.amdgcn intrinsics that take more than a declared operation.
import type { Instruction } from '@wavesmith/ir';
import type { Lowering, Parts } from '@wavesmith/passes/lowering/context';
import { Op } from '@wavesmith/passes/dataflow/operations';
import { resize } from '@wavesmith/passes/lowering/integers';
import { AddressSpace } from '../address-spaces';
import { TargetOp } from '../generated/operations';
import { apertureOf } from './addresses';
import { BUFFER_INTRINSICS } from './buffers';
import type { GpuLowering } from './hooks';
import { PRELOADS } from './preloads';

export type GpuIntrinsic = (lowering: Lowering, call: Instruction, target: GpuLowering) => Parts | void;

const isIn =
  (segment: AddressSpace): GpuIntrinsic =>
  (lowering, { operands: [pointer] }, target) => {
    const { builder } = lowering;
    return [
      builder.compare(Op.seteq, builder.word(lowering.scalarOf(pointer), 1), apertureOf(lowering, target, segment)),
    ];
  };

const ballot: GpuIntrinsic = (lowering, { type, operands: [condition] }, { gpu }) => {
  const { builder } = lowering;
  const lanes = builder.build(TargetOp.ballot, gpu.waveSize, [lowering.scalarOf(condition)]);
  return resize(builder, [lanes], gpu.waveSize, type.bits, false);
};

/** By the name after `llvm.amdgcn.`. */
export const GPU_INTRINSICS: Readonly<Record<string, GpuIntrinsic | undefined>> = {
  ...Object.fromEntries(
    PRELOADS.map(({ name, intrinsic }): [string, GpuIntrinsic] => [
      intrinsic,
      (lowering, _, target) => [target.preloaded(lowering, name)],
    ]),
  ),
  ...BUFFER_INTRINSICS,
  ballot,
  groupstaticsize: ({ graph }, _, target) => [graph.word(target.local.size)],
  wavefrontsize: ({ graph }, _, { gpu }) => [graph.word(gpu.waveSize)],
  'is.shared': isIn(AddressSpace.Local),
  'is.private': isIn(AddressSpace.Private),
};
