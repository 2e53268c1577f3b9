import { Counter, transfersLds } from '@wavesmith/amdgpu/generated/hazards';
import { isFlatScratch } from '@wavesmith/amdgpu/generated/queries';
import type { Gpu } from '@wavesmith/amdgpu/gpu';
import { CounterQueue } from '@wavesmith/amdgpu/waits/counter-queue';
import { ANY_COUNT, counterLimits, countOf, type Wait } from '@wavesmith/amdgpu/waits/counts';
import { type DemandObserver, eventsOf, Outstanding } from '@wavesmith/amdgpu/waits/outstanding';
import { InstructionFlag, type MachineInstruction, OperandFlag } from '@wavesmith/machine';
import type { FlowState } from '@wavesmith/machine/analysis/forward-flow';

/** What the newest write holds in its queue. */
const WRITTEN = 0;
/** What the newest load into LDS holds, and what the first does. */
const [TRANSFERRED, FIRST_TRANSFERRED] = [1, 2];

/**
 * The compiler's `Outstanding`, and beside it the writes to memory. The compiler learns from fences which of those a
 * barrier needs, and machine code has no fences.
 */
export class Pending implements FlowState<Pending> {
  constructor(
    private readonly gpu: Gpu,
    readonly registers = new Outstanding(gpu),
    private readonly writes = counterLimits(gpu).map((limit) => new CounterQueue(limit, false)),
    /** Whether a load into LDS has finished, on every path. Code may then use one part of LDS while it fills another. */
    public hasTransferred = false,
  ) {}

  clone(): Pending {
    return new Pending(
      this.gpu,
      this.registers.clone(),
      this.writes.map((queue) => queue.clone()),
      this.hasTransferred,
    );
  }

  join(other: Pending, isBackEdge: boolean): boolean {
    const grown = this.writes.map((queue, counter) => queue.join(other.writes[counter], isBackEdge));
    grown.push(this.hasTransferred && !other.hasTransferred);
    this.hasTransferred &&= other.hasTransferred;
    return this.registers.join(other.registers, isBackEdge) || grown.includes(true);
  }

  complete(wait: Wait): void {
    const loads = this.writes[Counter.VectorCounter];
    const wasTransferring = loads.holderOf(FIRST_TRANSFERRED) !== undefined;
    this.registers.complete(wait);
    this.writes.forEach((queue, counter) => {
      const count = countOf(wait, counter);
      if (count === 0 || (count !== ANY_COUNT && queue.isOrdered)) queue.finishAllBut(count);
    });
    this.hasTransferred ||= wasTransferring && loads.holderOf(FIRST_TRANSFERRED) === undefined;
  }

  issue(instruction: MachineInstruction): void {
    this.registers.issue(instruction);
    if (instruction.is(InstructionFlag.isCall)) {
      return this.writes.forEach((queue, counter) => counter === Counter.StoreCounter || queue.finishAllBut(0));
    }
    const isWrite = instruction.is(InstructionFlag.mayStore) && !isPrivate(instruction);
    for (const event of eventsOf(this.gpu, instruction)) {
      const queue = this.writes[event.counter];
      const serial = queue.issue(event);
      if (!isWrite || event.counter === Counter.ExportCounter) continue;
      const holder = { serial, instruction, paths: 0 };
      const isTransfer = transfersLds(instruction.opcode);
      queue.hold(isTransfer ? TRANSFERRED : WRITTEN, holder);
      if (isTransfer && !queue.holderOf(FIRST_TRANSFERRED)) queue.hold(FIRST_TRANSFERRED, holder);
    }
  }

  /** Tells of the wait, on each counter, after which every write has finished. */
  demandOfWrites(observer: DemandObserver): void {
    this.writes.forEach((queue, counter) => {
      for (const holder of [queue.holderOf(WRITTEN), queue.holderOf(TRANSFERRED)])
        if (holder) observer(counter, queue.isOrdered ? queue.countFor(holder) : 0, holder.instruction);
    });
  }
}

/** A store to scratch memory concerns no other wave, and a message writes nothing. */
function isPrivate({ opcode, operands }: MachineInstruction): boolean {
  return isFlatScratch(opcode) || !operands.some((operand) => operand.isRegister && !operand.has(OperandFlag.Implicit));
}
