import { isVirtual, type MachineFunction, type Operand, type Register, virtualIndex } from '@wavesmith/machine';
import { isPlainCopy } from './copies';
import { estimateFrequencies } from './frequencies';
import type { AllocationTarget } from './target';
import type { Words } from './words';

/** Beyond this many, a register's hints are unlikely to be free and slow to try. */
const MOST_HINTS = 4;

/** A wish that one word of a virtual register be where a word of another register is. */
export class Hint {
  constructor(
    readonly word: number,
    readonly other: Register,
    readonly otherWord: number,
    /** How often a copy would run that this saves; 0 when only a shorter encoding is at stake. */
    readonly gain: number,
    /** The same register's next best. */
    public next: Hint | undefined,
  ) {}
}

export class Hints {
  /** By virtual index. */
  readonly best: (Hint | undefined)[];
  private gain = 0;

  constructor(
    fn: MachineFunction,
    private readonly words: Words,
    target: AllocationTarget,
  ) {
    this.best = new Array<Hint | undefined>(fn.virtualClasses.length);
    const frequencies = estimateFrequencies(fn);
    for (const block of fn.blocks) {
      for (const instruction of block.instructions) {
        const { operands } = instruction;
        this.gain = isPlainCopy(instruction) ? frequencies[block.id] : 0;
        if (this.gain > 0) this.suggest(operands[0], operands[1].value, operands[1].subRegister);
        else target.suggestRegisters(fn, instruction, this);
      }
    }
  }

  suggest({ value, subRegister }: Operand, other: Register, otherPart: number): void {
    this.add(value | 0, subRegister, other | 0, otherPart);
    this.add(other | 0, otherPart, value | 0, subRegister);
  }

  /** Whether a register would save a copy by being a certain physical one. */
  isBound(index: number): boolean {
    for (let hint = this.best[index]; hint && hint.gain > 0; hint = hint.next) if (!isVirtual(hint.other)) return true;
    return false;
  }

  private add(register: Register, part: number, other: Register, otherPart: number): void {
    if (!isVirtual(register) || register === other) return;
    const { best, gain, words } = this;
    let before: Hint | undefined;
    let after = best[virtualIndex(register)];
    let rank = 0;
    for (; after && after.gain >= gain; before = after, after = after.next) {
      if (++rank === MOST_HINTS || (gain === 0 && after.other === other)) return;
    }
    const hint = new Hint(words.offsetOf(part), other, words.offsetOf(otherPart), gain, after);
    if (before) before.next = hint;
    else best[virtualIndex(register)] = hint;
  }
}
