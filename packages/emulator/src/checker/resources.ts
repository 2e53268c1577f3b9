import { occupancyOf } from '@wavesmith/amdgpu/allocation/limits';
import type { KernelEntry } from '../launch/entry';

export interface KernelResources {
  readonly name: string;
  readonly waveSize: number;
  readonly vgprs: number;
  /** With VCC and its kin. */
  readonly sgprs: number;
  /** In bytes, for each lane, without a dynamic stack. */
  readonly scratch: number;
  readonly hasDynamicStack: boolean;
  /** In bytes, for each work-group. */
  readonly lds: number;
  /** Waves on each SIMD, with the smallest or the largest work-group that the kernel allows, whichever gives more. */
  readonly occupancy: number;
  /** `waves` when the SIMD has no room for more, however little each takes. */
  readonly limitedBy: 'waves' | 'vgprs' | 'sgprs' | 'work-groups' | 'lds';
}

const LARGEST_WORK_GROUP = 1024;
const LDS_PER_COMPUTE_UNIT = 65536;

const BARRIERS_PER_COMPUTE_UNIT = 16;

/** Waves come in whole work-groups, each of which needs its LDS and, if it has several waves, a barrier. */
function wavesOfWholeGroups({ gpu, descriptor, metadata }: KernelEntry, lds: number): number {
  // From GFX10 on a compute unit has two SIMDs, and a work-group may spread over a pair of units.
  const units = descriptor.workgroupProcessorMode ? 2 : 1;
  const simds = gpu.generation < 10 ? 4 : 2 * units;
  const required = metadata?.['.reqd_workgroup_size']?.reduce((product, size) => product * size, 1);
  const sizes = required ? [required] : [1, metadata?.['.max_flat_workgroup_size'] || LARGEST_WORK_GROUP];
  const occupancies = sizes.map((size) => {
    const waves = Math.ceil(size / gpu.waveSize);
    const barriers = waves > 1 ? units * BARRIERS_PER_COMPUTE_UNIT : Infinity;
    const groups = Math.floor(
      Math.min((occupancyOf(gpu, 0, 0) * simds) / waves, barriers, (units * LDS_PER_COMPUTE_UNIT) / lds),
    );
    return Math.ceil((groups * waves) / simds);
  });
  return Math.max(...occupancies);
}

export function resourcesOf(kernel: KernelEntry): KernelResources {
  const { name, gpu, descriptor, metadata } = kernel;
  const vgprs = metadata?.['.vgpr_count'] ?? descriptor.nextFreeVgpr;
  const sgprs = metadata?.['.sgpr_count'] ?? descriptor.nextFreeSgpr;
  const lds = descriptor.groupSegmentFixedSize;
  const limits = [
    ['waves', occupancyOf(gpu, 0, 0)],
    ['vgprs', occupancyOf(gpu, vgprs, 0)],
    ['sgprs', occupancyOf(gpu, 0, sgprs)],
    ['work-groups', wavesOfWholeGroups(kernel, 0)],
    ['lds', wavesOfWholeGroups(kernel, lds)],
  ] as const;
  const [limitedBy, occupancy] = limits.reduce((least, limit) => (limit[1] < least[1] ? limit : least));
  const [scratch, hasDynamicStack] = [descriptor.privateSegmentFixedSize, descriptor.usesDynamicStack !== 0];
  return { name, waveSize: gpu.waveSize, vgprs, sgprs, scratch, hasDynamicStack, lds, occupancy, limitedBy };
}
