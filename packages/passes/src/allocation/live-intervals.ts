// Where each word of each virtual register is live, in code without phis.
//
// Block labels and instructions are numbered in layout order: a position. Position p has two slots, 2p at which inputs
// are read and 2p + 1 at which outputs are written. A segment is a half-open range of slots inside one block, in which a
// word holds one value: it starts at a write or at the label. One forward sweep finds the segments that instructions
// touch, and a walk up the graph from each read of an incoming value adds the rest, so the time is that of the output.
//
// The sweep also lists what passes would otherwise search the code for.
import {
  GenericOpcode,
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
  readonly virtualOperands: Operand[] = [];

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
    this.instructions = new Array<MachineInstruction | undefined>(count).fill(undefined);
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
    if (fn.blocks.some(({ predecessors }) => predecessors.length > 0)) this.extendAcrossBlocks();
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
      this.virtualOperands.push(operand);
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

  private addSegment(word: number, start: number, end: number): number {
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

  /** Here a block goes by its index in the layout. */
  private extendAcrossBlocks(): void {
    const { blocks } = this.fn;
    const { lastSegment, blockAt, labelOf } = this;
    // An entry of `latest` counts only where `latestWord` has the word in hand.
    const latest = arena.uninitialized(blocks.length);
    const latestWord = arena.table(blocks.length, -1);
    const pending = arena.uninitialized(blocks.length);
    for (let word = 0; word < lastSegment.length; word++) {
      // A word with one segment is local, or it is never written and so holds nothing worth keeping.
      if (lastSegment[word] === NO_SEGMENT || this.previous[lastSegment[word]] === NO_SEGMENT) continue;
      let isWritten = false;
      let pendingCount = 0;
      for (let segment = lastSegment[word]; segment !== NO_SEGMENT; segment = this.previous[segment]) {
        const block = blockAt[this.start[segment] >> 1];
        if (latestWord[block] !== word) latest[block] = segment;
        latestWord[block] = word;
        if (this.writerOf(segment) !== undefined) isWritten = true;
        else pending[pendingCount++] = block;
      }
      while (isWritten && pendingCount > 0) {
        for (const { id, instructions } of blocks[pending[--pendingCount]].predecessors) {
          const block = blockAt[labelOf[id]];
          const end = 2 * (labelOf[id] + instructions.length + 1);
          if (latestWord[block] === word) {
            this.end[latest[block]] = end;
            continue;
          }
          latest[block] = this.addSegment(word, 2 * labelOf[id], end);
          latestWord[block] = word;
          pending[pendingCount++] = block;
        }
      }
    }
  }
}

export function highest(values: Int32Array, start = 0, end = values.length): number {
  let most = 0;
  for (let index = start; index < end; index++) if (values[index] > most) most = values[index];
  return most;
}
