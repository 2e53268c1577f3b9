// Finds a kernel, and gives it one description, whichever convention its code object follows.
import { createGpu, type Gpu } from '@wavesmith/amdgpu/gpu';
import { type CodeFunction, type CodeObject, readCodeObject } from '@wavesmith/amdgpu/object/code-object';
import { type Bits, readBits } from '@wavesmith/amdgpu/object/descriptors/bits';
import { KERNEL_CODE_FIELDS, KERNEL_CODE_SIZE } from '@wavesmith/amdgpu/object/descriptors/kernel-code';
import {
  type KernelDescriptor,
  unpackKernelDescriptor,
  unpackProgramResources,
} from '@wavesmith/amdgpu/object/descriptors/kernel-descriptor';
import type { KernelMetadata } from '@wavesmith/amdgpu/object/metadata/hsa';
import { didYouMean, fail } from '@wavesmith/support';
import { bitField } from '../arithmetic/words';

/** The bytes of a code object or of a relocatable object, or what `readCodeObject` made of them. */
export type Code = Uint8Array | CodeObject;

export interface KernelEntry {
  readonly name: string;
  readonly gpu: Gpu;
  /** As offsets into the code object. */
  readonly entry: number;
  readonly descriptorAddress: number;
  readonly descriptor: KernelDescriptor;
  readonly metadata: KernelMetadata | undefined;
  /** With no operating system, the arguments follow nine words that describe the grid. */
  readonly isBare?: boolean;
}

const COMPUTE_PGM_RSRC1 = 0xb848;
const COMPUTE_PGM_RSRC2 = 0xb84c;
const COMPUTE_TMPRING_SIZE = 0xb860;

export function openCode(code: Code): CodeObject {
  return 'elf' in code ? code : readCodeObject(code);
}

/** Where no kernel descriptor gives the size of a wave, it is the GPU's own unless the launch says otherwise. */
export function gpuOf({ gpuName }: CodeObject, waveSize: number | undefined): Gpu {
  const attributes = [gpuName.attributes, waveSize ? `+wavefrontsize${waveSize}` : ''].filter(Boolean);
  return createGpu({ ...gpuName, attributes });
}

/** The one of that name, or the only one there is. */
export function choose<Item extends { name: string }>(
  items: readonly Item[],
  name: string | undefined,
  kind: string,
): Item {
  const names = items.map((item) => item.name);
  if (items.length === 0) fail(`the code has no ${kind}`);
  if (name !== undefined)
    return (
      items[names.indexOf(name)] ??
      fail(`there is no ${kind} '${name}'${didYouMean(name, names) || `; the code has ${listed(names)}`}`)
    );
  return items.length === 1 ? items[0] : fail(`name the ${kind} to run: the code has ${listed(names)}`);
}

function listed(names: readonly string[]): string {
  return names.slice(0, 8).join(', ') + (names.length > 8 ? ` and ${names.length - 8} more` : '');
}

export function kernelsOf(codeObject: CodeObject, waveSize: number | undefined): readonly KernelEntry[] {
  const gpu = gpuOf(codeObject, waveSize);
  if (gpu.os === 'amdhsa') return codeObject.kernels;
  if (gpu.os === 'mesa3d') return codeObject.functions.flatMap((each) => mesaKernel(codeObject, gpu, each) ?? []);
  return codeObject.functions
    .filter(({ config }) => config?.has(COMPUTE_PGM_RSRC1))
    .map((each) => bareKernel(gpu, each));
}

/** `.AMDGPU.config` says how many user SGPRs there are but not what they hold, so the likeliest pointers are taken. */
function bareKernel(gpu: Gpu, { name, address, config }: CodeFunction): KernelEntry {
  const [rsrc1, rsrc2, ring] = [COMPUTE_PGM_RSRC1, COMPUTE_PGM_RSRC2, COMPUTE_TMPRING_SIZE].map(
    (key) => config!.get(key) ?? 0,
  );
  const resources = unpackProgramResources(gpu, rsrc1, rsrc2);
  const descriptor = {
    ...resources,
    groupSegmentFixedSize: bitField(rsrc2, 15, 9) * (gpu.generation === 6 ? 256 : 512),
    privateSegmentFixedSize:
      (gpu.generation >= 11 ? bitField(ring, 12, 15) * 256 : bitField(ring, 12, 13) * 1024) / gpu.waveSize,
    userSgprKernargSegmentPtr: +(resources.userSgprCount >= 2),
    userSgprDispatchPtr: +(resources.userSgprCount >= 4),
    userSgprQueuePtr: +(resources.userSgprCount >= 6),
    userSgprDispatchId: +(resources.userSgprCount >= 8),
  };
  return { name, gpu, entry: address, descriptorAddress: address, descriptor, metadata: undefined, isBare: true };
}

/** An amd_kernel_code_t stands before the code. Its register settings lie where those of a kernel descriptor do. */
function mesaKernel({ elf }: CodeObject, gpu: Gpu, { name, address }: CodeFunction): KernelEntry | undefined {
  const segment = elf.segments.findLast(
    (each) => each.address <= address && address + KERNEL_CODE_SIZE <= each.address + each.bytes.length,
  );
  const record = segment?.bytes.subarray(address - segment.address) ?? new Uint8Array(KERNEL_CODE_SIZE);
  const read = (bits: Bits): number => Number(readBits(record, bits));
  if (read(KERNEL_CODE_FIELDS.amd_code_version_major) !== 1) return undefined;
  const descriptor = {
    ...unpackKernelDescriptor(gpu, record),
    groupSegmentFixedSize: read(KERNEL_CODE_FIELDS.workgroup_group_segment_byte_size),
    privateSegmentFixedSize: read(KERNEL_CODE_FIELDS.workitem_private_segment_byte_size),
    kernargSize: read(KERNEL_CODE_FIELDS.kernarg_segment_byte_size),
    usesDynamicStack: read(KERNEL_CODE_FIELDS.is_dynamic_callstack),
  };
  const entry = address + read(KERNEL_CODE_FIELDS.kernel_code_entry_byte_offset);
  return { name, gpu, entry, descriptorAddress: address, descriptor, metadata: undefined };
}
