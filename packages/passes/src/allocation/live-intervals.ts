// Where each word of each virtual register is live, in code without phis.
//
// Block labels and instructions are numbered in layout order: a position. Position p has two slots, 2p at which inputs
// are read and 2p + 1 at which outputs are written. A segment is a half-open range of slots in which a word holds one
// value. It starts at a write or at a label, and lies inside one block or is a run of whole blocks that do not touch the
// word. One forward sweep finds the segments that instructions touch, and a walk up the graph from each read of an
// incoming value adds the rest.
//
// The sweep also lists what passes would otherwise search the code for.
import {
  GenericOpcode,
  InstructionFlag,
  isVirtual,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  NO_REGISTER,
  type Operand,
  OperandFlag,
  OperandKind,
  virtualIndex,
} from '@wavesmith/machine';
import { arena } from './arena';
import { isPlainCopy } from './copies';
import type { RegisterModel } from './target';
import { Words } from './words';

export const NO_SEGMENT = -1;

export class LiveIntervals {
  readonly words: Words;
  readonly positionCount: number;
  /** By position; undefined at a label. */
  readonly instructions: (MachineInstruction | undefined)[];
  /** By position, the index of its block in the layout. */
  readonly blockAt: Int32Array;
  /** By block id, the position of its label. Its instructions follow. */
  readonly labelOf: Int32Array;
  /** By position, whether it has a register mask, or a physical operand other than a read of a mode. */
  readonly isFixed: Int32Array;
  /** The positions of plain copies. */
  readonly copies: number[] = [];
  /** The moves of immediates. */
  readonly constants: MachineInstruction[] = [];

  segmentCount = 0;
  /** By segment. */
  start: Int32Array;
  end: Int32Array;
  word: Int32Array;
  /** A word's segments form a list, from `lastSegment[word]` through `previous`, in no useful order. */
  previous: Int32Array;
  readonly lastSegment: Int32Array;

  accessCount = 0;
  /** The segments that position p reads and then those that it writes, from `firstAccess[p]` to `firstAccess[p + 1]`. */
  accesses: Int32Array;
  readonly firstAccess: Int32Array;

  constructor(
    private readonly fn: MachineFunction,
    private readonly model: RegisterModel,
  ) {
    arena.reset();
    const count = fn.blocks.reduce((sum, { instructions }) => sum + 1 + instructions.length, 0);
    this.words = new Words(fn, model.wordBits);
    this.positionCount = count;
    this.instructions = new Array<MachineInstruction | undefined>(count);
    this.blockAt = arena.uninitialized(count);
    this.labelOf = arena.table(fn.blockCount);
    this.isFixed = arena.table(count);
    this.start = arena.uninitialized(4 * count);
    this.end = arena.uninitialized(4 * count);
    this.word = arena.uninitialized(4 * count);
    this.previous = arena.uninitialized(4 * count);
    this.lastSegment = arena.table(this.words.count, NO_SEGMENT);
    this.accesses = arena.uninitialized(6 * count);
    this.firstAccess = arena.uninitialized(count + 1);
    for (let index = 0, label = 0; index < fn.blocks.length; index++) label = this.scanBlock(index, label);
    this.firstAccess[count] = this.accessCount;
    if (fn.blocks.some(({ predecessors }) => predecessors.length > 0)) new Extender(fn, this).extendAll();
  }

  get slotCount(): number {
    return 2 * this.positionCount;
  }

  /** The instruction that starts a segment; undefined if the value comes into the block. */
  writerOf(segment: number): MachineInstruction | undefined {
    return this.instructions[this.start[segment] >> 1];
  }

  blockOf(segment: number): MachineBlock {
    return this.fn.blocks[this.blockAt[this.start[segment] >> 1]];
  }

  /** Whether an access of a position is a write. */
  isWrittenAt(segment: number, position: number): boolean {
    return this.start[segment] >> 1 === position;
  }

  /** The virtual index of the register that a segment belongs to. */
  ownerOf(segment: number): number {
    return this.words.owner[this.word[segment]];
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
    const { start, end, words } = this;
    const pressure = arena.table(this.slotCount + 1);
    for (let segment = 0; segment < this.segmentCount; segment++) {
      if (words.bank[this.ownerOf(segment)] !== bank) continue;
      pressure[start[segment]]++;
      pressure[end[segment]]--;
    }
    for (let slot = 1; slot < pressure.length; slot++) pressure[slot] += pressure[slot - 1];
    return pressure;
  }

  /** Gives the position of the next label. */
  private scanBlock(index: number, label: number): number {
    const { id, instructions } = this.fn.blocks[index];
    this.labelOf[id] = label;
    for (let position = label; position <= label + instructions.length; position++) {
      this.firstAccess[position] = this.accessCount;
      this.blockAt[position] = index;
      if (position > label) this.scan(instructions[position - label - 1], position, 2 * label);
    }
    return label + instructions.length + 1;
  }

  private scan(instruction: MachineInstruction, position: number, labelSlot: number): void {
    const { operands } = instruction;
    let outputsEnd = 0;
    this.instructions[position] = instruction;
    if (instruction.opcode === GenericOpcode.COPY && isPlainCopy(instruction)) this.copies.push(position);
    if (instruction.is(InstructionFlag.isMoveImm)) this.constants.push(instruction);
    for (let index = 0; index < operands.length; index++) {
      const operand = operands[index];
      const { kind, flags } = operand;
      if (kind === OperandKind.RegisterMask) this.isFixed[position] = 1;
      if (kind !== OperandKind.Register) continue;
      const register = operand.value | 0;
      const isDef = (flags & OperandFlag.Def) !== 0;
      if (!isVirtual(register)) {
        if (register !== NO_REGISTER && (isDef || !this.model.isMode(register))) this.isFixed[position] = 1;
        continue;
      }
      if (isDef) outputsEnd = index + 1;
      if (flags & (OperandFlag.Undef | OperandFlag.Debug)) continue;
      if (!isDef || this.words.isFraction(operand.subRegister)) {
        this.read(virtualIndex(register), operand.subRegister, 2 * position, labelSlot);
      }
    }
    for (let index = 0; index < outputsEnd; index++) {
      if (operands[index].isDef && isVirtual(operands[index].value)) this.write(operands[index], 2 * position);
    }
  }

  private read(index: number, part: number, slot: number, labelSlot: number): void {
    const first = this.words.first[index] + this.words.offsetOf(part);
    for (let word = first, end = first + this.words.widthOfPart(index, part); word < end; word++) {
      const segment = this.lastSegment[word];
      const isInBlock = segment !== NO_SEGMENT && this.start[segment] >= labelSlot;
      if (isInBlock) this.end[segment] = slot + 1;
      this.addAccess(isInBlock ? segment : this.addSegment(word, labelSlot, slot + 1));
    }
  }

  private write(operand: Operand, slot: number): void {
    const index = virtualIndex(operand.value | 0);
    const first = this.words.first[index] + this.words.offsetOf(operand.subRegister);
    const end = first + this.words.widthOfPart(index, operand.subRegister);
    const start = operand.has(OperandFlag.EarlyClobber) && operand.tiedTo < 0 ? slot : slot + 1;
    for (let word = first; word < end; word++) this.addAccess(this.addSegment(word, start, slot + 2));
  }

  private addAccess(segment: number): void {
    if (this.accessCount === this.accesses.length) this.accesses = arena.doubled(this.accesses);
    this.accesses[this.accessCount++] = segment;
  }

  addSegment(word: number, start: number, end: number): number {
    const segment = this.segmentCount++;
    if (segment === this.start.length) this.growSegments();
    this.start[segment] = start;
    this.end[segment] = end;
    this.word[segment] = word;
    this.previous[segment] = this.lastSegment[word];
    return (this.lastSegment[word] = segment);
  }

  private growSegments(): void {
    this.start = arena.doubled(this.start);
    this.end = arena.doubled(this.end);
    this.word = arena.doubled(this.word);
    this.previous = arena.doubled(this.previous);
  }
}

/** Follows each word from the blocks that read it up to those that write it. A block goes by its index in the layout. */
class Extender {
  /** By block, and one more: the slot of its label, and where its predecessors start in `predecessors`. */
  private readonly labelSlot: Int32Array;
  private readonly firstPredecessor: Int32Array;
  private readonly predecessors: Int32Array;
  /** By block: the word's last segment there, or `NO_SEGMENT` if it only passes through. */
  private readonly latest: Int32Array;
  /** An entry of `latest` counts only where this has the word in hand. */
  private readonly latestWord: Int32Array;
  /** The blocks into which the word comes. */
  private readonly entered: Int32Array;

  constructor(
    { blocks }: MachineFunction,
    private readonly intervals: LiveIntervals,
  ) {
    const { labelOf, blockAt } = intervals;
    this.labelSlot = arena.table(blocks.length + 1, intervals.slotCount);
    this.firstPredecessor = arena.table(blocks.length + 1);
    this.predecessors = arena.uninitialized(blocks.reduce((sum, { predecessors }) => sum + predecessors.length, 0));
    for (let block = 0, edge = 0; block < blocks.length; block++) {
      this.labelSlot[block] = 2 * labelOf[blocks[block].id];
      for (const { id } of blocks[block].predecessors) this.predecessors[edge++] = blockAt[labelOf[id]];
      this.firstPredecessor[block + 1] = edge;
    }
    this.latest = arena.uninitialized(blocks.length + 1);
    this.latestWord = arena.table(blocks.length + 1, -1);
    this.entered = arena.uninitialized(blocks.length);
  }

  extendAll(): void {
    const { intervals } = this;
    for (let word = 0; word < intervals.words.count; word++) {
      const last = intervals.lastSegment[word];
      // A word with one segment is local, or it is never written and so holds nothing worth keeping.
      if (last === NO_SEGMENT || intervals.previous[last] === NO_SEGMENT) continue;
      const readingCount = this.enterReaders(word);
      this.addRuns(word, readingCount, this.walkUp(word, readingCount));
    }
  }

  /** Lists the blocks that read an incoming value, and gives how many there are. */
  private enterReaders(word: number): number {
    const { intervals, latest, latestWord } = this;
    let isWritten = false;
    let count = 0;
    for (let segment = intervals.lastSegment[word]; segment !== NO_SEGMENT; segment = intervals.previous[segment]) {
      const block = intervals.blockAt[intervals.start[segment] >> 1];
      if (latestWord[block] !== word) latest[block] = segment;
      latestWord[block] = word;
      if (intervals.start[segment] === this.labelSlot[block]) this.entered[count++] = block;
      else isWritten = true;
    }
    return isWritten ? count : 0;
  }

  /** Adds the blocks that the word passes through to the list, and gives its new length. */
  private walkUp(word: number, count: number): number {
    const { latest, latestWord, entered, firstPredecessor, predecessors } = this;
    for (let at = 0; at < count; at++) {
      for (let edge = firstPredecessor[entered[at]]; edge < firstPredecessor[entered[at] + 1]; edge++) {
        const block = predecessors[edge];
        if (latestWord[block] !== word) {
          latestWord[block] = word;
          latest[block] = NO_SEGMENT;
          entered[count++] = block;
        } else if (latest[block] !== NO_SEGMENT) this.intervals.end[latest[block]] = this.labelSlot[block + 1];
      }
    }
    return count;
  }

  private addRuns(word: number, from: number, to: number): void {
    for (let at = from; at < to; at++) {
      const first = this.entered[at];
      if (first > 0 && this.passesThrough(word, first - 1)) continue;
      let end = first + 1;
      while (this.passesThrough(word, end)) end++;
      this.intervals.addSegment(word, this.labelSlot[first], this.labelSlot[end]);
    }
  }

  private passesThrough(word: number, block: number): boolean {
    return this.latestWord[block] === word && this.latest[block] === NO_SEGMENT;
  }
}

export function highest(values: Int32Array, start = 0, end = values.length): number {
  let most = 0;
  for (let index = start; index < end; index++) if (values[index] > most) most = values[index];
  return most;
}
