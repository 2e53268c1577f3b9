// A loop that uses a value loaded before it would wait for that load in every round, and so for its own accesses too.
// Where the loop has no other need to wait, one wait before the loop is better.
import { InstructionFlag, type MachineBlock, type MachineFunction } from '@wavesmith/machine';
import { LoopForest } from '@wavesmith/support';
import { Feature } from '../generated/features';
import { Counter } from '../generated/hazards';
import { isFLAT, isVMEM } from '../generated/queries';
import type { Gpu } from '../gpu';
import { isVectorRegister } from '../hazards/selections';
import { eventsOf, type Outstanding } from './outstanding';

/** A loop with those inside it. The sets have units of vector registers. */
class LoopSummary {
  hasLoad = false;
  hasStore = false;
  readonly read = new Set<number>();
  readonly loaded = new Set<number>();

  include(inner: LoopSummary): void {
    this.hasLoad ||= inner.hasLoad;
    this.hasStore ||= inner.hasStore;
    for (const unit of inner.read) this.read.add(unit);
    for (const unit of inner.loaded) this.loaded.add(unit);
  }
}

export class Preheaders {
  private loops: LoopForest | undefined;
  private summaries: Map<number, LoopSummary> | undefined;
  private readonly decisions = new Map<MachineBlock, boolean>();

  constructor(private readonly fn: MachineFunction<Gpu>) {}

  /** Whether to finish all vector loads at the end of a block. The first answer for a block stands. */
  drainsLoads(block: MachineBlock, state: Outstanding): boolean {
    const [header, other] = block.successors;
    if (!header || other || header.predecessors.length < 2) return false;
    if (!this.decisions.has(block))
      this.decisions.set(block, state.awaitsLoads && this.isPreheader(block, header) && this.gains(header, state));
    return this.decisions.get(block)!;
  }

  private isPreheader(block: MachineBlock, header: MachineBlock): boolean {
    const loops = (this.loops ??= new LoopForest(this.fn.graph()));
    if (loops.headerOf[header.id] !== header.id) return false;
    return header.predecessors.every((each) => (each === block) !== loops.contains(header.id, each.id));
  }

  private gains(header: MachineBlock, state: Outstanding): boolean {
    const gpu = this.fn.target;
    const { hasLoad, hasStore, read, loaded } = (this.summaries ??= this.summarize(this.loops!)).get(header.id)!;
    const units = [...read];
    if (units.some((unit) => loaded.has(unit)) || !units.some((unit) => state.awaitsLoad(unit))) return false;
    return hasLoad ? gpu.has(Feature.VmemWriteVgprInOrder) : hasStore && !gpu.has(Feature.Vscnt);
  }

  private summarize({ headerOf, outerLoop, depth }: LoopForest): Map<number, LoopSummary> {
    const summaries = new Map<number, LoopSummary>();
    for (const block of this.fn.blocks) {
      const header = headerOf[block.id];
      if (header < 0) continue;
      if (!summaries.has(header)) summaries.set(header, new LoopSummary());
      summarizeBlock(this.fn.target, block, summaries.get(header)!);
    }
    for (const [header, summary] of [...summaries].sort(([a], [b]) => depth[b] - depth[a])) {
      summaries.get(outerLoop[header])?.include(summary);
    }
    return summaries;
  }
}

function summarizeBlock(gpu: Gpu, block: MachineBlock, summary: LoopSummary): void {
  for (const instruction of block.instructions) {
    const { opcode, operands } = instruction;
    const reachesMemory =
      isVMEM(opcode) ||
      (isFLAT(opcode) && eventsOf(gpu, instruction).some(({ counter }) => counter !== Counter.SharedCounter));
    const isLoad = reachesMemory && instruction.is(InstructionFlag.mayLoad);
    summary.hasLoad ||= isLoad;
    summary.hasStore ||= reachesMemory && instruction.is(InstructionFlag.mayStore);
    if (instruction.is(InstructionFlag.isMeta)) continue;
    for (const { isRegister, isDef, value } of operands) {
      if (!isRegister || (isDef && !isLoad) || !isVectorRegister(gpu, value)) continue;
      for (const unit of gpu.registers.units(value)) (isDef ? summary.loaded : summary.read).add(unit);
    }
  }
}
