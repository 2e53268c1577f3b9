import type { MachineInstruction, Operand } from '@wavesmith/machine';
import type { Catalog } from './catalog';
import { type DecodedInstruction, MAX_INSTRUCTION_SIZE } from './codec';
import type { Form } from './form';
import { impliedOperand, withTies } from './implied';
import { APPENDED_SIZE } from './packer';
import { extract } from '@wavesmith/support/bit-runs';

/** Finds the form that some bytes have, and takes its operands out. */
export class Unpacker {
  form!: Form;
  private readonly words = new Int32Array(MAX_INSTRUCTION_SIZE / 4);
  private bytes: Uint8Array = new Uint8Array(0);
  private offset = 0;
  private size = 0;
  /** The `mask` and `bits` of each group, side by side, since every instruction scans them. */
  private readonly groupTests: Int32Array;

  constructor(private readonly catalog: Catalog) {
    this.groupTests = Int32Array.from(catalog.tables.groups.flatMap(([mask, bits]) => [mask, bits]));
  }

  decode(bytes: Uint8Array, offset: number): DecodedInstruction | undefined {
    const { catalog, groupTests } = this;
    this.bytes = bytes;
    this.offset = offset;
    const first = (this.words[0] = this.wordAt(offset));
    for (let test = 0; test < groupTests.length; test += 2) {
      if ((first & groupTests[test]) !== groupTests[test + 1]) continue;
      const group = test >> 1;
      const decoded = this.choose(catalog.formsInGroup(group, first & catalog.tables.groups[group][2]));
      if (decoded) return decoded;
    }
    return undefined;
  }

  /** The unsigned word that follows the form's own, which then counts as part of the instruction. */
  appendedWord(): number {
    const { size } = this.form.shape;
    this.size = size + APPENDED_SIZE;
    return this.wordAt(this.offset + size) >>> 0;
  }

  private choose(forms: readonly Form[]): DecodedInstruction | undefined {
    let fallback: DecodedInstruction | undefined;
    let acceptedOperands = -Infinity;
    for (const form of forms) {
      const instruction = this.matches(form) ? this.unpack(form) : undefined;
      if (instruction === undefined || this.offset + this.size > this.bytes.length) continue;
      const decoded = { instruction, size: this.size };
      const objection = form.shape.decoding === 'by-rule' ? form.objectTo(instruction) : undefined;
      if (objection === undefined) return decoded;
      if (objection.operand <= acceptedOperands) continue;
      acceptedOperands = objection.operand;
      fallback = decoded;
    }
    return fallback;
  }

  private matches({ bits, mask }: Form): boolean {
    for (let word = 0; word < bits.length; word++) {
      if (word > 0) this.words[word] = this.wordAt(this.offset + word * 4);
      if (((this.words[word] ^ bits[word]) & mask[word]) !== 0) return false;
    }
    return true;
  }

  private unpack(form: Form): MachineInstruction | undefined {
    this.form = form;
    this.size = form.shape.size;
    const operands: Operand[] = [];
    for (const slot of form.slots) {
      const operand = slot.isCoded
        ? slot.coder.decode((extract(this.words, slot.runs) | slot.fixedBits) >>> 0, slot, this)
        : impliedOperand(slot, operands);
      if (operand === undefined) return undefined;
      operands.push(operand);
    }
    return withTies(form, operands);
  }

  /** Past the end there are zeros. */
  private wordAt(offset: number): number {
    const { bytes } = this;
    let word = 0;
    for (let byte = Math.min(4, bytes.length - offset); byte-- > 0;) word = (word << 8) | bytes[offset + byte];
    return word;
  }
}
