// dead-mi-elimination: deletes the instructions that have no effect and whose results nothing reads.
// One backward sweep, so a chain of dead instructions goes at once.
import {
  GenericOpcode,
  InstructionFlag,
  isPhysical,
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
  private readonly liveUnits = new Set<number>();

  constructor(
    private readonly fn: MachineFunction,
    private readonly target: AllocationTarget,
  ) {
    this.readers = new Int32Array(fn.virtualClasses.length);
    for (const block of fn.blocks) for (const instruction of block.instructions) this.countReads(instruction, 1);
  }

  clean(block: MachineBlock): void {
    const kept: MachineInstruction[] = [];
    this.liveUnits.clear();
    for (const { liveIns } of block.successors) for (const register of liveIns) this.setLive(register, true);
    for (const instruction of block.instructions.toReversed()) {
      if (this.isDead(instruction)) {
        this.countReads(instruction, -1);
        continue;
      }
      kept.push(instruction);
      for (const operand of instruction.operands) if (operand.isDef) this.setLive(operand.value, false);
      for (const operand of instruction.operands) if (operand.isUse) this.setLive(operand.value, true);
    }
    block.instructions = kept.reverse();
  }

  private countReads({ operands }: MachineInstruction, change: number): void {
    for (const operand of operands) {
      if (operand.isUse && isVirtual(operand.value)) this.readers[virtualIndex(operand.value)] += change;
    }
  }

  private setLive(register: number, isLive: boolean): void {
    if (!isPhysical(register) || !this.target.isTemporary(register)) return;
    for (const unit of this.fn.target.registers.units(register)) {
      if (isLive) this.liveUnits.add(unit);
      else this.liveUnits.delete(unit);
    }
  }

  private isDead(instruction: MachineInstruction): boolean {
    if (instruction.is(EFFECTS) || instruction.opcode === GenericOpcode.INLINEASM) return false;
    let hasResult = false;
    for (const operand of instruction.operands) {
      if (!operand.isDef) continue;
      hasResult = true;
      if (isVirtual(operand.value)) {
        if (this.readers[virtualIndex(operand.value)] > 0) return false;
      } else if (!operand.has(OperandFlag.Dead) && this.isNeeded(operand.value)) return false;
    }
    return hasResult && !(instruction.is(InstructionFlag.mayLoad) && hasOrderedAccess(instruction));
  }

  private isNeeded(register: number): boolean {
    const { registers } = this.fn.target;
    return !this.target.isTemporary(register) || registers.units(register).some((unit) => this.liveUnits.has(unit));
  }
}
