// Finds the waits that a routine lacks on some path, with the analysis that si-insert-waitcnts uses. After a missing wait
// it goes on as if the wait were there, so each is reported once.
import { AddressSpace } from '@wavesmith/amdgpu/address-spaces';
import { Counter, transfersLds } from '@wavesmith/amdgpu/generated/hazards';
import { Opcode } from '@wavesmith/amdgpu/generated/opcodes';
import { Reg } from '@wavesmith/amdgpu/generated/registers';
import type { Gpu } from '@wavesmith/amdgpu/gpu';
import {
  ANY_COUNT,
  both,
  buildStoreWait,
  buildWait,
  COUNTERS,
  countOf,
  NO_WAIT,
  tighten,
  type Wait,
  WAIT_FOR_ALL,
  waitOf,
  withCount,
  withoutStores,
} from '@wavesmith/amdgpu/waits/counts';
import type { DemandObserver } from '@wavesmith/amdgpu/waits/outstanding';
import { InstructionFlag, type MachineBlock, type MachineInstruction } from '@wavesmith/machine';
import { solveForward } from '@wavesmith/machine/analysis/forward-flow';
import { isPlainFlat } from './flat';
import { widenIndexedMoves } from './indexing';
import { Pending } from './pending';
import { type Problem, quoted } from './problem';
import { instructionsOf, type Routine } from './routines';
import { judgeStrictness } from './strictness';

export interface WaitFindings {
  readonly problems: readonly Problem[];
  /** What a routine that this one calls has to wait for at its start; nothing if it makes no call. */
  readonly leftToCallees: Wait | undefined;
}

interface Demand {
  readonly wait: Wait;
  readonly cause?: MachineInstruction;
}

const GLOBAL_ACCESS = [{ flags: 0, size: 0, alignment: 1, addressSpace: AddressSpace.Global }];

/** A caller takes all this to have finished. */
export const BEFORE_RETURN = withoutStores(WAIT_FOR_ALL);

function writtenWait(gpu: Gpu, instruction: MachineInstruction): Wait | undefined {
  return instruction.opcode === Opcode.S_WAIT_IDLE ? WAIT_FOR_ALL : waitOf(gpu, instruction);
}

function missingWait(gpu: Gpu, instruction: MachineInstruction, { wait, cause }: Demand, reason: string): Problem {
  const stores = countOf(wait, Counter.StoreCounter);
  const fix = [
    ...(withoutStores(wait) === NO_WAIT ? [] : [buildWait(gpu, wait)]),
    ...(stores === ANY_COUNT ? [] : [buildStoreWait(gpu, stores)]),
  ];
  return { kind: 'missing-wait', instruction, cause, fix, message: `missing ${quoted(gpu, fix)} ${reason}` };
}

function mayStayInFlight(state: Pending, counter: Counter, cause: MachineInstruction | undefined): boolean {
  return state.hasTransferred && counter === Counter.VectorCounter && cause !== undefined && transfersLds(cause.opcode);
}

export function findWaitProblems(routine: Routine, formsLdsAddress: boolean): WaitFindings {
  return new WaitFinder(routine, formsLdsAddress).run();
}

/** A routine that is called has to start by waiting for what its callers leave outstanding. */
export function checkEntryWait({ fn }: Routine, needed: Wait): Problem[] {
  const { instructions } = fn.blocks[0];
  const waits = instructions.map((instruction) => writtenWait(fn.target, instruction));
  const count = waits.includes(undefined) ? waits.indexOf(undefined) : waits.length;
  const first = instructions[Math.min(count, instructions.length - 1)];
  const written = waits.slice(0, count).reduce<Wait>((all, wait) => both(all, wait!), NO_WAIT);
  const unmet = COUNTERS.filter((counter) => countOf(written, counter) > countOf(needed, counter));
  const wait = unmet.reduce((all, counter) => withCount(all, counter, 0), NO_WAIT);
  return wait === NO_WAIT
    ? []
    : [missingWait(fn.target, first, { wait }, 'at the start of a function, since its caller need not wait')];
}

class WaitFinder {
  private readonly gpu: Gpu;
  /** Those of the last visit to each block, which starts from its final state. */
  private readonly problems = new Map<MachineBlock, Problem[]>();
  private readonly hasPlainFlat: boolean;
  private readonly indexedMoves: ReadonlySet<MachineInstruction>;
  private leftToCallees: Wait | undefined = undefined;

  constructor(
    private readonly routine: Routine,
    private readonly formsLdsAddress: boolean,
  ) {
    this.gpu = routine.fn.target;
    this.indexedMoves = new Set(routine.fn.blocks.flatMap((block) => widenIndexedMoves(this.gpu, block)));
    const flatAccesses = instructionsOf(routine).filter(isPlainFlat);
    this.hasPlainFlat = flatAccesses.length > 0;
    // From GFX10 on such an access keeps its place on both counters, so there `demandOf` passes over its other demands.
    if (!formsLdsAddress && this.gpu.generation < 10)
      for (const access of flatAccesses) access.accesses = GLOBAL_ACCESS;
  }

  run(): WaitFindings {
    const { fn } = this.routine;
    solveForward(
      fn,
      (block) => (block === fn.blocks[0] ? new Pending(this.gpu) : undefined),
      (block, state) => this.problems.set(block, this.visit(block, state)),
    );
    return { problems: [...this.problems.values()].flat(), leftToCallees: this.leftToCallees };
  }

  private visit({ instructions }: MachineBlock, state: Pending): Problem[] {
    const { gpu } = this;
    const problems: Problem[] = [];
    instructions.forEach((instruction, index) => {
      const written = writtenWait(gpu, instruction);
      if (written !== undefined) {
        const neededBy = (next: MachineInstruction): Wait =>
          this.indexedMoves.has(next) ? WAIT_FOR_ALL : this.demandOf(next, state).wait;
        problems.push(
          ...judgeStrictness(gpu, instructions, index, { state, neededBy, hasPlainFlat: this.hasPlainFlat }),
        );
        return state.complete(written);
      }
      const [demand, reason] = this.requirementOf(instructions, index, state);
      if (demand.wait !== NO_WAIT) problems.push(missingWait(gpu, instruction, demand, reason));
      state.complete(demand.wait);
      if (instruction.is(InstructionFlag.isCall) || this.isTailCall(instructions, index)) {
        this.leftToCallees = both(this.leftToCallees ?? NO_WAIT, state.registers.relax(BEFORE_RETURN));
      }
      state.issue(instruction);
    });
    return problems;
  }

  private requirementOf(
    instructions: readonly MachineInstruction[],
    index: number,
    state: Pending,
  ): [Demand, reason: string] {
    const instruction = instructions[index];
    if (instruction.opcode === Opcode.S_BARRIER) {
      return [
        this.demandOfBarrier(instructions.slice(index + 1, index + 4), state),
        'before a barrier, after which another wave may read',
      ];
    }
    if (this.routine.exits.has(instruction) && !this.isTailCall(instructions, index)) {
      return [{ wait: state.registers.relax(BEFORE_RETURN) }, 'before a return'];
    }
    return [this.demandOf(instruction, state), 'before this instruction'];
  }

  /** A return goes to the address that a call leaves in s[30:31], or else through a pair that nothing here has set. */
  private isTailCall(instructions: readonly MachineInstruction[], index: number): boolean {
    const jump = instructions[index];
    if (!this.routine.exits.has(jump)) return false;
    const { registers } = this.gpu;
    const { value: address } = jump.operands[0];
    const setsAddress = ({ operands }: MachineInstruction): boolean =>
      operands.some(({ isDef, value }) => isDef && registers.overlap(value, address));
    return address !== Reg.SGPR30_SGPR31 && instructionsOf(this.routine).some(setsAddress);
  }

  private collect(
    tell: (observer: DemandObserver) => void,
    accepts: (counter: Counter, cause?: MachineInstruction) => boolean,
  ): Demand {
    let demand: Demand = { wait: NO_WAIT };
    tell((counter, count, cause) => {
      const isGlobalFlat =
        counter === Counter.SharedCounter && cause !== undefined && isPlainFlat(cause) && !this.formsLdsAddress;
      if (!isGlobalFlat && count < countOf(demand.wait, counter) && accepts(counter, cause))
        demand = { wait: tighten(demand.wait, counter, count), cause };
    });
    return demand;
  }

  private demandOf(instruction: MachineInstruction, state: Pending): Demand {
    return this.collect(
      (observer) => state.registers.demandOf(instruction, observer),
      (counter, cause) => !mayStayInFlight(state, counter, cause),
    );
  }

  /** From GFX10 on, stores are for other waves only if the barrier is followed by the invalidation that lets them see. */
  private demandOfBarrier(following: readonly MachineInstruction[], state: Pending): Demand {
    const sharesMemory = this.gpu.generation < 10 || following.some(({ opcode }) => opcode === Opcode.BUFFER_GL0_INV);
    return this.collect(
      (observer) => state.demandOfWrites(observer),
      (counter, cause) =>
        (counter === Counter.SharedCounter || sharesMemory) && !mayStayInFlight(state, counter, cause),
    );
  }
}
