// Where each word of each virtual register is live, in code without phis.
//
// Block labels and instructions are numbered in layout order: a position. Position p has two slots, 2p at which inputs
// are read and 2p + 1 at which outputs are written. A segment is a half-open range of slots inside one block, in which a
// word holds one value: it starts at a write or at the label. One forward sweep finds the segments that instructions
// touch, and a walk up the graph from each read of an incoming value adds the rest, so the time is that of the output.
import {
  isVirtual,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  type Operand,
  OperandFlag,
  OperandKind,
  virtualIndex,
} from '@wavesmith/machine';
import { Words } from './words';

export const NO_SEGMENT = -1;

export class LiveIntervals {
  readonly words: Words;
  /** By position; undefined at a label. */
  readonly instructions: (MachineInstruction | undefined)[] = [];
  /** By block id, the position of its label. Its instructions follow. */
  readonly labelOf: Int32Array;
  /** By block id, the words that are live on entry. */
  readonly liveIn: number[][];

  /** By segment. */
  readonly start: number[] = [];
  readonly end: number[] = [];
  readonly word: number[] = [];
  /** A word's segments form a list, from `lastSegment[word]` through `previous`, in no useful order. */
  readonly previous: number[] = [];
  readonly lastSegment: Int32Array;

  /** The segments that position p reads and then those that it writes, from `firstAccess[p]` to `firstAccess[p + 1]`. */
  readonly accesses: number[] = [];
  readonly firstAccess: number[] = [];

  private readonly blockAt: MachineBlock[] = [];

  constructor(fn: MachineFunction, wordBits: number) {
    this.words = new Words(fn, wordBits);
    this.labelOf = new Int32Array(fn.blockCount);
    this.liveIn = Array.from({ length: fn.blockCount }, () => []);
    this.lastSegment = new Int32Array(this.words.count).fill(NO_SEGMENT);
    for (const block of fn.blocks) this.scanBlock(block);
    this.firstAccess.push(this.accesses.length);
    this.extendAcrossBlocks(fn.blockCount);
  }

  get slotCount(): number {
    return 2 * this.instructions.length;
  }

  /** The instruction that starts a segment; undefined if the value comes into the block. */
  writerOf(segment: number): MachineInstruction | undefined {
    return this.instructions[this.start[segment] >> 1];
  }

  blockOf(segment: number): MachineBlock {
    return this.blockAt[this.start[segment] >> 1];
  }

  /** Whether an access of a position is a write. */
  isWrittenAt(segment: number, position: number): boolean {
    return this.start[segment] >> 1 === position;
  }

  /** The one instruction that ever writes a word, if there is exactly one. */
  soleWriter(word: number): MachineInstruction | undefined {
    let sole;
    for (let segment = this.lastSegment[word]; segment !== NO_SEGMENT; segment = this.previous[segment]) {
      const writer = this.writerOf(segment);
      if (writer && sole) return undefined;
      sole ??= writer;
    }
    return sole;
  }

  /** By slot, how many words of a bank are live. */
  pressure(bank: number): Int32Array {
    const { start, end, word, words } = this;
    const pressure = new Int32Array(this.slotCount + 1);
    for (let segment = 0; segment < start.length; segment++) {
      if (words.bank[words.owner[word[segment]]] !== bank) continue;
      pressure[start[segment]]++;
      pressure[end[segment]]--;
    }
    for (let slot = 1; slot < pressure.length; slot++) pressure[slot] += pressure[slot - 1];
    return pressure;
  }

  private scanBlock(block: MachineBlock): void {
    const labelSlot = 2 * (this.labelOf[block.id] = this.addPosition(block, undefined));
    for (const instruction of block.instructions) {
      const slot = 2 * this.addPosition(block, instruction);
      const { operands } = instruction;
      let outputsEnd = 0;
      for (let index = 0; index < operands.length; index++) {
        const operand = operands[index];
        if (operand.kind !== OperandKind.Register || !isVirtual(operand.value)) continue;
        if (operand.isDef) outputsEnd = index + 1;
        if (operand.has(OperandFlag.Undef | OperandFlag.Debug)) continue;
        if (!operand.isDef || this.words.isFraction(operand.subRegister)) this.read(operand, slot, labelSlot);
      }
      for (let index = 0; index < outputsEnd; index++) {
        if (operands[index].isDef && isVirtual(operands[index].value)) this.write(operands[index], slot);
      }
    }
  }

  private addPosition(block: MachineBlock, instruction: MachineInstruction | undefined): number {
    this.firstAccess.push(this.accesses.length);
    this.blockAt.push(block);
    return this.instructions.push(instruction) - 1;
  }

  private read({ value, subRegister }: Operand, slot: number, labelSlot: number): void {
    const { words } = this;
    const first = words.first[virtualIndex(value)] + words.offsetOf(subRegister);
    const end = first + words.widthOfPart(virtualIndex(value), subRegister);
    for (let word = first; word < end; word++) {
      let segment = this.lastSegment[word];
      if (segment === NO_SEGMENT || this.start[segment] < labelSlot)
        segment = this.addSegment(word, labelSlot, slot + 1);
      else this.end[segment] = slot + 1;
      this.accesses.push(segment);
    }
  }

  private write(operand: Operand, slot: number): void {
    const { words } = this;
    const first = words.first[virtualIndex(operand.value)] + words.offsetOf(operand.subRegister);
    const end = first + words.widthOfPart(virtualIndex(operand.value), operand.subRegister);
    const start = operand.has(OperandFlag.EarlyClobber) && operand.tiedTo < 0 ? slot : slot + 1;
    for (let word = first; word < end; word++) this.accesses.push(this.addSegment(word, start, slot + 2));
  }

  private addSegment(word: number, start: number, end: number): number {
    this.start.push(start);
    this.end.push(end);
    this.word.push(word);
    return (this.lastSegment[word] = this.previous.push(this.lastSegment[word]) - 1);
  }

  private extendAcrossBlocks(blockCount: number): void {
    const { lastSegment, previous } = this;
    // Both tables are by block id, and an entry of `latest` counts only where `latestWord` has the word in hand.
    const latest = new Int32Array(blockCount);
    const latestWord = new Int32Array(blockCount).fill(-1);
    const pending: MachineBlock[] = [];
    for (let word = 0; word < lastSegment.length; word++) {
      // A word with one segment is local, or it is never written and so holds nothing worth keeping.
      if (lastSegment[word] === NO_SEGMENT || previous[lastSegment[word]] === NO_SEGMENT) continue;
      let isWritten = false;
      for (let segment = lastSegment[word]; segment !== NO_SEGMENT; segment = previous[segment]) {
        const block = this.blockOf(segment);
        if (latestWord[block.id] !== word) latest[block.id] = segment;
        latestWord[block.id] = word;
        if (this.writerOf(segment)) isWritten = true;
        else pending.push(block);
      }
      if (!isWritten) pending.length = 0;
      for (let block = pending.pop(); block; block = pending.pop()) {
        this.liveIn[block.id].push(word);
        for (const predecessor of block.predecessors) {
          const { id } = predecessor;
          const end = 2 * (this.labelOf[id] + predecessor.instructions.length + 1);
          if (latestWord[id] === word) {
            this.end[latest[id]] = end;
            continue;
          }
          latest[id] = this.addSegment(word, 2 * this.labelOf[id], end);
          latestWord[id] = word;
          pending.push(predecessor);
        }
      }
    }
  }
}
