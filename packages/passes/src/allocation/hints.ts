import { isVirtual, type MachineFunction, type Operand, type Register, virtualIndex } from '@wavesmith/machine';
import { isPlainCopy } from './copies';
import { estimateFrequencies } from './frequencies';
import type { AllocationTarget } from './target';
import type { Words } from './words';

/** A wish that one word of a virtual register be where a word of another register is. */
export interface Hint {
  readonly word: number;
  readonly other: Register;
  readonly otherWord: number;
  /** How often a copy would run that this saves; 0 when only a shorter encoding is at stake. */
  readonly gain: number;
}

/** By virtual index, best first. */
export type Hints = readonly (readonly Hint[] | undefined)[];

export function collectHints(fn: MachineFunction, words: Words, target: AllocationTarget): Hints {
  const hints = new Array<Hint[] | undefined>(fn.virtualClasses.length).fill(undefined);
  const frequencies = estimateFrequencies(fn);
  let gain = 0;
  const add = (register: Register, part: number, other: Register, otherPart: number): void => {
    if (!isVirtual(register) || register === other) return;
    const hint = { word: words.offsetOf(part), other, otherWord: words.offsetOf(otherPart), gain };
    (hints[virtualIndex(register)] ??= []).push(hint);
  };
  const suggest = ({ value, subRegister }: Operand, other: Register, otherPart: number): void => {
    add(value, subRegister, other, otherPart);
    add(other, otherPart, value, subRegister);
  };
  for (const block of fn.blocks) {
    for (const instruction of block.instructions) {
      const { operands } = instruction;
      gain = isPlainCopy(instruction) ? frequencies[block.id] : 0;
      if (gain > 0) suggest(operands[0], operands[1].value, operands[1].subRegister);
      else target.suggestRegisters(fn, instruction, suggest);
    }
  }
  for (const list of hints) if (list && list.length > 1) list.sort((first, second) => second.gain - first.gain);
  return hints;
}
