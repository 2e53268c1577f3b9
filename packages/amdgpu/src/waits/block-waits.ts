import { GenericOpcode, InstructionFlag, type MachineBlock, type MachineInstruction, Marker } from '@wavesmith/machine';
import { filled } from '@wavesmith/support';
import { Feature } from '../generated/features';
import { Counter, synchronizesGlobally } from '../generated/hazards';
import { Opcode } from '../generated/opcodes';
import { isSoftWait } from '../generated/queries';
import type { Gpu } from '../gpu';
import {
  ANY_COUNT,
  both,
  buildStoreWait,
  buildWait,
  countOf,
  NO_WAIT,
  soleCounterOf,
  tighten,
  type Wait,
  WAIT_FOR_ALL,
  waitOf,
  withoutStores,
} from './counts';
import { accessesMemory, type Outstanding } from './outstanding';
import type { Preheaders } from './preheaders';
import { VcczTracker } from './vccz';

/** The waits of one block. Each visit can only make them stricter, and leaves the block's own instructions alone. */
export class BlockWaits {
  /** The block as the last visit would have it. */
  instructions: MachineInstruction[] = [];
  /** The wait before each instruction, and at the end. */
  private readonly decided: Wait[];
  /** Where the waits and meta instructions that stand before the next real one start, in `instructions`. */
  private runStart = 0;

  constructor(
    private readonly gpu: Gpu,
    private readonly block: MachineBlock,
    private readonly preheaders: Preheaders,
  ) {
    this.decided = filled(block.instructions.length + 1, NO_WAIT);
  }

  visit(state: Outstanding): void {
    const { gpu, block } = this;
    const vccz = new VcczTracker(gpu);
    const firstTerminator = block.firstTerminator();
    this.instructions = [];
    this.runStart = 0;
    let asked = NO_WAIT;
    for (let index = 0; index <= block.instructions.length; index++) {
      const instruction = index < block.instructions.length ? block.instructions[index] : undefined;
      const written = instruction && this.writtenWait(instruction, state);
      if (written !== undefined || instruction?.is(InstructionFlag.isMeta)) {
        asked = both(asked, written ?? NO_WAIT);
        this.instructions.push(instruction!);
        continue;
      }
      if (index === firstTerminator && this.preheaders.drainsLoads(block, state)) {
        asked = both(asked, state.relax(tighten(NO_WAIT, Counter.VectorCounter, 0)));
      }
      if (instruction) asked = both(asked, state.demandOf(instruction, undefined, this.hasMemoryAccess(index)));
      const wait = (this.decided[index] = both(this.decided[index], asked));
      if (wait !== NO_WAIT || this.runStart < this.instructions.length) this.placeWait(wait, instruction);
      state.complete(wait);
      if (!instruction) return;

      const mend = vccz.pass(instruction, state);
      if (mend) this.instructions.push(mend);
      this.runStart = this.instructions.push(instruction);
      state.issue(instruction);
      asked = state.relax(this.waitAfter(instruction));
      if (asked !== NO_WAIT) this.placeWait(asked, block.instructions[index + 1]);
    }
  }

  private waitAfter(instruction: MachineInstruction): Wait {
    if (accessesMemory(instruction) && this.gpu.has(Feature.PreciseMemory)) return WAIT_FOR_ALL;
    return synchronizesGlobally(instruction.opcode) ? tighten(NO_WAIT, Counter.SharedCounter, 0) : NO_WAIT;
  }

  /** What an s_waitcnt or s_waitcnt_vscnt that is already there asks for. A soft one asks only for what is outstanding. */
  private writtenWait(instruction: MachineInstruction, state: Outstanding): Wait | undefined {
    const { opcode } = instruction;
    if (opcode === Opcode.S_WAITCNT_lds_direct) return state.demandOfLdsTransfers();
    if ((soleCounterOf(opcode) ?? Counter.StoreCounter) !== Counter.StoreCounter) return undefined;
    const wait = waitOf(this.gpu, instruction);
    return wait !== undefined && isSoftWait(opcode) ? state.relax(wait) : wait;
  }

  private hasMemoryAccess(index: number): boolean {
    const { instructions } = this.block;
    if (instructions[index].opcode !== GenericOpcode.BUNDLE) return accessesMemory(instructions[index]);
    while (instructions[++index]?.markers & Marker.InsideBundle) if (accessesMemory(instructions[index])) return true;
    return false;
  }

  /** Of the waits before an instruction, the first of each kind is made to say it all, and the others go. */
  private placeWait(wait: Wait, next: MachineInstruction | undefined): void {
    const { gpu, instructions } = this;
    const run = instructions.splice(this.runStart);
    const storeCount = countOf(wait, Counter.StoreCounter);
    const keeps = (opcode: Opcode): boolean => run.some((each) => each.opcode === opcode);
    const waits = [
      withoutStores(wait) !== NO_WAIT || keeps(Opcode.S_WAITCNT) ? buildWait(gpu, wait) : undefined,
      storeCount !== ANY_COUNT || keeps(Opcode.S_WAITCNT_VSCNT) ? buildStoreWait(gpu, storeCount) : undefined,
    ];
    const place = (kind: number, neighbour: MachineInstruction | undefined): void => {
      const placed = waits[kind];
      if (!placed) return;
      placed.markers |= (neighbour?.markers ?? 0) & Marker.InsideBundle;
      instructions.push(placed);
      waits[kind] = undefined;
    };
    for (const old of run) {
      if (old.is(InstructionFlag.isMeta)) instructions.push(old);
      else if (old.opcode !== Opcode.S_WAITCNT_lds_direct) place(soleCounterOf(old.opcode) === undefined ? 0 : 1, old);
    }
    place(0, next);
    place(1, next);
  }
}
