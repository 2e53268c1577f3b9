import type { MachineInstruction, Operand } from '@wavesmith/machine';
import { extract, insert, type Runs, runsOfMask, type Words, zeroWords } from '@wavesmith/support/bit-runs';
import type { Catalog } from './catalog';
import { type DecodedInstruction, MAX_INSTRUCTION_SIZE } from './codec';
import type { Form } from './form';
import { impliedOperand, withTies } from './implied';
import { APPENDED_SIZE } from './packer';

/** The forms that share a group and an opcode. */
class Bucket {
  /** Where rules choose among the forms: the bits that they go by, and what they chose for each value of those. */
  readonly ruleBits: Runs | undefined;
  readonly choices: Map<number, Form> | undefined;
  /** The most that any form has. */
  readonly wordCount: number;

  constructor(
    readonly forms: readonly Form[],
    groupMask: number,
  ) {
    this.wordCount = forms.reduce((most, { bits }) => Math.max(most, bits.length), 1);
    const isChosenByRule = forms.length > 0 && forms.every(({ shape }) => shape.decoding === 'by-rule');
    this.ruleBits = isChosenByRule ? runsOfMask(this.bitsOutsideRegisters(groupMask)) : undefined;
    this.choices = this.ruleBits && new Map();
  }

  private bitsOutsideRegisters(groupMask: number): Words {
    const mask = zeroWords(this.wordCount);
    for (const { shape, slots } of this.forms) {
      shape.mask.forEach((word, index) => (mask[index] |= word));
      for (const slot of slots) if (!slot.registerClass) insert(mask, slot.runs, -1);
    }
    mask[0] &= ~groupMask;
    return mask;
  }
}

/** Finds the form that some bytes have, and takes its operands out. */
export class Unpacker {
  /** Of the last `unpack`. */
  form!: Form;
  size = 0;
  /** Of the instruction being read. */
  readonly words = zeroWords(MAX_INSTRUCTION_SIZE / 4);
  private bytes: Uint8Array = new Uint8Array(0);
  private offset = 0;
  /** The `mask`, `bits` and `opMask` of each group, side by side, since every instruction scans them. */
  private readonly groups: Int32Array;
  private readonly buckets: Map<number, Bucket>[];
  /** Where in `groups` the scan goes on. */
  private cursor = 0;

  constructor(private readonly catalog: Catalog) {
    this.groups = Int32Array.from(catalog.tables.groups.flatMap((group) => group.slice(0, 3)));
    this.buckets = catalog.tables.groups.map(() => new Map());
  }

  decode(bytes: Uint8Array, offset: number): DecodedInstruction | undefined {
    const form = this.likelyForm(bytes, offset);
    const instruction = form && this.unpack(form);
    if (instruction) return { instruction, size: this.size };
    this.cursor = 0;
    for (let bucket; (bucket = this.nextBucket());) {
      const decoded = this.choose(bucket);
      if (decoded) return decoded;
    }
    return undefined;
  }

  /** Loads an instruction, and gives the form that it has if that can be told at once and its operands are valid. */
  likelyForm(bytes: Uint8Array, offset: number): Form | undefined {
    this.bytes = bytes;
    this.offset = offset;
    this.words[0] = this.wordAt(offset);
    this.cursor = 0;
    for (let bucket; (bucket = this.nextBucket());) {
      const { forms, ruleBits, choices } = bucket;
      if (ruleBits) return choices!.get(extract(this.words, ruleBits));
      for (let index = 0; index < forms.length; index++) {
        if (this.matches(forms[index])) return forms[index].shape.decoding === 'by-rule' ? undefined : forms[index];
      }
    }
    return undefined;
  }

  /** Nothing, if an operand is not valid or the bytes end too soon. */
  unpack(form: Form): MachineInstruction | undefined {
    const { slots } = form;
    this.form = form;
    this.size = form.shape.size;
    const operands = new Array<Operand>(slots.length);
    for (let index = 0; index < slots.length; index++) {
      const slot = slots[index];
      const operand = slot.isCoded
        ? slot.coder.decode((extract(this.words, slot.runs) | slot.fixedBits) >>> 0, slot, this)
        : impliedOperand(slot, operands);
      if (operand === undefined) return undefined;
      operands[index] = operand;
    }
    return this.offset + this.size <= this.bytes.length ? withTies(form, operands) : undefined;
  }

  /** The unsigned word that follows the form's own, which then counts as part of the instruction. */
  appendedWord(): number {
    const { size } = this.form.shape;
    this.size = size + APPENDED_SIZE;
    return this.wordAt(this.offset + size) >>> 0;
  }

  /** Also loads the words that its forms need. */
  private nextBucket(): Bucket | undefined {
    const { groups, words } = this;
    const first = words[0];
    let at = this.cursor;
    while (at < groups.length && (first & groups[at]) !== groups[at + 1]) at += 3;
    if (at >= groups.length) return undefined;
    this.cursor = at + 3;
    const group = at / 3;
    const opBits = first & groups[at + 2];
    let bucket = this.buckets[group].get(opBits);
    if (bucket === undefined) {
      bucket = new Bucket(this.catalog.formsInGroup(group, opBits), groups[at] | groups[at + 2]);
      this.buckets[group].set(opBits, bucket);
    }
    for (let word = 1; word < bucket.wordCount; word++) words[word] = this.wordAt(this.offset + word * 4);
    return bucket;
  }

  private choose({ forms, ruleBits, choices }: Bucket): DecodedInstruction | undefined {
    let fallback: DecodedInstruction | undefined;
    let acceptedOperands = -Infinity;
    let allWereValid = true;
    for (const form of forms) {
      if (!this.matches(form)) continue;
      const instruction = this.unpack(form);
      allWereValid &&= instruction !== undefined;
      if (instruction === undefined) continue;
      const decoded = { instruction, size: this.size };
      const objection = form.shape.decoding === 'by-rule' ? form.objectTo(instruction) : undefined;
      if (objection === undefined) {
        if (ruleBits && allWereValid) choices!.set(extract(this.words, ruleBits), form);
        return decoded;
      }
      if (objection.operand <= acceptedOperands) continue;
      acceptedOperands = objection.operand;
      fallback = decoded;
    }
    return fallback;
  }

  private matches({ bits, shape: { mask } }: Form): boolean {
    for (let word = 0; word < bits.length; word++)
      if (((this.words[word] ^ bits[word]) & mask[word]) !== 0) return false;
    return true;
  }

  /** Past the end there are zeros. */
  private wordAt(at: number): number {
    const { bytes } = this;
    if (at + 4 <= bytes.length) return bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
    let word = 0;
    for (let byte = bytes.length - at; byte-- > 0;) word = (word << 8) | bytes[at + byte];
    return word;
  }
}
