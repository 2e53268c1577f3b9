// The 64 bytes that tell the hardware how to launch an HSA kernel. One table serves to parse, print, pack and unpack.
import type { Expression, Integer } from '@wavesmith/mc';
import { fail } from '@wavesmith/support';
import { Feature } from '../../generated/features';
import type { Gpu } from '../../gpu';
import { mayBeOn } from '../identity';
import { type Bits, bits, readBits, whole, writeBits } from './bits';
import { sgprGranules, sgprsInGranules, vgprGranules, vgprsInGranules } from './register-counts';

export const KERNEL_DESCRIPTOR_SIZE = 64;
/** The distance from the descriptor to the kernel's first instruction. */
export const ENTRY_OFFSET = whole(16, 8);

/** The words, by offset. */
export const [RSRC3, RSRC1, RSRC2, PROPERTIES] = [44, 48, 52, 56];
export const VGPR_GRANULES = bits(RSRC1, 0, 6);
export const SGPR_GRANULES = bits(RSRC1, 6, 4);

interface Field {
  /** Absent when the field only goes into a count of registers. */
  readonly bits?: Bits;
  /** For one with no bits; 1 unless given. */
  readonly most?: number;
  /** The generations that have it. */
  readonly since?: number;
  readonly until?: number;
  /** 0 unless given. */
  readonly initial?: number | ((gpu: Gpu) => boolean);
  /** How many user SGPRs it fills. */
  readonly userSgprs?: number;
}

/** In the order that assembly lists them. Each has a directive: `ieeeMode` is `.amdhsa_ieee_mode`. */
const FIELDS = {
  groupSegmentFixedSize: { bits: whole(0, 4) },
  privateSegmentFixedSize: { bits: whole(4, 4) },
  kernargSize: { bits: whole(8, 4) },
  userSgprCount: { bits: bits(RSRC2, 1, 5) },
  userSgprPrivateSegmentBuffer: { bits: bits(PROPERTIES, 0), userSgprs: 4, until: 10 },
  userSgprDispatchPtr: { bits: bits(PROPERTIES, 1), userSgprs: 2 },
  userSgprQueuePtr: { bits: bits(PROPERTIES, 2), userSgprs: 2 },
  userSgprKernargSegmentPtr: { bits: bits(PROPERTIES, 3), userSgprs: 2 },
  userSgprDispatchId: { bits: bits(PROPERTIES, 4), userSgprs: 2 },
  userSgprFlatScratchInit: { bits: bits(PROPERTIES, 5), userSgprs: 2, until: 10 },
  userSgprPrivateSegmentSize: { bits: bits(PROPERTIES, 6), userSgprs: 1 },
  wavefrontSize32: { bits: bits(PROPERTIES, 10), since: 10, initial: (gpu) => gpu.waveSize === 32 },
  usesDynamicStack: { bits: bits(PROPERTIES, 11) },
  systemSgprPrivateSegmentWavefrontOffset: { bits: bits(RSRC2, 0), until: 10 },
  enablePrivateSegment: { bits: bits(RSRC2, 0), since: 11 },
  systemSgprWorkgroupIdX: { bits: bits(RSRC2, 7), initial: 1 },
  systemSgprWorkgroupIdY: { bits: bits(RSRC2, 8) },
  systemSgprWorkgroupIdZ: { bits: bits(RSRC2, 9) },
  systemSgprWorkgroupInfo: { bits: bits(RSRC2, 10) },
  systemVgprWorkitemId: { bits: bits(RSRC2, 11, 2) },
  nextFreeVgpr: { most: 512 },
  nextFreeSgpr: { most: 128 },
  reserveVcc: { initial: 1 },
  reserveFlatScratch: { since: 7, until: 10, initial: 1 },
  reserveXnackMask: { since: 8, initial: (gpu) => mayBeOn(gpu.xnack) },
  floatRoundMode32: { bits: bits(RSRC1, 12, 2) },
  floatRoundMode16And64: { bits: bits(RSRC1, 14, 2) },
  floatDenormMode32: { bits: bits(RSRC1, 16, 2) },
  floatDenormMode16And64: { bits: bits(RSRC1, 18, 2), initial: 3 },
  dx10Clamp: { bits: bits(RSRC1, 21), initial: 1 },
  ieeeMode: { bits: bits(RSRC1, 23), initial: 1 },
  fp16Overflow: { bits: bits(RSRC1, 26), since: 9 },
  workgroupProcessorMode: { bits: bits(RSRC1, 29), since: 10, initial: (gpu) => !gpu.has(Feature.CuMode) },
  memoryOrdered: { bits: bits(RSRC1, 30), since: 10, initial: 1 },
  forwardProgress: { bits: bits(RSRC1, 31), since: 10, initial: 1 },
  sharedVgprCount: { bits: bits(RSRC3, 0, 4), since: 10, until: 11 },
  instPrefSize: { bits: bits(RSRC3, 4, 6), since: 11 },
  exceptionFpIeeeInvalidOp: { bits: bits(RSRC2, 24) },
  exceptionFpDenormSrc: { bits: bits(RSRC2, 25) },
  exceptionFpIeeeDivZero: { bits: bits(RSRC2, 26) },
  exceptionFpIeeeOverflow: { bits: bits(RSRC2, 27) },
  exceptionFpIeeeUnderflow: { bits: bits(RSRC2, 28) },
  exceptionFpIeeeInexact: { bits: bits(RSRC2, 29) },
  exceptionIntDivZero: { bits: bits(RSRC2, 30) },
} satisfies Record<string, Field>;

export type DescriptorField = keyof typeof FIELDS;

/** Flags are 0 or 1. A field that the GPU lacks is 0. */
export type KernelDescriptor = Readonly<Record<DescriptorField, number>>;

/** What is left out takes its default; that of `userSgprCount` is the number that the flags fill. */
export type KernelSettings<Value = Expression> = Partial<Record<DescriptorField, Value>> &
  Record<'nextFreeVgpr' | 'nextFreeSgpr', Value>;

export const DESCRIPTOR_FIELDS = Object.keys(FIELDS) as readonly DescriptorField[];

function fieldNamed(name: DescriptorField): Field {
  return FIELDS[name];
}

export function directiveOf(name: DescriptorField): string {
  return `.amdhsa_${name.replace(/And(?=\d)|(?<=Mode)(?=\d)|(?=[A-Z])/g, '_').toLowerCase()}`;
}

export function hasField({ generation }: Gpu, name: DescriptorField): boolean {
  const { since = 0, until = Infinity } = fieldNamed(name);
  return generation >= since && generation <= until;
}

export function checkField(name: DescriptorField, value: Integer): number {
  const { bits, most = bits ? 2 ** bits.width - 1 : 1 } = fieldNamed(name);
  return value >= 0 && value <= most
    ? Number(value)
    : fail(`${directiveOf(name)} must be from 0 to ${most}, not ${value}`);
}

export function withDefaults<Value>(
  gpu: Gpu,
  settings: KernelSettings<Value>,
): Record<DescriptorField, Value | number> {
  const complete = mapFields((name) => {
    const { initial = 0 } = fieldNamed(name);
    return hasField(gpu, name) ? (settings[name] ?? Number(typeof initial === 'number' ? initial : initial(gpu))) : 0;
  });
  return { ...complete, userSgprCount: settings.userSgprCount ?? filledUserSgprs(complete) };
}

function mapFields<Value>(valueOf: (name: DescriptorField) => Value): Record<DescriptorField, Value> {
  return Object.fromEntries(DESCRIPTOR_FIELDS.map((name) => [name, valueOf(name)])) as Record<DescriptorField, Value>;
}

function filledUserSgprs(values: Record<DescriptorField, unknown>): number {
  return DESCRIPTOR_FIELDS.reduce((sum, name) => sum + (values[name] ? (fieldNamed(name).userSgprs ?? 0) : 0), 0);
}

/** Into zeros. It leaves the entry's offset alone. */
export function packKernelDescriptor(gpu: Gpu, settings: KernelSettings<Integer>, record: Uint8Array): void {
  const complete = withDefaults(gpu, settings);
  const descriptor = mapFields((name) => checkField(name, complete[name]));
  const filled = filledUserSgprs(descriptor);
  if (descriptor.userSgprCount < filled) fail(`the user SGPRs that are enabled need .amdhsa_user_sgpr_count ${filled}`);
  if (descriptor.sharedVgprCount && descriptor.wavefrontSize32) fail('only a wave of 64 lanes can share VGPRs');
  for (const name of DESCRIPTOR_FIELDS) {
    const { bits } = fieldNamed(name);
    if (bits && hasField(gpu, name)) writeBits(record, bits, descriptor[name]);
  }
  const special = {
    vcc: !!descriptor.reserveVcc,
    flatScratch: !!descriptor.reserveFlatScratch || !hasField(gpu, 'reserveFlatScratch'),
    xnack: !!descriptor.reserveXnackMask,
  };
  writeBits(record, VGPR_GRANULES, vgprGranules(descriptor.nextFreeVgpr, !!descriptor.wavefrontSize32));
  writeBits(record, SGPR_GRANULES, sgprGranules(gpu, descriptor.nextFreeSgpr, special));
}

/** The counts of registers come back as allocated: rounded up, with the special SGPRs counted in and not reserved. */
export function unpackKernelDescriptor(gpu: Gpu, record: Uint8Array): KernelDescriptor {
  const read = (bits: Bits | undefined): number => (bits ? Number(readBits(record, bits)) : 0);
  const descriptor = mapFields((name) => (hasField(gpu, name) ? read(fieldNamed(name).bits) : 0));
  descriptor.nextFreeVgpr = vgprsInGranules(read(VGPR_GRANULES), !!descriptor.wavefrontSize32);
  descriptor.nextFreeSgpr = sgprsInGranules(gpu, read(SGPR_GRANULES));
  return descriptor;
}

/** The descriptor that gives these values to the registers COMPUTE_PGM_RSRC1 and 2, as `.AMDGPU.config` has them. */
export function unpackProgramResources(gpu: Gpu, rsrc1: number, rsrc2: number): KernelDescriptor {
  const record = new Uint8Array(KERNEL_DESCRIPTOR_SIZE);
  writeBits(record, whole(RSRC1, 4), rsrc1);
  writeBits(record, whole(RSRC2, 4), rsrc2);
  writeBits(record, FIELDS.wavefrontSize32.bits, Number(gpu.waveSize === 32));
  return unpackKernelDescriptor(gpu, record);
}

/** The reverse. The descriptor's other fields are dropped. */
export function packProgramResources(gpu: Gpu, settings: KernelSettings<Integer>): { rsrc1: number; rsrc2: number } {
  const record = new Uint8Array(KERNEL_DESCRIPTOR_SIZE);
  packKernelDescriptor(gpu, settings, record);
  return { rsrc1: Number(readBits(record, whole(RSRC1, 4))), rsrc2: Number(readBits(record, whole(RSRC2, 4))) };
}
