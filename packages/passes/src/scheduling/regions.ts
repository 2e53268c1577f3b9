import { GenericOpcode, InstructionFlag, isPhysical, type MachineFunction } from '@wavesmith/machine';
import { estimateFrequencies } from '../allocation/frequencies';
import type { LiveIntervals } from '../allocation/live-intervals';
import type { SchedulingTarget } from './target';

const BOUNDARIES = InstructionFlag.isTerminator | InstructionFlag.isCall | InstructionFlag.hasSideEffects;

/** A run of positions within which instructions may be reordered. */
export interface Region {
  readonly start: number;
  readonly end: number;
  readonly frequency: number;
}

/** Leaves out those of one instruction. */
export function findRegions(fn: MachineFunction, intervals: LiveIntervals, target: SchedulingTarget): Region[] {
  const frequencies = estimateFrequencies(fn);
  const regions: Region[] = [];
  for (const { id, instructions } of fn.blocks) {
    const blockEnd = intervals.labelOf[id] + 1 + instructions.length;
    for (let start = intervals.labelOf[id] + 1, end = start; end <= blockEnd; end++) {
      if (end < blockEnd && !isBoundary(intervals, end, target)) continue;
      if (end - start > 1) regions.push({ start, end, frequency: frequencies[id] });
      start = end + 1;
    }
  }
  return regions;
}

function isBoundary(intervals: LiveIntervals, position: number, target: SchedulingTarget): boolean {
  const instruction = intervals.instructions[position]!;
  const { opcode, operands } = instruction;
  if (instruction.is(BOUNDARIES) || opcode === GenericOpcode.INLINEASM) return true;
  if (!intervals.isFixed[position]) return false;
  for (const { isRegister, isDef, value } of operands) {
    if (!isRegister || !isPhysical(value)) continue;
    if (isDef && target.registers.isMode(value)) return true;
    if ((isDef || opcode === GenericOpcode.COPY) && target.isPinned(value)) return true;
  }
  return false;
}
