// Takes virtual registers out of the running. Each word of one gets a stack slot, is stored right after every write and
// loaded right before a read, so spill code always runs with the lanes of the instruction that it serves. Nearby reads
// in a block share a load: the register is split into pieces. A piece that finds no room is split again, into one for
// each instruction. A constant needs no slot: it is made again.
import { InstructionFlag, type MachineFunction, type MachineInstruction } from '@wavesmith/machine';
import { isRematerializable } from './copies';
import { estimateFrequencies } from './frequencies';
import { type LiveIntervals, NO_SEGMENT } from './live-intervals';
import { SpillRewriter } from './spill-code';
import { assignSlots } from './spill-slots';
import type { AllocationTarget } from './target';

const REMATERIALIZING_DISCOUNT = 0.4;

/** Where a word is when it is not in a register: a frame index, or the instruction that makes it. */
export type Home = number | MachineInstruction;

/** Keeps what one round of spilling has to know of the earlier ones. */
export class Spiller {
  /** By virtual index, for pieces. */
  readonly homes = new Map<number, readonly Home[]>();
  /** The pieces that live beyond one instruction, and so can be split. */
  readonly sharedPieces = new Set<number>();
  /** The loads, stores and constants that serve pieces. */
  readonly spillCode = new Set<MachineInstruction>();

  constructor(
    readonly fn: MachineFunction,
    readonly target: AllocationTarget,
    readonly bank: number,
  ) {}

  /** Those that spilling cannot help come first, wide before narrow, and those that are cheapest to spill last. */
  byUrgency(registers: readonly number[], intervals: LiveIntervals): number[] {
    const weights = this.weigh(intervals);
    const { words } = intervals;
    return registers.toSorted((first, second) =>
      weights[first] === weights[second]
        ? words.widthOf(second) - words.widthOf(first)
        : weights[second] - weights[first],
    );
  }

  canSpill(index: number, intervals: LiveIntervals): boolean {
    if (this.homes.has(index)) return this.sharedPieces.has(index);
    const { words, lastSegment, previous } = intervals;
    for (let word = words.first[index]; word < words.first[index + 1]; word++) {
      for (let segment = lastSegment[word]; segment !== NO_SEGMENT; segment = previous[segment]) {
        if (intervals.writerOf(segment)?.is(InstructionFlag.isTerminator)) return false;
      }
    }
    return true;
  }

  spill(victims: readonly number[], intervals: LiveIntervals): void {
    const homes = new Array<readonly Home[] | undefined>(this.fn.virtualClasses.length).fill(undefined);
    const needingSlots: number[] = [];
    for (const index of victims) {
      const known = this.homes.get(index) ?? constantsOf(index, intervals);
      if (known) homes[index] = known;
      else needingSlots.push(index);
    }
    const createSlot = (): number => this.target.createSpillSlot(this.fn, this.bank);
    for (const [index, slots] of assignSlots(needingSlots, intervals, createSlot)) homes[index] = slots;
    const rewriter = new SpillRewriter(this, intervals.words, homes);
    for (const block of this.fn.blocks) rewriter.rewrite(block);
  }

  /** By virtual index: accesses, by their frequency, for each slot of a word that spilling would free. */
  private weigh(intervals: LiveIntervals): Float64Array {
    const { words, word, accesses, firstAccess, start, end } = intervals;
    const frequencies = estimateFrequencies(this.fn);
    const weights = new Float64Array(this.fn.virtualClasses.length);
    const lengths = new Float64Array(weights.length);
    for (const { id, instructions } of this.fn.blocks) {
      const label = intervals.labelOf[id];
      for (let access = firstAccess[label]; access < firstAccess[label + instructions.length + 1]; access++) {
        weights[words.owner[word[accesses[access]]]] += frequencies[id];
      }
    }
    for (let segment = 0; segment < intervals.segmentCount; segment++) {
      lengths[intervals.ownerOf(segment)] += end[segment] - start[segment];
    }
    return weights.map((weight, index) => {
      if (weight === 0 || words.bank[index] !== this.bank) return 0;
      if (!this.canSpill(index, intervals)) return Infinity;
      return ((constantsOf(index, intervals) ? REMATERIALIZING_DISCOUNT : 1) * weight) / lengths[index];
    });
  }
}

/** The instruction that makes each word, if all are constants of one word each. */
function constantsOf(index: number, intervals: LiveIntervals): MachineInstruction[] | undefined {
  const { words } = intervals;
  const constants: MachineInstruction[] = [];
  for (let word = words.first[index]; word < words.first[index + 1]; word++) {
    const writer = intervals.soleWriter(word);
    if (!writer || !isRematerializable(writer)) return undefined;
    if (words.widthOfPart(index, writer.operands[0].subRegister) > 1) return undefined;
    constants.push(writer);
  }
  return constants;
}
