import {
  InstructionFlag,
  isVirtual,
  type MachineFunction,
  type MachineInstruction,
  OperandFlag,
  virtualIndex,
  WHOLE_REGISTER,
} from '@wavesmith/machine';
import { arena } from './arena';
import { isRematerializable, rematerialize } from './copies';
import type { LiveIntervals } from './live-intervals';

/** Replaces copies of constants with the constants themselves, and knows which originals nothing reads any more. */
export class CopiedConstants {
  /** By virtual index: the move that alone writes it. */
  private readonly writers = new Map<number, MachineInstruction>();
  /** By virtual index, the accesses to its words that are left. */
  private readonly accessCounts: Int32Array;
  private readonly unread = new Set<MachineInstruction>();

  /** Has to come before any segments are merged. */
  constructor(
    private readonly fn: MachineFunction,
    private readonly intervals: LiveIntervals,
  ) {
    const { accesses, words } = intervals;
    this.accessCounts = arena.table(fn.virtualClasses.length);
    for (const writer of intervals.constants) {
      const { value } = writer.operands[0];
      if (!isVirtual(value) || !isRematerializable(writer)) continue;
      const index = virtualIndex(value);
      let isSole = writer.operands[0].subRegister === WHOLE_REGISTER;
      for (let word = words.first[index]; word < words.first[index + 1]; word++) {
        isSole &&= intervals.soleWriter(word) === writer;
      }
      if (isSole) this.writers.set(index, writer);
    }
    if (this.writers.size === 0) return;
    for (let access = 0; access < intervals.accessCount; access++)
      this.accessCounts[intervals.ownerOf(accesses[access])]++;
  }

  tryToRepeat(copy: MachineInstruction): void {
    const [destination, source] = copy.operands;
    const index = virtualIndex(source.value);
    const writer = this.writers.get(index);
    if (!writer || source.subRegister !== WHOLE_REGISTER || source.has(OperandFlag.Undef)) return;
    const { words } = this.intervals;
    const bank = isVirtual(destination.value)
      ? words.bank[virtualIndex(destination.value)]
      : this.fn.target.registers.bank(destination.value);
    if (bank !== words.bank[index]) return;
    const repeated = rematerialize(writer, destination);
    copy.become(repeated.descriptor);
    copy.operands = repeated.operands;
    this.accessCounts[index] -= words.widthOf(index);
    if (this.accessCounts[index] === words.widthOf(index)) this.unread.add(writer);
  }

  isUnread(instruction: MachineInstruction): boolean {
    return instruction.is(InstructionFlag.isMoveImm) && this.unread.has(instruction);
  }
}
