import { GenericOpcode, InstructionFlag, type Opcode } from '../description/instructions';
import type { PhysicalRegister } from '../description/registers';
import type { MachineInstruction } from './instruction';

/** The probability of what always happens. */
export const CERTAIN = 0x80000000;

const NO_ANNOTATIONS: readonly string[] = [];

export class MachineBlock {
  /** Passes replace the whole array in one sweep, which keeps them linear. */
  instructions: MachineInstruction[] = [];
  successors: MachineBlock[] = [];
  predecessors: MachineBlock[] = [];
  liveIns: PhysicalRegister[] = [];
  /** The IR block that it stands for, if any. */
  name = '';
  alignment = 1;
  /** Where its label stands in the function's source file, or -1. */
  sourceOffset = -1;
  /** How likely each successor is, out of `CERTAIN`. Unless all of them are here, they count as equally likely. */
  probabilities: Map<MachineBlock, number> | undefined = undefined;
  /** For a live-in of which only some parts are live, MIR's mask of those parts. */
  liveInParts: Map<PhysicalRegister, string> | undefined = undefined;
  /** What MIR says after the block's label and no pass looks into, such as `landing-pad`. */
  annotations: readonly string[] = NO_ANNOTATIONS;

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

  /** Moves one edge, with its place and probability. Branches and phis are the caller's to mend. */
  replaceSuccessor(old: MachineBlock, successor: MachineBlock): void {
    const { probabilities } = this;
    const isNew = !this.successors.includes(successor);
    const moved = probabilities?.get(old);
    if (moved !== undefined) probabilities!.set(successor, moved + (isNew ? 0 : (probabilities!.get(successor) ?? 0)));
    if (isNew) {
      this.successors[this.successors.indexOf(old)] = successor;
      successor.predecessors.push(this);
    }
    this.removeSuccessor(old);
  }

  probabilityOf(successor: MachineBlock): number {
    const { successors, probabilities } = this;
    const isKnown =
      successors.length > 1 && probabilities !== undefined && successors.every((block) => probabilities.has(block));
    return isKnown ? probabilities.get(successor)! : Math.round(CERTAIN / successors.length);
  }

  /** The index of the first instruction that is not a phi. */
  firstNonPhi(): number {
    let index = 0;
    while (index < this.instructions.length && this.instructions[index].opcode === GenericOpcode.PHI) index++;
    return index;
  }

  /** The first terminator with this opcode, if there is one. */
  terminator(opcode: Opcode): MachineInstruction | undefined {
    const { instructions } = this;
    for (let index = this.firstTerminator(); index < instructions.length; index++) {
      if (instructions[index].opcode === opcode) return instructions[index];
    }
    return undefined;
  }

  /** The index at which the closing run of terminators starts: the length, when there are none. */
  firstTerminator(): number {
    let index = this.instructions.length;
    while (index > 0 && this.instructions[index - 1].is(InstructionFlag.isTerminator)) index--;
    return index;
  }
}
