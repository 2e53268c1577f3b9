// What may be outstanding at a point of a program, by the events of Waits.td, and so what an instruction must wait for.
import { AccessFlag, InstructionFlag, type MachineInstruction, type Operand, OperandFlag } from '@wavesmith/machine';
import type { FlowState } from '@wavesmith/machine/analysis/forward-flow';
import type { WaitEvent } from '@wavesmith/machine/description/hazards';
import { Feature } from '../generated/features';
import { Counter, Event, isSegmentAccess, tracesRay, transfersLds, usesSampler } from '../generated/hazards';
import { isFLAT } from '../generated/queries';
import type { Gpu } from '../gpu';
import { type GpuRules, rulesFor } from '../hazards/rules';
import { isVectorRegister } from '../hazards/selections';
import { mayReach } from '../hazards/tests';
import { AddressSpace } from '../address-spaces';
import { CounterQueue, type Holder } from './counter-queue';
import {
  ANY_COUNT,
  counterLimits,
  COUNTERS,
  countOf,
  NO_WAIT,
  tighten,
  type Wait,
  WAIT_FOR_ALL,
  withCount,
  withoutStores,
} from './counts';

/** What an operation can hold beside registers. */
enum Held {
  /** A FLAT access that may reach both LDS and memory, and so counts on two counters. */
  BothCounters = -1,
  /** Memory that a scalar load has yet to read, and that a vector store could change first. */
  WritableMemory = -2,
  /** LDS that a transfer from memory has yet to write. */
  Lds = -3,
}

/** Results that come back on one path are written in order. */
enum ReturnPath {
  None = 0,
  Plain = 1,
  Sampler = 2,
  RayTracer = 4,
}

/** Told of each reason for a wait: the count that it needs, and an instruction that it waits for if that is known. */
export type DemandObserver = (counter: Counter, count: number, cause: MachineInstruction | undefined) => void;

/** The events that an instruction issues. A FLAT access that says nothing of its memory has two. */
export function eventsOf(gpu: Gpu, instruction: MachineInstruction): readonly WaitEvent[] {
  return rulesFor(gpu)
    .eventsByOpcode.get(instruction.opcode)
    .filter(({ issuedBy }) => issuedBy.holds(instruction));
}

export class Outstanding implements FlowState<Outstanding> {
  private wait = NO_WAIT;
  private observer: DemandObserver | undefined = undefined;

  constructor(
    private readonly gpu: Gpu,
    private readonly rules: GpuRules = rulesFor(gpu),
    private readonly queues = counterLimits(gpu).map(
      (limit, counter) => new CounterQueue(limit, counter === Counter.ExportCounter),
    ),
  ) {}

  clone(): Outstanding {
    return new Outstanding(
      this.gpu,
      this.rules,
      this.queues.map((queue) => queue.clone()),
    );
  }

  join(other: Outstanding, isBackEdge: boolean): boolean {
    let hasGrown = false;
    for (const counter of COUNTERS) if (this.queues[counter].join(other.queues[counter], isBackEdge)) hasGrown = true;
    return hasGrown;
  }

  has(event: Event): boolean {
    return (this.queues[this.rules.events[event].counter].events & (1 << event)) !== 0;
  }

  get awaitsLoads(): boolean {
    return this.queues[Counter.VectorCounter].mayHold;
  }

  /** Whether a vector load has yet to write this register unit. */
  awaitsLoad(unit: number): boolean {
    return this.queues[Counter.VectorCounter].holderOf(unit) !== undefined;
  }

  /** The least wait after which an instruction may run. `hasMemoryAccess` is for the head of a bundle. */
  demandOf(
    instruction: MachineInstruction,
    observer?: DemandObserver,
    hasMemoryAccess = accessesMemory(instruction),
  ): Wait {
    const [loads, exports, shared, stores] = this.queues;
    if ((loads.events | exports.events | shared.events | stores.events) === 0) return NO_WAIT;
    this.wait = NO_WAIT;
    this.observer = observer;
    if (instruction.is(InstructionFlag.isCall)) {
      // A callee starts by waiting for all, so only its address and the return address matter.
      for (const operand of instruction.operands)
        if (!operand.has(OperandFlag.Implicit)) this.demandOperand(instruction, operand);
      return this.wait;
    }
    this.demandByRules(instruction);
    if (!loads.mayHold && !exports.mayHold && !shared.mayHold) return this.wait;
    if (hasMemoryAccess) this.demandMemory(instruction);
    for (const operand of instruction.operands) {
      // On a memory access, an implicit vector register only keeps a wider one alive.
      const isHint = hasMemoryAccess && operand.has(OperandFlag.Implicit) && isVectorRegister(this.gpu, operand.value);
      if (!isHint) this.demandOperand(instruction, operand);
    }
    return this.wait;
  }

  /** The wait for transfers into LDS. */
  demandOfLdsTransfers(): Wait {
    this.wait = NO_WAIT;
    this.observer = undefined;
    this.demand(Counter.VectorCounter, Held.Lds);
    return this.wait;
  }

  /** Leaves out the counts that are met already. */
  relax(wait: Wait): Wait {
    if (wait === NO_WAIT) return wait;
    for (const counter of COUNTERS) {
      if (countOf(wait, counter) >= this.queues[counter].length) wait = withCount(wait, counter, ANY_COUNT);
    }
    return wait;
  }

  /** Moves past a wait. */
  complete(wait: Wait): void {
    if (wait === NO_WAIT) return;
    for (const counter of COUNTERS) {
      const count = countOf(wait, counter);
      if (count === 0 || (count !== ANY_COUNT && this.isOrdered(counter))) this.queues[counter].finishAllBut(count);
    }
  }

  /** Moves past an instruction that is no wait. */
  issue(instruction: MachineInstruction): void {
    if (instruction.is(InstructionFlag.isCall)) return this.crossCall();
    const events = this.rules.eventsByOpcode.get(instruction.opcode);
    if (events.length > 0) this.issueEvents(instruction, events);
  }

  private issueEvents(instruction: MachineInstruction, events: readonly WaitEvent[]): void {
    const { opcode } = instruction;
    let previous: { queue: CounterQueue; holder: Holder } | undefined;
    for (const event of events) {
      if (!event.issuedBy.holds(instruction)) continue;
      const queue = this.queues[event.counter];
      const holder = { serial: queue.issue(event), instruction, paths: returnPathOf(instruction) };
      for (const register of (event.results ?? event.sources)?.(instruction) ?? []) {
        for (const unit of this.gpu.registers.units(register)) queue.hold(unit, holder);
      }
      if (event.id === Event.ScalarAccess && readsWritableMemory(instruction)) queue.hold(Held.WritableMemory, holder);
      if (event.id === Event.MemoryAccess && transfersLds(opcode)) queue.hold(Held.Lds, holder);
      if (previous && isFLAT(opcode) && !this.gpu.has(Feature.GFX10Insts)) {
        previous.queue.hold(Held.BothCounters, previous.holder);
        queue.hold(Held.BothCounters, holder);
      }
      previous = { queue, holder };
    }
  }

  /** At the start of a function and after a call, all has finished except for any number of stores. */
  crossCall(): void {
    this.complete(withoutStores(WAIT_FOR_ALL));
    if (this.gpu.has(Feature.Vscnt))
      this.queues[Counter.StoreCounter].issue(this.rules.events[Event.MemoryStore], ANY_COUNT);
  }

  /** Before GFX10, a FLAT access counts down at once on the counter of the memory that it does not reach. */
  private isOrdered(counter: Counter): boolean {
    if (!this.queues[counter].isOrdered) return false;
    if (counter !== Counter.VectorCounter && counter !== Counter.SharedCounter) return true;
    const [loads, , shared] = this.queues;
    return !loads.holderOf(Held.BothCounters) && !shared.holderOf(Held.BothCounters);
  }

  private demandByRules(instruction: MachineInstruction): void {
    for (const { events, consumer } of this.rules.waitRulesByOpcode.get(instruction.opcode)) {
      for (const event of events) {
        if (this.has(event) && consumer.holds(instruction))
          this.require(this.rules.events[event].counter, 0, undefined);
      }
    }
  }

  private demandMemory(instruction: MachineInstruction): void {
    const [loads, , shared] = this.queues;
    const issues = (...wanted: Event[]): boolean =>
      eventsOf(this.gpu, instruction).some(({ id }) => wanted.includes(id));
    if (loads.holderOf(Held.Lds) && issues(Event.LdsAccess)) this.demand(Counter.VectorCounter, Held.Lds);
    if (!shared.holderOf(Held.WritableMemory) || !instruction.is(InstructionFlag.mayStore)) return;
    if (mayReach(instruction, isGlobal) && issues(Event.MemoryAccess, Event.MemoryStore, Event.ScalarAccess)) {
      this.demand(Counter.SharedCounter, Held.WritableMemory);
    }
  }

  private demandOperand(instruction: MachineInstruction, operand: Operand): void {
    if (!operand.isRegister || operand.value === 0) return;
    const [loads, exports, shared] = this.queues;
    const { isDef } = operand;
    const path =
      isDef && loads.mayHold && this.gpu.has(Feature.VmemWriteVgprInOrder)
        ? returnPathOf(instruction)
        : ReturnPath.None;
    for (const unit of this.gpu.registers.units(operand.value)) {
      if (shared.mayHold) this.demand(Counter.SharedCounter, unit);
      if (exports.mayHold && isDef) this.demand(Counter.ExportCounter, unit);
      if (loads.mayHold && (path === ReturnPath.None || (loads.holderOf(unit)?.paths ?? 0) & ~path)) {
        this.demand(Counter.VectorCounter, unit);
      }
    }
  }

  private demand(counter: Counter, key: number): void {
    const queue = this.queues[counter];
    const holder = queue.holderOf(key);
    if (holder) this.require(counter, this.isOrdered(counter) ? queue.countFor(holder) : 0, holder.instruction);
  }

  private require(counter: Counter, count: number, cause: MachineInstruction | undefined): void {
    this.wait = tighten(this.wait, counter, count);
    this.observer?.(counter, count, cause);
  }
}

export function accessesMemory(instruction: MachineInstruction): boolean {
  return instruction.is(InstructionFlag.mayLoad | InstructionFlag.mayStore);
}

function returnPathOf({ opcode }: MachineInstruction): ReturnPath {
  if (!isSegmentAccess(opcode)) return ReturnPath.None;
  return tracesRay(opcode) ? ReturnPath.RayTracer : usesSampler(opcode) ? ReturnPath.Sampler : ReturnPath.Plain;
}

function isGlobal(space: AddressSpace): boolean {
  return space !== AddressSpace.Local && space !== AddressSpace.Region && space !== AddressSpace.Private;
}

/** A scalar load that says nothing of its memory is taken to read constants. */
function readsWritableMemory({ accesses }: MachineInstruction): boolean {
  return accesses.some(
    ({ flags, addressSpace }) =>
      (flags & (AccessFlag.Load | AccessFlag.Invariant)) === AccessFlag.Load &&
      addressSpace !== AddressSpace.Constant &&
      addressSpace !== AddressSpace.Constant32Bit,
  );
}
