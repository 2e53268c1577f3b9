// What the wait counters count.
import { Feature } from '@wavesmith/amdgpu/generated/features';
import { OperandName } from '@wavesmith/amdgpu/generated/operands';
import {
  isAtomicRet,
  isDS,
  isEXP,
  isFLAT,
  isFlatGlobal,
  isFlatScratch,
  isSMRD,
  isVMEM,
} from '@wavesmith/amdgpu/generated/queries';
import { Reg } from '@wavesmith/amdgpu/generated/registers';
import { unpackWaitCounts, waitCountLimits } from '@wavesmith/amdgpu/syntax/wait-counts';
import { InstructionFlag } from '@wavesmith/machine';
import type { Table } from '../semantics/operation';
import { type Decoded, readScalar } from '../translate/decoded';
import type { Translator } from '../translate/step';

export type Counter = 'vmcnt' | 'vscnt' | 'lgkmcnt' | 'expcnt';

/** Something that an instruction starts, and that a counter counts until it is done. */
export interface Event {
  readonly counter: Counter;
  /** Events of one stream finish in the order in which they started, if `isOrdered`. */
  readonly stream: number;
  readonly isOrdered: boolean;
  /** The most that the counter can hold. */
  readonly limit: number;
  /** The cells that it writes when it finishes. */
  readonly results: readonly number[];
  /** The cells that it may read until it finishes. */
  readonly sources: readonly number[];
  /** Which of a FLAT instruction's lanes it stands for. */
  readonly reach?: 'lds' | 'memory';
}

enum Stream {
  VectorMemory,
  VectorStore,
  Lds,
  Gds,
  ScalarMemory,
  Message,
  ColorExport,
  PositionExport,
  ParameterExport,
  StoreData,
  GdsData,
}

export function eventsOf(decoded: Decoded, results: readonly number[]): Event[] {
  const { gpu, opcode, instruction } = decoded;
  const limits = { ...waitCountLimits(gpu), vscnt: 63 };
  const event = (counter: Counter, stream: Stream, rest: Partial<Event> = {}): Event => ({
    counter,
    stream,
    isOrdered: true,
    limit: limits[counter],
    results,
    sources: [],
    reach: undefined,
    ...rest,
  });
  const lock = (stream: Stream, sources: number[]): Event => event('expcnt', stream, { results: [], sources });
  const cells = (...names: OperandName[]): number[] => names.flatMap((name) => decoded.cells(name));
  const exec = decoded.implicitCells(Reg.EXEC);
  if (isSMRD(opcode)) return [event('lgkmcnt', Stream.ScalarMemory, { isOrdered: false })];
  if (decoded.operation.startsWith('s_sendmsg')) return [event('lgkmcnt', Stream.Message)];
  if (isEXP(opcode)) {
    const target = decoded.immediate(OperandName.tgt);
    const stream = target >= 32 ? Stream.ParameterExport : target >= 12 ? Stream.PositionExport : Stream.ColorExport;
    return [lock(stream, [...cells(OperandName.src0, OperandName.src1, OperandName.src2, OperandName.src3), ...exec])];
  }
  if (isDS(opcode)) {
    if (decoded.immediate(OperandName.gds) === 0) return [event('lgkmcnt', Stream.Lds)];
    return [
      event('lgkmcnt', Stream.Gds),
      lock(Stream.GdsData, [...cells(OperandName.addr, OperandName.data0, OperandName.data1), ...exec]),
    ];
  }
  if (!(isVMEM(opcode) || isFLAT(opcode)) || instruction.operands.length === 0) return [];
  const isStore = instruction.is(InstructionFlag.mayStore) && !isAtomicRet(opcode) && decoded.has(OperandName.vdata);
  const memory =
    isStore && gpu.has(Feature.Vscnt) ? event('vscnt', Stream.VectorStore) : event('vmcnt', Stream.VectorMemory);
  if (isFLAT(opcode) && !isFlatGlobal(opcode) && !isFlatScratch(opcode)) {
    return [{ ...memory, reach: 'memory' }, event('lgkmcnt', Stream.Lds, { reach: 'lds' })];
  }
  return gpu.generation === 6 && isStore ? [memory, lock(Stream.StoreData, cells(OperandName.vdata))] : [memory];
}

function waitForOne(counter: Counter): Translator {
  return (decoded) => {
    const [register, count] = [decoded.source(OperandName.sdst), decoded.immediate(OperandName.simm16) & 0xffff];
    return (wave, step) => wave.inFlight.wait(counter, (readScalar(wave.scalars, register) & 63) + count, step);
  };
}

export const waitInstructions: Table<Translator> = {
  s_waitcnt: (decoded) => {
    const counts = Object.entries(unpackWaitCounts(decoded.gpu, decoded.immediate(OperandName.simm16))) as [
      Counter,
      number,
    ][];
    return (wave, step) => counts.forEach(([counter, count]) => wave.inFlight.wait(counter, count, step));
  },
  s_waitcnt_vmcnt: waitForOne('vmcnt'),
  s_waitcnt_vscnt: waitForOne('vscnt'),
  s_waitcnt_lgkmcnt: waitForOne('lgkmcnt'),
  s_waitcnt_expcnt: waitForOne('expcnt'),
  s_wait_idle: () => (wave, step) =>
    (['vmcnt', 'vscnt', 'lgkmcnt', 'expcnt'] as const).forEach((counter) => wave.inFlight.wait(counter, 0, step)),
};
