// The llvm.amdgcn intrinsics that take more than a declared operation.
import { type Instruction, MetadataNode, type Value, ValueKind } from '@wavesmith/ir';
import type { SymbolReference } from '@wavesmith/machine';
import type { Lowering, Parts } from '@wavesmith/passes/lowering/context';
import { Op } from '@wavesmith/passes/dataflow/operations';
import { nothing } from '@wavesmith/passes/lowering/intrinsics/hints';
import { AddressSpace } from '../address-spaces';
import { TargetOp } from '../generated/operations';
import { apertureOf, castAddress, constantBytes } from './addresses';
import { BUFFER_INTRINSICS } from './buffers';
import { isKernel } from './conventions';
import { DATA_SHARE_INTRINSICS } from './data-share';
import type { GpuLowering } from './hooks';
import { AssemblyLowering } from './inline-assembly';
import { LANE_INTRINSICS } from './lanes';
import { PRELOADS } from './preloads';
import { VARIADIC_INTRINSICS } from './variadics';

export type GpuIntrinsic = (lowering: Lowering, call: Instruction, target: GpuLowering) => Parts | void;

const isIn =
  (segment: AddressSpace): GpuIntrinsic =>
  (lowering, { operands: [pointer] }, target) => {
    const { builder } = lowering;
    return [
      builder.compare(Op.seteq, builder.word(lowering.scalarOf(pointer), 1), apertureOf(lowering, target, segment)),
    ];
  };

const scaleForDivision: GpuIntrinsic = (lowering, { operands }) => {
  const { builder } = lowering;
  const inputs = operands.map((value) => lowering.scalarOf(value));
  return [
    builder.build(TargetOp.div_scale, inputs[0].width, inputs),
    builder.build(TargetOp.div_scale_flag, 1, inputs),
  ];
};

/** The string in an argument such as `metadata !{!"m0"}`. */
function nameIn(lowering: Lowering, argument: Value): string {
  const metadata = argument.kind === ValueKind.Metadata ? argument.metadata : undefined;
  const name = metadata instanceof MetadataNode ? metadata.operands[0] : undefined;
  return typeof name === 'string' ? name : lowering.unsupported('an argument that is no metadata with a name');
}

const relocatedConstant: GpuIntrinsic = (lowering, { operands }) => {
  const { builder, graph } = lowering;
  const symbol: SymbolReference = {
    scope: 'external',
    name: nameIn(lowering, operands[0]),
    offset: 0,
    specifier: 'amdgpu-abs32-lo',
  };
  return [builder.build(TargetOp.absolute, 32, [graph.leaf(Op.symbol, 32, 0, symbol)])];
};

// A named register is reached as empty inline assembly would reach it.
const readRegister: GpuIntrinsic = (lowering, { type, operands }, { gpu }) =>
  new AssemblyLowering(lowering, gpu).lower('', `={${nameIn(lowering, operands[0])}}`, true, type, []);
const writeRegister: GpuIntrinsic = (lowering, { type, operands: [name, value] }, { gpu }) =>
  new AssemblyLowering(lowering, gpu).lower('', `{${nameIn(lowering, name)}}`, true, type, [value]);

/** Only HSA installs a handler. Without one, the hardware passes over `s_trap`. */
const trap: GpuIntrinsic = ({ builder }, _, { gpu }) =>
  void builder.build(gpu.os === 'amdhsa' ? TargetOp.trap : TargetOp.endpgm, 0, []);

/** Without HSA, the sizes of the launch come before a kernel's arguments. */
const launchWord =
  (index: number): GpuIntrinsic =>
  (lowering, _, target) => {
    const { builder } = lowering;
    if (target.gpu.os === 'amdhsa') lowering.unsupported('an llvm.r600 intrinsic under HSA');
    return [
      builder.load(
        32,
        builder.binary(Op.add, target.preloaded(lowering, 'kernargSegmentPtr'), 4 * index),
        constantBytes(4),
      ),
    ];
  };

/** By the name after `llvm.amdgcn.`. */
export const GPU_INTRINSICS: Readonly<Record<string, GpuIntrinsic | undefined>> = {
  ...Object.fromEntries(
    PRELOADS.map(({ name, intrinsic }): [string, GpuIntrinsic] => [
      intrinsic,
      (lowering, _, target) => [target.preloaded(lowering, name)],
    ]),
  ),
  // Only a kernel has arguments in memory.
  'kernarg.segment.ptr': (lowering, _, target) => [
    isKernel(lowering.fn.callingConvention)
      ? target.preloaded(lowering, 'kernargSegmentPtr')
      : lowering.graph.constant(64, 0n),
  ],
  ...BUFFER_INTRINSICS,
  ...LANE_INTRINSICS,
  ...DATA_SHARE_INTRINSICS,
  'div.scale': scaleForDivision,
  'reloc.constant': relocatedConstant,
  'addrspacecast.nonnull': (lowering, { type, operands: [pointer] }, target) =>
    castAddress(lowering, target, lowering.partsOf(pointer), pointer.type, type),
  unreachable: nothing,
  dead: nothing,
  groupstaticsize: ({ graph }, _, target) => [graph.word(target.local.size)],
  wavefrontsize: ({ graph }, _, { gpu }) => [graph.word(gpu.waveSize)],
  'is.shared': isIn(AddressSpace.Local),
  'is.private': isIn(AddressSpace.Private),
};

/** By the name after `llvm.`. */
export const OTHER_INTRINSICS: Readonly<Record<string, GpuIntrinsic | undefined>> = {
  ...VARIADIC_INTRINSICS,
  read_register: readRegister,
  read_volatile_register: readRegister,
  write_register: writeRegister,
  trap,
  ubsantrap: trap,
  ...Object.fromEntries(
    ['ngroups', 'global.size', 'local.size']
      .flatMap((name) => ['x', 'y', 'z'].map((axis) => `r600.read.${name}.${axis}`))
      .map((name, index) => [name, launchWord(index)]),
  ),
};
