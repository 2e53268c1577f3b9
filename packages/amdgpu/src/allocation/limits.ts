// A SIMD shares its registers among the waves on it, so fewer registers mean more waves: a higher occupancy.
import type { MachineFunction } from '@wavesmith/machine';
import { Feature } from '../generated/features';
import type { Gpu } from '../gpu';

const ADDRESSABLE_VGPRS = 256;
/** VCC, flat scratch and the XNACK mask count as scalar registers before GFX10. */
const IMPLIED_SGPRS = 6;
const SGPRS_WITH_INIT_BUG = 96;
const LARGEST_WORK_GROUP = 1024;
/** These shaders run in work-groups of one wave unless they say otherwise. */
const GRAPHICS_STAGE = /^amdgpu_(vs|ls|hs|es|gs|ps)$/;

interface Pool {
  /** How many registers a SIMD has for each lane. */
  readonly size: number;
  /** A wave gets a multiple of this many. */
  readonly granule: number;
}

export interface RegisterLimits {
  readonly vgprs: number;
  /** Without VCC and the other registers that have names of their own. */
  readonly sgprs: number;
}

export function mostWaves(gpu: Gpu): number {
  return gpu.generation < 10 ? 10 : gpu.has(Feature.GFX10_3Insts) ? 16 : 20;
}

/** Waves on each SIMD. `sgprs` includes VCC and its kin. */
export function occupancyOf(gpu: Gpu, vgprs: number, sgprs: number): number {
  const waves = Math.min(mostWaves(gpu), wavesIn(vectorPool(gpu), vgprs));
  return Math.max(
    1,
    gpu.generation < 10 ? Math.min(waves, Math.floor(scalarPool(gpu).size / Math.max(sgprs, 1))) : waves,
  );
}

/** The most registers that still allow so many waves on each SIMD. */
export function limitsForWaves(gpu: Gpu, waves: number): RegisterLimits {
  const vgprs = Math.min(ADDRESSABLE_VGPRS, shareOf(vectorPool(gpu), waves));
  if (gpu.generation >= 10) return { vgprs, sgprs: 106 };
  if (gpu.has(Feature.SGPRInitBug)) return { vgprs, sgprs: SGPRS_WITH_INIT_BUG - IMPLIED_SGPRS };
  return { vgprs, sgprs: Math.min(gpu.generation >= 8 ? 102 : 98, shareOf(scalarPool(gpu), waves) - IMPLIED_SGPRS) };
}

/** What a function may use: its largest work-group has to fit a compute unit, and its attributes may ask for less. */
export function registerLimits({ target: gpu, attributes, callingConvention }: MachineFunction<Gpu>): RegisterLimits {
  const numberIn = (name: string, place: number): number => Number(attributes.get(name)?.split(',')[place]) || 0;
  const usualSize = GRAPHICS_STAGE.test(callingConvention) ? gpu.waveSize : LARGEST_WORK_GROUP;
  const groupSize = Math.min(LARGEST_WORK_GROUP, numberIn('amdgpu-flat-work-group-size', 1) || usualSize);
  const simds = gpu.generation >= 10 && gpu.has(Feature.CuMode) ? 2 : 4;
  const waves = Math.max(Math.ceil(groupSize / gpu.waveSize / simds), numberIn('amdgpu-waves-per-eu', 0), 1);
  const { vgprs, sgprs } = limitsForWaves(gpu, Math.min(waves, mostWaves(gpu)));
  const askedSgprs = numberIn('amdgpu-num-sgpr', 0) - IMPLIED_SGPRS;
  return {
    vgprs: Math.min(vgprs, Math.max(0, numberIn('amdgpu-num-vgpr', 0)) || vgprs),
    sgprs: askedSgprs > 0 ? Math.min(sgprs, Math.max(askedSgprs, FEWEST_SGPRS)) : sgprs,
  };
}

/** Room for what the hardware preloads, the scratch descriptor and the widest operand. */
const FEWEST_SGPRS = 32;

function vectorPool(gpu: Gpu): Pool {
  if (gpu.generation < 10) return { size: 256, granule: 4 };
  const halves = gpu.waveSize === 32 ? 2 : 1;
  return { size: 512 * halves, granule: (gpu.has(Feature.GFX10_3Insts) ? 8 : 4) * halves };
}

function scalarPool(gpu: Gpu): Pool {
  return gpu.generation >= 8 ? { size: 800, granule: 16 } : { size: 512, granule: 8 };
}

function wavesIn({ size, granule }: Pool, count: number): number {
  return Math.floor(size / (Math.ceil(Math.max(count, 1) / granule) * granule));
}

function shareOf({ size, granule }: Pool, waves: number): number {
  return Math.floor(size / waves / granule) * granule;
}
