// A SIMD shares its registers among the waves on it, so fewer registers mean more waves: a higher occupancy.
import type { MachineFunction } from '@wavesmith/machine';
import { Feature } from '../generated/features';
import { Bank, registers } from '../generated/registers';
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

const knownLimits = new WeakMap<MachineFunction, RegisterLimits>();

function mostWaves(gpu: Gpu): number {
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
export function registerLimits(fn: MachineFunction<Gpu>): RegisterLimits {
  let limits = knownLimits.get(fn);
  if (!limits) knownLimits.set(fn, (limits = findLimits(fn)));
  return limits;
}

function findLimits(fn: MachineFunction<Gpu>): RegisterLimits {
  const { target: gpu, attributes, callingConvention } = fn;
  const numberIn = (name: string, place: number): number =>
    Math.max(0, Number(attributes.get(name)?.split(',')[place]) || 0);
  const usualSize = GRAPHICS_STAGE.test(callingConvention) ? gpu.waveSize : LARGEST_WORK_GROUP;
  const groupSize = Math.min(LARGEST_WORK_GROUP, numberIn('amdgpu-flat-work-group-size', 1) || usualSize);
  const simds = gpu.generation >= 10 && gpu.has(Feature.CuMode) ? 2 : 4;
  const groupWaves = Math.ceil(groupSize / gpu.waveSize / simds);
  const most = limitsForWaves(gpu, groupWaves);
  const asked = limitsForWaves(gpu, Math.min(mostWaves(gpu), Math.max(groupWaves, numberIn('amdgpu-waves-per-eu', 0))));
  const vgprs = Math.min(asked.vgprs, numberIn('amdgpu-num-vgpr', 0) || Infinity);
  const sgprs = Math.min(asked.sgprs, (numberIn('amdgpu-num-sgpr', 0) || Infinity) - IMPLIED_SGPRS);
  if (vgprs === most.vgprs && sgprs === most.sgprs) return most;
  const fewest = fewestRegisters(fn);
  return {
    vgprs: Math.min(most.vgprs, Math.max(vgprs, fewest.vgprs)),
    sgprs: Math.min(most.sgprs, Math.max(sgprs, fewest.sgprs)),
  };
}

/** A request for fewer than these cannot be met, and gives way. */
function fewestRegisters({ frame, blocks, virtualClasses }: MachineFunction<Gpu>): RegisterLimits {
  const widest = (bank: Bank): number =>
    virtualClasses.reduce(
      (most, { bank: own, sizeInBits }) => (own === bank ? Math.max(most, sizeInBits / 32) : most),
      0,
    );
  const arriving = (bank: Bank): number =>
    blocks[0].liveIns.reduce((most, register) => {
      const end = (registers.encoding(register) & 0xff) + registers.units(register).length;
      return registers.bank(register) === bank ? Math.max(most, end) : most;
    }, 0);
  // A caller has to have some of the registers that calls preserve.
  return {
    vgprs: Math.max(frame.hasCalls ? 48 : 0, arriving(Bank.VGPR) + 4, 2 * widest(Bank.VGPR) + 6),
    sgprs: Math.max(frame.hasCalls ? 74 : 32, arriving(Bank.SGPR) + 12, 2 * widest(Bank.SGPR) + 12),
  };
}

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
