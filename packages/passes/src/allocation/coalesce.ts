// register-coalescer: gives the two sides of a copy one register wherever no word of them interferes, the most
// frequent copies first. A narrow register becomes a part of a wide one. A copy of a constant that has to stay becomes
// the constant itself.
//
//   %0 = LOAD32 …                      %2.sub0 = LOAD32 …
//   %2.sub0 = COPY %0                  %2.sub1 = MOV 0
//   %2.sub1 = COPY %zero
import {
  def,
  GenericOpcode,
  isVirtual,
  type MachineFunction,
  type MachineInstruction,
  type Operand,
  OperandFlag,
  virtualIndex,
  virtualRegister,
  WHOLE_REGISTER,
} from '@wavesmith/machine';
import { flatMap } from '@wavesmith/support';
import { arena } from './arena';
import { classWithPart } from './class-constraints';
import { CopiedConstants } from './copied-constants';
import { copyInstruction, isIdentityCopy } from './copies';
import { estimateFrequencies } from './frequencies';
import { Interference } from './interference';
import { LiveIntervals } from './live-intervals';
import type { AllocationTarget } from './target';
import type { Words } from './words';

const STALE_HINTS = OperandFlag.Kill | OperandFlag.Dead;

export function coalesceRegisters(fn: MachineFunction, target: AllocationTarget): void {
  const intervals = new LiveIntervals(fn, target);
  const { instructions, blockAt, copies } = intervals;
  const constants = new CopiedConstants(fn, intervals);
  const groups = new Groups(fn, intervals);
  const frequencies = estimateFrequencies(fn);
  for (const position of mostFrequentFirst(copies, (position) => frequencies[fn.blocks[blockAt[position]].id])) {
    if (!groups.join(instructions[position]!)) constants.tryToRepeat(instructions[position]!);
  }
  for (const block of fn.blocks) {
    const kept: MachineInstruction[] = [];
    let position = intervals.labelOf[block.id];
    for (const instruction of block.instructions) {
      position++;
      for (const operand of instruction.operands)
        if (operand.isRegister && isVirtual(operand.value)) groups.rename(operand);
      if (instruction.opcode === GenericOpcode.IMPLICIT_DEF && isVirtual(instruction.operands[0].value)) {
        groups.undefineDeadWords(instruction, position, kept);
      } else if (!isIdentityCopy(instruction) && !constants.isUnread(instruction)) kept.push(instruction);
    }
    block.instructions = kept;
  }
}

/** There are only a few frequencies, so this needs no sort of the items. */
function mostFrequentFirst(items: readonly number[], frequencyOf: (item: number) => number): number[] {
  const groups = new Map<number, number[]>();
  for (const item of items) if (!groups.get(frequencyOf(item))?.push(item)) groups.set(frequencyOf(item), [item]);
  return flatMap(
    [...groups].sort(([one], [other]) => other - one),
    ([, group]) => group,
  );
}

/** The virtual registers that are to be one, as a union-find forest in which each lies at an offset in its parent. */
class Groups {
  private readonly parent: Int32Array;
  private readonly offset: Int32Array;
  private readonly words: Words;
  private readonly interference: Interference;

  constructor(
    private readonly fn: MachineFunction,
    intervals: LiveIntervals,
  ) {
    this.words = intervals.words;
    this.interference = new Interference(intervals);
    this.offset = arena.table(fn.virtualClasses.length);
    this.parent = arena.uninitialized(fn.virtualClasses.length);
    for (let index = 0; index < this.parent.length; index++) this.parent[index] = index;
  }

  /** Gives whether the copy has become needless. */
  join({ operands }: MachineInstruction): boolean {
    const destination = operands[0];
    const source = operands[1];
    const { words } = this;
    if (!isVirtual(destination.value) || !isVirtual(source.value) || source.has(OperandFlag.Undef)) return false;
    if (words.isFraction(destination.subRegister) || words.isFraction(source.subRegister)) return false;
    const first = this.leaderOf(virtualIndex(destination.value));
    const second = this.leaderOf(virtualIndex(source.value));
    const distance = this.offsetInLeader(destination) - this.offsetInLeader(source);
    if (first === second) return distance === 0;
    if (words.bank[first] !== words.bank[second]) return false;
    return words.widthOf(first) > words.widthOf(second)
      ? this.absorb(first, second, distance)
      : this.absorb(second, first, -distance);
  }

  rename(operand: Operand): void {
    const { words } = this;
    const index = virtualIndex(operand.value | 0);
    const leader = this.leaderOf(index);
    operand.flags &= operand.isDef ? ~(STALE_HINTS | OperandFlag.Undef) : ~STALE_HINTS;
    if (leader === index) return;
    const place = words.partAt(this.offset[index], words.widthOf(index), words.widthOf(leader))!;
    operand.value = virtualRegister(leader);
    if (place === WHOLE_REGISTER) return;
    operand.subRegister = this.fn.target.registers.composeSubRegisterIndices(place, operand.subRegister)!;
  }

  /** What is left of a renamed `IMPLICIT_DEF`: a word that now has another value to keep stays as it is. */
  undefineDeadWords(instruction: MachineInstruction, position: number, out: MachineInstruction[]): void {
    const { words } = this;
    const { value, subRegister } = instruction.operands[0];
    const index = virtualIndex(value);
    const first = words.offsetOf(subRegister);
    const end = first + words.widthOfPart(index, subRegister);
    const before = out.length;
    for (let word = first; word < end; word++) {
      if (this.interference.isLiveAt(words.first[index] + word, 2 * position + 1)) continue;
      const part = end - first === 1 ? subRegister : words.partAt(word, 1, words.widthOf(index));
      out.push(copyInstruction(this.fn.target, def(value, part)));
    }
    if (out.length - before > 1 && out.length - before === end - first) {
      out.splice(before, Infinity, copyInstruction(this.fn.target, def(value, subRegister)));
    }
  }

  private absorb(wide: number, narrow: number, offset: number): boolean {
    const { words, interference } = this;
    const classes = this.fn.virtualClasses;
    const width = words.widthOf(narrow);
    if (offset < 0 || offset + width > words.widthOf(wide)) return false;
    const part = words.partAt(offset, width, words.widthOf(wide));
    if (part === undefined) return false;
    const joint = classWithPart(this.fn.target.registers, classes[wide], part, classes[narrow]);
    if (!joint) return false;
    const kept = words.first[wide] + offset;
    const absorbed = words.first[narrow];
    for (let word = 0; word < width; word++) if (interference.interfere(kept + word, absorbed + word)) return false;
    for (let word = 0; word < width; word++) interference.merge(kept + word, absorbed + word);
    classes[wide] = joint;
    this.parent[narrow] = wide;
    this.offset[narrow] = offset;
    return true;
  }

  /** Afterwards the register's parent is the leader. */
  private leaderOf(index: number): number {
    const { parent, offset } = this;
    let leader = index;
    let distance = 0;
    for (; parent[leader] !== leader; leader = parent[leader]) distance += offset[leader];
    for (let member = index; member !== leader;) {
      const next = parent[member];
      const step = offset[member];
      parent[member] = leader;
      offset[member] = distance;
      distance -= step;
      member = next;
    }
    return leader;
  }

  private offsetInLeader({ value, subRegister }: Operand): number {
    return this.offset[virtualIndex(value)] + this.words.offsetOf(subRegister);
  }
}
