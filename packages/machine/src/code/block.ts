import { InstructionFlag } from '../description/instructions';
import type { PhysicalRegister } from '../description/registers';
import type { MachineInstruction } from './instruction';

export class MachineBlock {
  /** Passes replace the whole array in one sweep, which keeps them linear. */
  instructions: MachineInstruction[] = [];
  successors: MachineBlock[] = [];
  predecessors: MachineBlock[] = [];
  liveIns: PhysicalRegister[] = [];
  /** The IR block that it stands for, if any. */
  name = '';
  alignment = 1;

  constructor(
    /** The `3` of `bb.3`: below the function's `blockCount`, fixed for life, and no guide to the layout. */
    readonly id: number,
  ) {}

  addSuccessor(successor: MachineBlock): void {
    if (this.successors.includes(successor)) return;
    this.successors.push(successor);
    successor.predecessors.push(this);
  }

  removeSuccessor(successor: MachineBlock): void {
    this.successors = this.successors.filter((block) => block !== successor);
    successor.predecessors = successor.predecessors.filter((block) => block !== this);
  }

  /** The index at which the closing run of terminators starts: the length, when there are none. */
  firstTerminator(): number {
    let index = this.instructions.length;
    while (index > 0 && this.instructions[index - 1].is(InstructionFlag.isTerminator)) index--;
    return index;
  }
}
