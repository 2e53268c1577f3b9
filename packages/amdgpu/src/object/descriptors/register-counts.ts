// A descriptor counts registers in granules, less one.
import { fail } from '@wavesmith/support';
import { Feature } from '../../generated/features';
import type { Gpu } from '../../gpu';

export interface SpecialSgprs {
  readonly vcc: boolean;
  readonly flatScratch: boolean;
  readonly xnack: boolean;
}

const SGPR_GRANULE = 8;
const VGPR_COUNT = 256;
const SGPRS_WITH_INIT_BUG = 96;
/** From GFX10 on, every wave has so many. */
const FIXED_SGPR_COUNT = 106;

/** The special registers lie above a kernel's own, in a fixed order, so the outermost that is used decides. */
export function extraSgprs({ generation }: Gpu, { vcc, flatScratch, xnack }: SpecialSgprs): number {
  if (generation < 10 && flatScratch) return generation < 8 ? 4 : 6;
  if (generation < 10 && generation >= 8 && xnack) return 4;
  return vcc ? 2 : 0;
}

/** How many numbered ones a wave can be given. */
export function mostSgprs(gpu: Gpu, special: SpecialSgprs): number {
  if (gpu.generation >= 10) return FIXED_SGPR_COUNT;
  if (gpu.has(Feature.SGPRInitBug)) return SGPRS_WITH_INIT_BUG - extraSgprs(gpu, special);
  return gpu.generation < 8 ? 104 - extraSgprs(gpu, special) : 102;
}

export function sgprGranules(gpu: Gpu, count: number, special: SpecialSgprs): number {
  if (gpu.generation >= 10) return 0;
  const most = mostSgprs(gpu, special);
  if (count > most) fail(`the kernel has ${count} SGPRs, and ${gpu.processor} has room for ${most}`);
  return granules(gpu.has(Feature.SGPRInitBug) ? SGPRS_WITH_INIT_BUG : count + extraSgprs(gpu, special), SGPR_GRANULE);
}

export function vgprGranules(count: number, isWave32: boolean): number {
  if (count > VGPR_COUNT) fail(`the kernel has ${count} VGPRs, and a wave has room for ${VGPR_COUNT}`);
  return granules(count, vgprGranule(isWave32));
}

/** With the special ones. */
export function sgprsInGranules(gpu: Gpu, field: number): number {
  return gpu.generation >= 10 ? FIXED_SGPR_COUNT : (field + 1) * SGPR_GRANULE;
}

export function vgprsInGranules(field: number, isWave32: boolean): number {
  return (field + 1) * vgprGranule(isWave32);
}

function vgprGranule(isWave32: boolean): number {
  return isWave32 ? 8 : 4;
}

function granules(count: number, granule: number): number {
  return Math.ceil(Math.max(1, count) / granule) - 1;
}
