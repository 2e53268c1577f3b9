// The hardware's stages, and the registers that a driver sets up for each. Addresses count bytes.
import { Feature } from '../../generated/features';
import { packProgramResources } from '../../object/descriptors/kernel-descriptor';
import type { Launch } from '../launch';

export interface Stage {
  readonly name: 'ls' | 'hs' | 'es' | 'gs' | 'vs' | 'ps' | 'cs';
  /** The address of PGM_RSRC1. PGM_RSRC2 is the next. */
  readonly rsrc1: number;
  /** Where GFX10 has these two in PGM_RSRC1, for a graphics stage that has them. */
  readonly memoryOrderedBit?: number;
  readonly workGroupModeBit?: number;
  /** The register that says that it runs in wave32, and the bit there. */
  readonly wave32?: readonly [address: number, bit: number];
}

export enum ConfigRegister {
  ComputeDispatchInitiator = 0xb800,
  ComputeScratchRing = 0xb860,
  PixelInputEnable = 0x286cc,
  PixelInputAddress = 0x286d0,
  PixelInputControl = 0x286d8,
  GraphicsScratchRing = 0x286e8,
  StagesEnable = 0x28b54,
}

// prettier-ignore
export const STAGES: readonly Stage[] = [
  { name: 'ls', rsrc1: 0xb528 },
  { name: 'hs', rsrc1: 0xb428, memoryOrderedBit: 24, workGroupModeBit: 26, wave32: [ConfigRegister.StagesEnable, 21] },
  { name: 'es', rsrc1: 0xb328 },
  { name: 'gs', rsrc1: 0xb228, memoryOrderedBit: 25, workGroupModeBit: 27, wave32: [ConfigRegister.StagesEnable, 22] },
  { name: 'vs', rsrc1: 0xb128, memoryOrderedBit: 27,                       wave32: [ConfigRegister.StagesEnable, 23] },
  { name: 'ps', rsrc1: 0xb028, memoryOrderedBit: 25,                       wave32: [ConfigRegister.PixelInputControl, 15] },
  { name: 'cs', rsrc1: 0xb848,                                             wave32: [ConfigRegister.ComputeDispatchInitiator, 15] },
];

export const COMPUTE = STAGES.at(-1)!;

/** The bits of PGM_RSRC1 that all stages share: register counts and modes. */
const SHARED_BITS = 0xffffff;
const [LDS_SHIFT, PIXEL_LDS_SHIFT] = [15, 8];

/** A kernel runs as a compute shader. */
export function stageOf({ source }: Launch): Stage {
  return STAGES.find(({ name }) => source.callingConvention === `amdgpu_${name}`) ?? COMPUTE;
}

/** In bytes: LDS is handed out in blocks of this size. */
export function ldsBlockSize({ gpu }: Launch): number {
  return gpu.generation === 6 ? 256 : 512;
}

export function ldsBlocks(launch: Launch): number {
  return Math.ceil(launch.info.ldsSize / ldsBlockSize(launch));
}

/** The values of PGM_RSRC1 and PGM_RSRC2, as far as the compiler knows them. */
export function programResources(launch: Launch): { rsrc1: number; rsrc2: number } {
  const { gpu, settings } = launch;
  const { name, memoryOrderedBit, workGroupModeBit } = stageOf(launch);
  const { rsrc1, rsrc2 } = packProgramResources(gpu, settings);
  if (name === 'cs') return { rsrc1, rsrc2: rsrc2 | (ldsBlocks(launch) << LDS_SHIFT) };
  const bit = (position: number | undefined): number =>
    gpu.generation < 10 || position === undefined ? 0 : 1 << position;
  return {
    rsrc1: (rsrc1 & SHARED_BITS) | bit(memoryOrderedBit) | (gpu.has(Feature.CuMode) ? 0 : bit(workGroupModeBit)),
    rsrc2: Number(launch.usesScratch) | (name === 'ps' ? ldsBlocks(launch) << PIXEL_LDS_SHIFT : 0),
  };
}
