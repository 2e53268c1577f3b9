// What an HSA runtime is told about a kernel.
import { type Argument, type IrFunction, TypeKind } from '@wavesmith/ir';
import { symbolName } from '@wavesmith/mc/emit/symbols';
import { AddressSpace } from '../../address-spaces';
import { Feature } from '../../generated/features';
import type { KernelArgument } from '../../lowering/kernel-arguments';
import { flatWorkGroupSize, requiredWorkGroupSize } from '../../lowering/work-group';
import type { ArgumentMetadata, KernelMetadata } from '../../object/metadata/hsa';
import type { Launch } from '../launch';

const ADDRESS_SPACE_NAMES = ['generic', 'global', 'region', 'local', 'constant', 'private'];

type Hidden = readonly [kind: string, offset: number, size: number, isWanted?: (launch: Launch) => boolean];

const inEachDimension = (kind: string, offset: number, size: number): Hidden[] =>
  ['x', 'y', 'z'].map((axis, index) => [`${kind}_${axis}`, offset + index * size, size]);
const unless =
  (attribute: string) =>
  ({ source }: Launch): boolean =>
    !source.attributes.has(`amdgpu-no-${attribute}`);
const lacksApertures = ({ gpu }: Launch): boolean => !gpu.has(Feature.ApertureRegs);

/** The arguments that the runtime adds, from code object version 5 on. */
const HIDDEN_ARGUMENTS: readonly Hidden[] = [
  ...inEachDimension('block_count', 0, 4),
  ...inEachDimension('group_size', 12, 2),
  ...inEachDimension('remainder', 18, 2),
  ...inEachDimension('global_offset', 40, 8),
  ['grid_dims', 64, 2],
  ['hostcall_buffer', 80, 8, unless('hostcall-ptr')],
  ['multigrid_sync_arg', 88, 8, unless('multigrid-sync-arg')],
  ['heap_v1', 96, 8, unless('heap-ptr')],
  ['default_queue', 104, 8, unless('default-queue')],
  ['completion_action', 112, 8, unless('completion-action')],
  ['dynamic_lds_size', 120, 4],
  ['private_base', 192, 4, lacksApertures],
  ['shared_base', 196, 4, lacksApertures],
  ['queue_ptr', 200, 8, unless('queue-ptr')],
];

/** In version 4 each has eight bytes, and one that is not wanted keeps its place. */
const EARLY_HIDDEN_ARGUMENTS: readonly Hidden[] = [
  ...inEachDimension('global_offset', 0, 8),
  ['hostcall_buffer', 24, 8, unless('hostcall-ptr')],
  ['default_queue', 32, 8, unless('default-queue')],
  ['completion_action', 40, 8, unless('completion-action')],
  ['multigrid_sync_arg', 48, 8, unless('multigrid-sync-arg')],
];

function hiddenArguments(launch: Launch): ArgumentMetadata[] {
  const { version, argumentBlock, argumentBytes } = launch;
  return (version === 4 ? EARLY_HIDDEN_ARGUMENTS : HIDDEN_ARGUMENTS).flatMap(([kind, start, size, isWanted]) => {
    const [offset, isUsed] = [argumentBlock.hiddenOffset + start, isWanted?.(launch) ?? true];
    if (offset + size > argumentBytes || (!isUsed && version > 4)) return [];
    return { '.offset': offset, '.size': size, '.value_kind': `hidden_${isUsed ? kind : 'none'}` };
  });
}

export function kernelMetadata(launch: Launch): KernelMetadata {
  const { gpu, source, info, resources, argumentBlock } = launch;
  const hidden = hiddenArguments(launch);
  const kind = ['init', 'fini'].find((name) => source.attributes.has(`device-${name}`));
  const required = requiredWorkGroupSize(source);
  return {
    '.name': source.name,
    '.symbol': `${symbolName(source)}.kd`,
    '.args': [...argumentBlock.explicit.map((argument) => describeArgument(source, argument)), ...hidden],
    '.kernarg_segment_size': launch.argumentBytes,
    '.kernarg_segment_align': Math.max(argumentBlock.alignment, hidden.length > 0 ? 8 : 4),
    '.group_segment_fixed_size': info.ldsSize,
    '.private_segment_fixed_size': resources.stack,
    ...(launch.version > 4 && { '.uses_dynamic_stack': resources.hasDynamicStack }),
    ...(kind && { '.kind': kind }),
    '.wavefront_size': gpu.waveSize,
    '.sgpr_count': launch.sgprCount,
    '.vgpr_count': resources.vgprs,
    '.max_flat_workgroup_size': flatWorkGroupSize(source),
    ...(required && { '.reqd_workgroup_size': required }),
    ...(source.attributes.get('uniform-work-group-size') === 'true' && { '.uniform_work_group_size': 1 }),
    ...(gpu.generation >= 10 && { '.workgroup_processor_mode': Number(!gpu.has(Feature.CuMode)) }),
  };
}

function describeArgument(fn: IrFunction, { parameter, offset, size }: KernelArgument): ArgumentMetadata {
  const stated = (kind: string): string | undefined => {
    const value = fn.attachments.get(`kernel_arg_${kind}`)?.operands[parameter.id];
    return typeof value === 'string' && value !== '' ? value : undefined;
  };
  const [name, typeName] = [stated('name') ?? parameter.name, stated('type')];
  return {
    '.offset': offset,
    '.size': size,
    '.value_kind': 'by_value',
    ...(name !== '' && { '.name': name }),
    ...(typeName !== undefined && { '.type_name': typeName }),
    ...(parameter.type.kind === TypeKind.Pointer &&
      !parameter.attributes.named.has('byref') &&
      describePointer(parameter)),
  };
}

function describePointer({ type: { addressSpace }, attributes: { named } }: Argument): Partial<ArgumentMetadata> {
  const access = !named.has('noalias')
    ? undefined
    : named.has('readonly')
      ? 'read_only'
      : named.has('writeonly')
        ? 'write_only'
        : undefined;
  const isLocal = addressSpace === AddressSpace.Local;
  return {
    '.value_kind': isLocal ? 'dynamic_shared_pointer' : 'global_buffer',
    ...(addressSpace in ADDRESS_SPACE_NAMES && { '.address_space': ADDRESS_SPACE_NAMES[addressSpace] }),
    ...(isLocal && { '.pointee_align': Number(named.get('align') ?? 1) }),
    ...(access && { '.actual_access': access }),
  };
}
