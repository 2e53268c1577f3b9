// dead-mi-elimination: deletes the instructions that have no effect and whose results nothing reads.
// One backward sweep, so a chain of dead instructions goes at once.
import {
  GenericOpcode,
  InstructionFlag,
  isVirtual,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  OperandFlag,
  virtualIndex,
} from '@wavesmith/machine';
import { hasOrderedAccess } from '../scheduling/memory-order';
import type { AllocationTarget } from './target';

const EFFECTS =
  InstructionFlag.mayStore | InstructionFlag.hasSideEffects | InstructionFlag.isCall | InstructionFlag.isTerminator;

export function eliminateDeadInstructions(fn: MachineFunction, target: AllocationTarget): void {
  const sweep = new Sweep(fn, target);
  for (const block of fn.blocks.toReversed()) sweep.clean(block);
}

class Sweep {
  private readonly readers: Int32Array;
  /** The units of temporary registers that are read further down the block. */
  private readonly liveUnits: number[] = [];

  constructor(
    private readonly fn: MachineFunction,
    private readonly target: AllocationTarget,
  ) {
    this.readers = new Int32Array(fn.virtualClasses.length);
    for (const block of fn.blocks) for (const instruction of block.instructions) this.countReads(instruction, 1);
  }

  clean({ instructions, successors }: MachineBlock): void {
    if (this.liveUnits.length > 0) this.liveUnits.length = 0;
    for (const { liveIns } of successors) for (const register of liveIns) this.setLive(register, true);
    let first = instructions.length;
    for (let index = instructions.length - 1; index >= 0; index--) {
      const instruction = instructions[index];
      if (this.isDead(instruction)) {
        this.countReads(instruction, -1);
        continue;
      }
      instructions[--first] = instruction;
      this.stepOver(instruction);
    }
    if (first > 0) instructions.splice(0, first);
  }

  private countReads({ operands }: MachineInstruction, change: number): void {
    for (const operand of operands) {
      if (operand.isUse && isVirtual(operand.value)) this.readers[virtualIndex(operand.value | 0)] += change;
    }
  }

  private stepOver({ operands }: MachineInstruction): void {
    if (this.liveUnits.length > 0)
      for (const operand of operands) if (operand.isDef) this.setLive(operand.value, false);
    for (const operand of operands) if (operand.isUse) this.setLive(operand.value, true);
  }

  private setLive(register: number, isLive: boolean): void {
    if (isVirtual(register) || !this.target.isTemporary(register)) return;
    for (const unit of this.fn.target.registers.units(register)) {
      const index = this.liveUnits.indexOf(unit);
      if (isLive && index < 0) this.liveUnits.push(unit);
      if (!isLive && index >= 0) this.liveUnits.splice(index, 1);
    }
  }

  private isDead(instruction: MachineInstruction): boolean {
    if (instruction.is(EFFECTS) || instruction.opcode === GenericOpcode.INLINEASM) return false;
    let hasResult = false;
    for (const operand of instruction.operands) {
      if (!operand.isDef) continue;
      hasResult = true;
      if (isVirtual(operand.value)) {
        if (this.readers[virtualIndex(operand.value | 0)] > 0) return false;
      } else if (!operand.has(OperandFlag.Dead) && this.isNeeded(operand.value)) return false;
    }
    return hasResult && !(instruction.is(InstructionFlag.mayLoad) && hasOrderedAccess(instruction));
  }

  private isNeeded(register: number): boolean {
    const { registers } = this.fn.target;
    return (
      !this.target.isTemporary(register) || registers.units(register).some((unit) => this.liveUnits.includes(unit))
    );
  }
}
