import { type Operand, OperandKind } from '@wavesmith/machine';
import { type FixUp, MAX_INSTRUCTION_SIZE } from './codec';
import type { Form } from './form';
import type { Slot } from './slot';
import type { Objection } from './hooks';
import { insert, zeroWords } from '@wavesmith/support/bit-runs';

/** The size of the word that a coder may append to an instruction. */
export const APPENDED_SIZE = 4;

/** Whether the operand stands for an address or a value that is not known yet. */
export function isReference({ kind }: Operand): boolean {
  return kind === OperandKind.Block || kind === OperandKind.Symbol || kind === OperandKind.Expression;
}

/** Puts operands into the words of a form. One packer serves instruction after instruction. */
export class Packer {
  form!: Form;
  operands!: readonly Operand[];
  private readonly words = zeroWords(MAX_INSTRUCTION_SIZE / 4);
  private hasAppended = false;
  private appended = 0;
  private fixUp: FixUp | undefined = undefined;

  pack(form: Form, operands: readonly Operand[]): Objection | undefined {
    const { bits, slots } = form;
    this.form = form;
    this.operands = operands;
    this.hasAppended = false;
    this.fixUp = undefined;
    for (let word = 0; word < bits.length; word++) this.words[word] = bits[word];
    for (let index = 0; index < slots.length; index++) {
      const slot = slots[index];
      const reason = slot.isCoded ? this.place(slot, operands[index]) : checkUncoded(slot, operands);
      if (reason !== undefined) return { reason, operand: index };
    }
    return undefined;
  }

  /** Writes what was last packed, and gives its size. */
  write(bytes: Uint8Array, offset: number, fixUps: FixUp[]): number {
    const { size } = this.form.shape;
    for (let byte = 0; byte < size; byte++) bytes[offset + byte] = this.words[byte >> 2] >> (byte << 3);
    if (this.fixUp) fixUps.push(this.fixUp);
    if (!this.hasAppended) return size;
    for (let byte = 0; byte < APPENDED_SIZE; byte++) bytes[offset + size + byte] = this.appended >> (byte << 3);
    return size + APPENDED_SIZE;
  }

  /** There is room for one word, which operands with the same value share. Gives whether it was free or the same. */
  append(word: number): boolean {
    if (this.hasAppended) return this.fixUp === undefined && this.appended === (word | 0);
    this.hasAppended = true;
    this.appended = word | 0;
    return true;
  }

  /** As `append`, for a word that waits for a fix-up. */
  appendReference(operand: Operand): boolean {
    if (this.hasAppended) return false;
    this.append(0);
    this.fixUp = { offset: this.form.shape.size, size: APPENDED_SIZE, isBranch: false, operand };
    return true;
  }

  /** Sets bits in the code of another operand. */
  include(slot: Slot, bits: number): void {
    insert(this.words, slot.runs, bits);
  }

  /** Leaves the slot's own field for a fix-up. */
  defer(operand: Operand, slot: Slot, isBranch: boolean): void {
    this.fixUp = { offset: slot.runs[2] >> 3, size: (slot.width + 7) >> 3, isBranch, operand };
  }

  private place(slot: Slot, operand: Operand): string | undefined {
    const code = slot.coder.encode(operand, slot, this);
    if (typeof code === 'string') return code;
    if ((code & ~slot.placed) !== 0) return `this instruction has no bits for this ${nameOf(slot)}`;
    if ((code & slot.fixedMask) !== slot.fixedBits)
      return `this form of the instruction cannot have this ${nameOf(slot)}`;
    insert(this.words, slot.runs, code);
    return undefined;
  }
}

/** An operand with no bits may not say anything that the bits would lose. */
function checkUncoded(slot: Slot, operands: readonly Operand[]): string | undefined {
  if (slot.tiedTo >= 0 || slot.isHeldElsewhere || operands[slot.index].value === slot.defaultValue) return undefined;
  return `this instruction takes no ${nameOf(slot)} on this processor`;
}

function nameOf({ name, keywords }: Slot): string {
  return keywords.length === 1 || keywords[1] === `no${keywords[0]}` ? `'${keywords[0]}'` : name;
}
