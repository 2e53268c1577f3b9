import { build, immediate, type MachineInstruction, OperandFlag, use, WHOLE_REGISTER } from '@wavesmith/machine';
import { Counter } from '../generated/hazards';
import { Opcode } from '../generated/opcodes';
import { Reg } from '../generated/registers';
import type { Gpu } from '../gpu';
import { packWaitCounts, unpackWaitCounts, waitCountLimits } from '../syntax/wait-counts';

/** For each counter, how many operations may stay outstanding: seven bits apiece, so that it costs no allocation. */
export type Wait = number;

export const COUNTERS = [
  Counter.VectorCounter,
  Counter.ExportCounter,
  Counter.SharedCounter,
  Counter.StoreCounter,
] as const;

const COUNT_BITS = 7;
/** The count of a counter that is not waited for. */
export const ANY_COUNT = 2 ** COUNT_BITS - 1;
export const NO_WAIT: Wait = 2 ** (COUNT_BITS * COUNTERS.length) - 1;
export const WAIT_FOR_ALL: Wait = 0;
const STORE_COUNT_LIMIT = 63;

export function countOf(wait: Wait, counter: Counter): number {
  return (wait >> (COUNT_BITS * counter)) & ANY_COUNT;
}

export function withCount(wait: Wait, counter: Counter, count: number): Wait {
  return (wait & ~(ANY_COUNT << (COUNT_BITS * counter))) | (count << (COUNT_BITS * counter));
}

export function tighten(wait: Wait, counter: Counter, count: number): Wait {
  return count < countOf(wait, counter) ? withCount(wait, counter, count) : wait;
}

/** The least wait that does the work of both. */
export function both(first: Wait, second: Wait): Wait {
  if (second === NO_WAIT) return first;
  for (const counter of COUNTERS) first = tighten(first, counter, countOf(second, counter));
  return first;
}

export function withoutStores(wait: Wait): Wait {
  return withCount(wait, Counter.StoreCounter, ANY_COUNT);
}

/** The most that each counter holds, by `Counter`. A wait for so many is no wait. */
export function counterLimits(gpu: Gpu): number[] {
  const { vmcnt, expcnt, lgkmcnt } = waitCountLimits(gpu);
  return [vmcnt, expcnt, lgkmcnt, STORE_COUNT_LIMIT];
}

/** What an instruction waits for, if it is a wait whose counts are all in its text. */
export function waitOf(gpu: Gpu, { opcode, operands }: MachineInstruction): Wait | undefined {
  if (opcode === Opcode.S_WAITCNT || opcode === Opcode.S_WAITCNT_soft) return unpackWait(gpu, operands[0].value);
  const counter = soleCounterOf(opcode);
  if (counter === undefined || operands[0].value !== Reg.SGPR_NULL) return undefined;
  return waitBelowLimit(gpu, NO_WAIT, counter, operands[1].value & 0xffff);
}

function unpackWait(gpu: Gpu, packed: number): Wait {
  const { vmcnt, expcnt, lgkmcnt } = unpackWaitCounts(gpu, packed);
  return [vmcnt, expcnt, lgkmcnt].reduce((wait, count, counter) => waitBelowLimit(gpu, wait, counter, count), NO_WAIT);
}

function waitBelowLimit(gpu: Gpu, wait: Wait, counter: Counter, count: number): Wait {
  return count < counterLimits(gpu)[counter] ? withCount(wait, counter, count) : wait;
}

/** For the waits that name one counter, and add a register to its count. */
export function soleCounterOf(opcode: Opcode): Counter | undefined {
  switch (opcode) {
    case Opcode.S_WAITCNT_VMCNT:
      return Counter.VectorCounter;
    case Opcode.S_WAITCNT_EXPCNT:
      return Counter.ExportCounter;
    case Opcode.S_WAITCNT_LGKMCNT:
      return Counter.SharedCounter;
    case Opcode.S_WAITCNT_VSCNT:
    case Opcode.S_WAITCNT_VSCNT_soft:
      return Counter.StoreCounter;
    default:
      return undefined;
  }
}

/** An s_waitcnt, which cannot wait for the counter of stores. */
export function buildWait(gpu: Gpu, wait: Wait): MachineInstruction {
  const [vmcnt, expcnt, lgkmcnt] = COUNTERS.map((counter) => countOf(wait, counter));
  return build(gpu, Opcode.S_WAITCNT, [immediate(packWaitCounts(gpu, { vmcnt, expcnt, lgkmcnt }))]);
}

export function buildStoreWait(gpu: Gpu, count: number): MachineInstruction {
  const operands = [
    use(Reg.SGPR_NULL, WHOLE_REGISTER, OperandFlag.Undef),
    immediate(Math.min(count, STORE_COUNT_LIMIT)),
  ];
  return build(gpu, Opcode.S_WAITCNT_VSCNT, operands);
}
