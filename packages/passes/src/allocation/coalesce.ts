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
  InstructionFlag,
  isVirtual,
  type MachineFunction,
  type MachineInstruction,
  type Operand,
  OperandFlag,
  OperandKind,
  virtualIndex,
  virtualRegister,
  WHOLE_REGISTER,
} from '@wavesmith/machine';
import { classWithPart } from './class-constraints';
import { copyInstruction, isIdentityCopy, isPlainCopy, isRematerializable, rematerialize } from './copies';
import { estimateFrequencies } from './frequencies';
import { Interference } from './interference';
import { LiveIntervals } from './live-intervals';
import type { AllocationTarget } from './target';
import type { Words } from './words';

const STALE_HINTS = OperandFlag.Kill | OperandFlag.Dead;

export function coalesceRegisters(fn: MachineFunction, target: AllocationTarget): void {
  const intervals = new LiveIntervals(fn, target.wordBits);
  const constants = new CopiedConstants(fn, intervals);
  const groups = new Groups(fn, intervals);
  const frequencies = estimateFrequencies(fn);
  const remaining: MachineInstruction[] = [];
  for (const block of fn.blocks.toSorted((first, second) => frequencies[second.id] - frequencies[first.id])) {
    for (const instruction of block.instructions) {
      if (isPlainCopy(instruction) && !groups.join(instruction)) remaining.push(instruction);
    }
  }
  for (const copy of remaining) constants.tryToRepeat(copy);
  for (const block of fn.blocks) {
    const kept: MachineInstruction[] = [];
    block.instructions.forEach((instruction, index) => {
      if (constants.isUnread(instruction)) return;
      const { opcode, operands } = instruction;
      for (const operand of operands) {
        if (operand.kind === OperandKind.Register && isVirtual(operand.value)) groups.rename(operand);
      }
      if (opcode === GenericOpcode.IMPLICIT_DEF && isVirtual(operands[0].value)) {
        kept.push(...groups.undefineDeadWords(operands[0], intervals.labelOf[block.id] + 1 + index));
      } else if (!isIdentityCopy(instruction)) kept.push(instruction);
    });
    block.instructions = kept;
  }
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
    this.interference = new Interference(intervals, fn.blocks[0].id);
    this.offset = new Int32Array(fn.virtualClasses.length);
    this.parent = this.offset.map((_, index) => index);
  }

  /** Gives whether the copy has become needless. */
  join({ operands: [destination, source] }: MachineInstruction): boolean {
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
    const index = virtualIndex(operand.value);
    const leader = this.leaderOf(index);
    operand.flags &= operand.isDef ? ~(STALE_HINTS | OperandFlag.Undef) : ~STALE_HINTS;
    if (leader === index) return;
    const place = words.partAt(this.offset[index], words.widthOf(index), words.widthOf(leader))!;
    operand.value = virtualRegister(leader);
    if (place === WHOLE_REGISTER) return;
    operand.subRegister = this.fn.target.registers.composeSubRegisterIndices(place, operand.subRegister)!;
  }

  /** What is left of a renamed `IMPLICIT_DEF`: a word that now has another value to keep stays as it is. */
  undefineDeadWords({ value, subRegister }: Operand, position: number): MachineInstruction[] {
    const { words } = this;
    const index = virtualIndex(value);
    const width = words.widthOfPart(index, subRegister);
    const dead = Array.from({ length: width }, (_, word) => words.offsetOf(subRegister) + word).filter(
      (word) => !this.interference.isLiveAt(words.first[index] + word, 2 * position + 1),
    );
    const parts =
      dead.length === width ? [subRegister] : dead.map((word) => words.partAt(word, 1, words.widthOf(index)));
    return parts.map((part) => copyInstruction(this.fn.target, def(value, part)));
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
    const [kept, absorbed] = [words.first[wide] + offset, words.first[narrow]];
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

/** The registers that only ever hold a constant, and how many reads each has left. */
class CopiedConstants {
  private readonly writers = new Map<number, MachineInstruction>();
  private readonly reads: Int32Array;
  private readonly words: Words;

  constructor(
    private readonly fn: MachineFunction,
    intervals: LiveIntervals,
  ) {
    const { accesses, word, words, instructions } = intervals;
    this.words = words;
    // The one write of each word counts as an access too, so what is left over is reads.
    this.reads = new Int32Array(fn.virtualClasses.length);
    for (const segment of accesses) this.reads[words.owner[word[segment]]]++;
    for (const instruction of instructions) {
      if (!instruction?.is(InstructionFlag.isMoveImm) || !isRematerializable(instruction)) continue;
      const { value, subRegister } = instruction.operands[0];
      if (!isVirtual(value) || subRegister !== WHOLE_REGISTER) continue;
      const index = virtualIndex(value);
      let isSole = true;
      for (let at = words.first[index]; at < words.first[index + 1]; at++)
        isSole &&= intervals.soleWriter(at) === instruction;
      if (!isSole) continue;
      this.writers.set(value, instruction);
      this.reads[index] -= words.widthOf(index);
    }
  }

  tryToRepeat(copy: MachineInstruction): void {
    const [destination, source] = copy.operands;
    const writer = this.writers.get(source.value);
    if (!writer || source.subRegister !== WHOLE_REGISTER || source.has(OperandFlag.Undef)) return;
    const { words } = this;
    const index = virtualIndex(source.value);
    const bank = isVirtual(destination.value)
      ? words.bank[virtualIndex(destination.value)]
      : this.fn.target.registers.bank(destination.value);
    if (bank !== words.bank[index]) return;
    const repeated = rematerialize(writer, destination);
    copy.become(repeated.descriptor);
    copy.operands = repeated.operands;
    this.reads[index] -= words.widthOf(index);
  }

  isUnread(instruction: MachineInstruction): boolean {
    const output = instruction.operands[0] as Operand | undefined;
    if (!output?.isDef || !isVirtual(output.value) || this.reads[virtualIndex(output.value)] > 0) return false;
    return this.writers.get(output.value) === instruction;
  }
}
