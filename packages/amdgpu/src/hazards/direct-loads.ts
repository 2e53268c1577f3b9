// A load from LDS straight into a register does not wait for the vector instructions that still use that register.
// Its `wait_vdst` says how many of the latest may be unfinished.
import {
  immediate,
  type MachineBlock,
  type MachineFunction,
  type PhysicalRegister,
  reads,
  writes,
} from '@wavesmith/machine';
import { drainsVectorUnit, isTranscendental } from '../generated/hazards';
import { OperandName } from '../generated/operands';
import { isLDSDIR, isVALU } from '../generated/queries';
import { registers } from '../generated/registers';
import type { Gpu } from '../gpu';

const NO_WAIT = 15;

export function setDirectLoadWaits(fn: MachineFunction<Gpu>): void {
  for (const block of fn.blocks) {
    block.instructions.forEach((instruction, index) => {
      if (!isLDSDIR(instruction.opcode)) return;
      const count = new UserSearch(instruction.operands[0].value).before(block, index, 0);
      const position = fn.target.instructions.operandIndex(instruction.opcode, OperandName.waitvdst);
      instruction.operands[position] = immediate(count);
    });
  }
}

class UserSearch {
  /** The least count with which the search has reached the end of each block. */
  private readonly reached = new Map<MachineBlock, number>();

  constructor(private readonly register: PhysicalRegister) {}

  /** The fewest vector instructions since one that uses the register, given that `later` follow this place. */
  before(block: MachineBlock, end: number, later: number): number {
    let count = later;
    for (let index = end - 1; index >= 0; index--) {
      const instruction = block.instructions[index];
      const { opcode } = instruction;
      if (drainsVectorUnit(opcode)) return NO_WAIT;
      if (!isVALU(opcode)) continue;
      // These finish out of order, so a count says nothing.
      if (isTranscendental(opcode)) return 0;
      if (reads(registers, instruction, this.register) || writes(registers, instruction, this.register)) return count;
      if (++count === NO_WAIT) return NO_WAIT;
    }
    let fewest = NO_WAIT;
    for (const predecessor of block.predecessors) {
      if ((this.reached.get(predecessor) ?? NO_WAIT) <= count) continue;
      this.reached.set(predecessor, count);
      fewest = Math.min(fewest, this.before(predecessor, predecessor.instructions.length, count));
    }
    return fewest;
  }
}
