// The operand of s_waitcnt.
import { availableOn, type NamedValue } from '@wavesmith/mc/instructions/vocabulary';
import { waitCounters } from '../generated/names';
import type { Gpu } from '../gpu';

/** How many operations of each kind may stay outstanding. At its limit or above, a count asks for no wait. */
export interface WaitCounts {
  readonly vmcnt: number;
  readonly expcnt: number;
  readonly lgkmcnt: number;
}

const masksByGpu = new WeakMap<Gpu, WaitCounts>();

export function waitCountLimits(gpu: Gpu): WaitCounts {
  return unpackWaitCounts(gpu, 0xffff);
}

/** A count that is missing or too high becomes the limit. */
export function packWaitCounts(
  gpu: Gpu,
  { vmcnt = Infinity, expcnt = Infinity, lgkmcnt = Infinity }: Partial<WaitCounts>,
): number {
  const masks = masksOf(gpu);
  return scatterCount(vmcnt, masks.vmcnt) | scatterCount(expcnt, masks.expcnt) | scatterCount(lgkmcnt, masks.lgkmcnt);
}

export function unpackWaitCounts(gpu: Gpu, packed: number): WaitCounts {
  const { vmcnt, expcnt, lgkmcnt } = masksOf(gpu);
  return {
    vmcnt: gatherCount(packed, vmcnt),
    expcnt: gatherCount(packed, expcnt),
    lgkmcnt: gatherCount(packed, lgkmcnt),
  };
}

/** The bits under a mask, closed up. */
export function gatherCount(packed: number, mask: number): number {
  let count = 0;
  for (let rest = mask, bit = 1; rest !== 0; rest &= rest - 1, bit <<= 1) if (packed & rest & -rest) count |= bit;
  return count;
}

/** The reverse. A count that does not fit sets the whole mask. */
export function scatterCount(count: number, mask: number): number {
  if (count >= gatherCount(mask, mask)) return mask;
  let packed = 0;
  for (let rest = mask, bit = 1; rest !== 0; rest &= rest - 1, bit <<= 1) if (count & bit) packed |= rest & -rest;
  return packed;
}

function masksOf(gpu: Gpu): WaitCounts {
  let masks = masksByGpu.get(gpu);
  if (masks === undefined) masksByGpu.set(gpu, (masks = findMasks(availableOn(gpu, waitCounters))));
  return masks;
}

function findMasks(counters: readonly NamedValue[]): WaitCounts {
  const maskOf = (wanted: string): number => counters.find(({ name }) => name === wanted)!.value;
  return { vmcnt: maskOf('vmcnt'), expcnt: maskOf('expcnt'), lgkmcnt: maskOf('lgkmcnt') };
}
