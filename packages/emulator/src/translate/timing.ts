// The cycle model, for a wave that has its SIMD to itself. An instruction issues at the wave's next turn, once its unit
// is free and the ALU results that it reads are ready. That much is the same at each run of a block, so it is worked out
// here, once; the stalls at waits and the cost of taken branches are added as the block runs.
import { Opcode } from '@wavesmith/amdgpu/generated/opcodes';
import { costsFor } from '@wavesmith/amdgpu/generated/schedule';
import type { Gpu } from '@wavesmith/amdgpu/gpu';
import type { CostModel } from '@wavesmith/machine/description/costs';
import type { Step } from './step';

const models = new WeakMap<Gpu, CostModel>();

function modelOf(gpu: Gpu): CostModel {
  if (!models.has(gpu)) models.set(gpu, costsFor(gpu));
  return models.get(gpu)!;
}

/** How often a wave can issue. */
export function cyclesPerTurn(gpu: Gpu): number {
  return modelOf(gpu)(Opcode.S_NOP)!.issueCycles;
}

export class Timeline {
  private readonly costs: CostModel;
  private readonly turn: number;
  private readonly resultTimes = new Map<number, number>();
  private readonly freeTimes = new Map<number, number>();
  private nextTurn = 0;

  constructor(gpu: Gpu) {
    this.costs = modelOf(gpu);
    this.turn = cyclesPerTurn(gpu);
  }

  /** Sets the times of the block's next step. */
  place(step: Step, opcode: Opcode): void {
    const { resource, latency, issueCycles } = this.costs(opcode)!;
    let time = Math.max(this.nextTurn, this.freeTimes.get(resource) ?? 0);
    for (const cell of step.touched.reads) time = Math.max(time, this.resultTimes.get(cell) ?? 0);
    for (const cell of step.touched.writes) this.resultTimes.set(cell, time + latency);
    this.freeTimes.set(resource, time + issueCycles);
    this.nextTurn = time + this.turn;
    step.issueTime = time;
    step.latency = latency;
  }

  get duration(): number {
    return Math.max(this.nextTurn, ...this.freeTimes.values());
  }
}
