// amd_kernel_code_t: the 256 bytes that stand before a kernel's code on Mesa.
import type { Expression } from '@wavesmith/mc';
import { Feature } from '../../generated/features';
import type { Gpu } from '../../gpu';
import { bits, whole } from './bits';
import { PROPERTIES, RSRC1, RSRC2, SGPR_GRANULES, VGPR_GRANULES } from './kernel-descriptor';

export const KERNEL_CODE_SIZE = 256;

/** Named and ordered as in assembly. */
export const KERNEL_CODE_FIELDS = {
  amd_code_version_major: whole(0, 4),
  amd_code_version_minor: whole(4, 4),
  amd_machine_kind: whole(8, 2),
  amd_machine_version_major: whole(10, 2),
  amd_machine_version_minor: whole(12, 2),
  amd_machine_version_stepping: whole(14, 2),
  kernel_code_entry_byte_offset: whole(16, 8),
  kernel_code_prefetch_byte_size: whole(32, 8),
  granulated_workitem_vgpr_count: VGPR_GRANULES,
  granulated_wavefront_sgpr_count: SGPR_GRANULES,
  priority: bits(RSRC1, 10, 2),
  float_mode: bits(RSRC1, 12, 8),
  priv: bits(RSRC1, 20),
  enable_dx10_clamp: bits(RSRC1, 21),
  debug_mode: bits(RSRC1, 22),
  enable_ieee_mode: bits(RSRC1, 23),
  enable_wgp_mode: bits(RSRC1, 29),
  enable_mem_ordered: bits(RSRC1, 30),
  enable_fwd_progress: bits(RSRC1, 31),
  enable_sgpr_private_segment_wave_byte_offset: bits(RSRC2, 0),
  user_sgpr_count: bits(RSRC2, 1, 5),
  enable_trap_handler: bits(RSRC2, 6),
  enable_sgpr_workgroup_id_x: bits(RSRC2, 7),
  enable_sgpr_workgroup_id_y: bits(RSRC2, 8),
  enable_sgpr_workgroup_id_z: bits(RSRC2, 9),
  enable_sgpr_workgroup_info: bits(RSRC2, 10),
  enable_vgpr_workitem_id: bits(RSRC2, 11, 2),
  enable_exception_msb: bits(RSRC2, 13, 2),
  granulated_lds_size: bits(RSRC2, 15, 9),
  enable_exception: bits(RSRC2, 24, 7),
  enable_sgpr_private_segment_buffer: bits(PROPERTIES, 0),
  enable_sgpr_dispatch_ptr: bits(PROPERTIES, 1),
  enable_sgpr_queue_ptr: bits(PROPERTIES, 2),
  enable_sgpr_kernarg_segment_ptr: bits(PROPERTIES, 3),
  enable_sgpr_dispatch_id: bits(PROPERTIES, 4),
  enable_sgpr_flat_scratch_init: bits(PROPERTIES, 5),
  enable_sgpr_private_segment_size: bits(PROPERTIES, 6),
  enable_sgpr_grid_workgroup_count_x: bits(PROPERTIES, 7),
  enable_sgpr_grid_workgroup_count_y: bits(PROPERTIES, 8),
  enable_sgpr_grid_workgroup_count_z: bits(PROPERTIES, 9),
  enable_wavefront_size32: bits(PROPERTIES, 10),
  enable_ordered_append_gds: bits(PROPERTIES, 16),
  private_element_size: bits(PROPERTIES, 17, 2),
  is_ptr64: bits(PROPERTIES, 19),
  is_dynamic_callstack: bits(PROPERTIES, 20),
  is_debug_enabled: bits(PROPERTIES, 21),
  is_xnack_enabled: bits(PROPERTIES, 22),
  workitem_private_segment_byte_size: whole(60, 4),
  workgroup_group_segment_byte_size: whole(64, 4),
  gds_segment_byte_size: whole(68, 4),
  kernarg_segment_byte_size: whole(72, 8),
  workgroup_fbarrier_count: whole(80, 4),
  wavefront_sgpr_count: whole(84, 2),
  workitem_vgpr_count: whole(86, 2),
  reserved_vgpr_first: whole(88, 2),
  reserved_vgpr_count: whole(90, 2),
  reserved_sgpr_first: whole(92, 2),
  reserved_sgpr_count: whole(94, 2),
  debug_wavefront_private_segment_offset_sgpr: whole(96, 2),
  debug_private_segment_buffer_sgpr: whole(98, 2),
  kernarg_segment_alignment: whole(100, 1),
  group_segment_alignment: whole(101, 1),
  private_segment_alignment: whole(102, 1),
  wavefront_size: whole(103, 1),
  call_convention: whole(104, 4),
  runtime_loader_kernel_symbol: whole(120, 8),
};

export type KernelCodeField = keyof typeof KERNEL_CODE_FIELDS;

/** What is left out takes its default. */
export type KernelCode = Partial<Record<KernelCodeField, Expression>>;

/** Every field in order, with its value. Alignments and the wave's size are powers of two. */
export function kernelCodeEntries(gpu: Gpu, code: KernelCode): [KernelCodeField, Expression][] {
  const isGfx10Plus = Number(gpu.generation >= 10);
  const complete: KernelCode = {
    amd_code_version_major: 1,
    amd_code_version_minor: 2,
    amd_machine_kind: 1,
    amd_machine_version_major: gpu.info.major,
    amd_machine_version_minor: gpu.info.minor,
    amd_machine_version_stepping: gpu.info.stepping,
    kernel_code_entry_byte_offset: KERNEL_CODE_SIZE,
    enable_wgp_mode: gpu.has(Feature.CuMode) ? 0 : isGfx10Plus,
    enable_mem_ordered: isGfx10Plus,
    enable_fwd_progress: isGfx10Plus,
    enable_wavefront_size32: Number(gpu.waveSize === 32),
    kernarg_segment_alignment: 4,
    group_segment_alignment: 4,
    private_segment_alignment: 4,
    wavefront_size: Math.log2(gpu.waveSize),
    call_convention: -1,
    ...code,
  };
  return (Object.keys(KERNEL_CODE_FIELDS) as KernelCodeField[]).map((name) => [name, complete[name] ?? 0]);
}
