// Shortens a chain of two S_AND or two S_OR in which a mask stands twice:
//
//     %a = S_AND_B64 $exec, %c
//     %b = S_AND_B64 %copy_of_exec, %a        %b = S_AND_B64 %copy_of_exec, %c
import {
  GenericOpcode,
  isVirtual,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  type Operand,
  OperandFlag,
  type Register,
  virtualIndex,
  WHOLE_REGISTER,
} from '@wavesmith/machine';
import { isMaskJoin } from '../../generated/queries';
import { Reg } from '../../generated/registers';
import type { Gpu } from '../../gpu';
import { laneMaskOf } from '../../lane-mask';
import { isLiveAt, unkilled, writesExec } from './effects';

/** Each block comes with the instruction from which on to look, or with none for all of it. */
export function combineMasks(fn: MachineFunction<Gpu>, blocks: [MachineBlock, MachineInstruction | undefined][]): void {
  const combiner = new Combiner(fn);
  for (const [block, first] of blocks) combiner.combineIn(block, first ? block.instructions.indexOf(first) : 0);
}

class Combiner {
  private readonly exec: Register;
  private readonly readCounts: Int32Array;
  private readonly writeCounts: Int32Array;
  /** By virtual index, its latest write. Instructions are numbered on from block to block. */
  private readonly writeTimes: Int32Array;
  private blockTime = 0;
  /** An index in the block at hand. */
  private execWrittenAt = -1;
  private instructions: MachineInstruction[] = [];

  constructor(fn: MachineFunction<Gpu>) {
    this.exec = laneMaskOf(fn.target).exec;
    this.readCounts = new Int32Array(fn.virtualClasses.length);
    this.writeCounts = new Int32Array(fn.virtualClasses.length);
    this.writeTimes = new Int32Array(fn.virtualClasses.length).fill(-1);
    for (const block of fn.blocks) {
      for (const { operands } of block.instructions) for (const operand of operands) this.count(operand, 1);
    }
  }

  combineIn(block: MachineBlock, start: number): void {
    if (!block.instructions.some(({ opcode }) => isMaskJoin(opcode))) return;
    const unused = new Set<MachineInstruction>();
    this.blockTime += this.instructions.length;
    this.instructions = block.instructions;
    this.execWrittenAt = -1;
    block.instructions.forEach((instruction, index) => {
      const bypassed = index >= start && isMaskJoin(instruction.opcode) ? this.combine(instruction) : undefined;
      if (bypassed !== undefined && !this.isNeeded(block, bypassed)) {
        unused.add(block.instructions[bypassed]);
        for (const operand of block.instructions[bypassed].operands) this.count(operand, -1);
      }
      this.noteWrites(instruction, index);
    });
    if (unused.size > 0) block.instructions = block.instructions.filter((instruction) => !unused.has(instruction));
  }

  /** Gives the index of the instruction that it no longer reads, if it changed. */
  private combine(instruction: MachineInstruction): number | undefined {
    const [, left, right] = instruction.operands;
    const [leftSources, rightSources] = [this.sources(instruction, left), this.sources(instruction, right)];
    if (leftSources.length + rightSources.length !== 3) return undefined;
    const [kept, [single], replaced, [first, second]] =
      leftSources.length === 1 ? [left, leftSources, right, rightSources] : [right, rightSources, left, leftSources];
    const other = isSame(single, first) ? second : isSame(single, second) || isSame(first, second) ? first : undefined;
    if (other === undefined) return undefined;
    instruction.operands = instruction.operands.toSpliced(1, 2, kept, unkilled(other));
    this.count(other, 1);
    this.count(replaced, -1);
    return this.writtenAt(replaced.value);
  }

  /** The index of a virtual register's latest write in the block at hand; negative if there is none. */
  private writtenAt(register: Register): number {
    return this.writeTimes[virtualIndex(register)] - this.blockTime;
  }

  /** The masks that an operand is a copy of, or that the same operation made it from, if they still have that value. */
  private sources(instruction: MachineInstruction, operand: Operand): Operand[] {
    if (!operand.isRegister || !isVirtual(operand.value)) return [operand];
    const index = this.writtenAt(operand.value);
    const isWhole = operand.subRegister === WHOLE_REGISTER && this.writeCounts[virtualIndex(operand.value)] === 1;
    if (index <= this.execWrittenAt || !isWhole) return [];
    const { opcode, operands } = this.instructions[index];
    const isCopy = opcode === GenericOpcode.COPY && operands.every(({ subRegister }) => subRegister === WHOLE_REGISTER);
    if (!isCopy && opcode !== instruction.opcode) return [];
    const inputs = operands.filter((input) => input.isUse && !input.has(OperandFlag.Implicit));
    const isUnchanged = ({ value }: Operand): boolean =>
      value === this.exec || (isVirtual(value) && this.writtenAt(value) < index);
    return inputs.length === (isCopy ? 1 : 2) && inputs.every(isUnchanged) ? inputs : [];
  }

  private isNeeded(block: MachineBlock, index: number): boolean {
    const result = block.instructions[index].operands[0].value;
    return this.readCounts[virtualIndex(result)] > 0 || isLiveAt(block, index + 1, Reg.SCC);
  }

  /** The copy that saves EXEC for an SI_IF only claims to write it. */
  private noteWrites(instruction: MachineInstruction, index: number): void {
    const isSave = instruction.opcode === GenericOpcode.COPY && instruction.operands[0].value !== this.exec;
    if (!isSave && writesExec(instruction)) this.execWrittenAt = index;
    for (const operand of instruction.operands)
      if (operand.isDef && isVirtual(operand.value))
        this.writeTimes[virtualIndex(operand.value)] = this.blockTime + index;
  }

  private count(operand: Operand, change: number): void {
    if (!operand.isRegister || !isVirtual(operand.value)) return;
    (operand.isDef ? this.writeCounts : this.readCounts)[virtualIndex(operand.value)] += change;
  }
}

function isSame(first: Operand, second: Operand): boolean {
  return (
    first.isRegister && second.isRegister && first.value === second.value && first.subRegister === second.subRegister
  );
}
