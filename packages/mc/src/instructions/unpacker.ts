import type { MachineInstruction, Operand } from '@wavesmith/machine';
import { extract, zeroWords } from '@wavesmith/support/bit-runs';
import type { Candidate, Catalog } from './catalog';
import { type DecodedInstruction, MAX_INSTRUCTION_SIZE } from './codec';
import { DecodingIndex } from './decoding-index';
import type { Form } from './form';
import { impliedOperand, withTies } from './implied';
import { APPENDED_SIZE } from './packer';
import type { Slot } from './slot';

/** Finds the form that some bytes have, and takes its operands out. */
export class Unpacker {
  /** Of the instruction being read. Its size counts an appended word once an operand has asked for that. */
  form!: Form;
  size = 0;
  readonly words = zeroWords(MAX_INSTRUCTION_SIZE / 4);
  private bytes: DataView = new DataView(new ArrayBuffer(0));
  private offset = 0;
  readonly index: DecodingIndex;

  constructor(private readonly catalog: Catalog) {
    this.index = new DecodingIndex(catalog);
  }

  decode(bytes: DataView, offset: number): DecodedInstruction | undefined {
    const number = this.index.find(wordAt(bytes, offset), wordAt(bytes, offset + 4));
    const form = number === 0 ? undefined : this.formOf(number);
    this.moveTo(bytes, offset);
    const instruction = form && this.load(form) ? this.unpack(form) : undefined;
    return instruction ? { instruction, size: this.size } : this.choose();
  }

  /** Takes the number of a candidate. */
  formOf(number: number): Form {
    return this.catalog.formOfCandidate(this.index.candidates[number]);
  }

  moveTo(bytes: DataView, offset: number): void {
    this.bytes = bytes;
    this.offset = offset;
  }

  /** Comes before unpacking. Gives whether the bytes have the form's constant bits. */
  load(form: Form): boolean {
    const { bits, shape } = form;
    this.form = form;
    this.size = shape.size;
    for (let index = 0; index < bits.length; index++) {
      const word = (this.words[index] = wordAt(this.bytes, this.offset + 4 * index));
      if (((word ^ bits[index]) & shape.mask[index]) !== 0) return false;
    }
    return true;
  }

  /** Nothing, if an operand is not valid or the bytes end too soon. */
  unpack(form: Form): MachineInstruction | undefined {
    const { slots } = form;
    const operands = new Array<Operand>(slots.length);
    for (let index = 0; index < slots.length; index++) {
      const slot = slots[index];
      const operand = slot.isCoded ? this.operandOf(slot) : impliedOperand(slot, operands);
      if (operand === undefined) return undefined;
      operands[index] = operand;
    }
    return this.offset + this.size <= this.bytes.byteLength ? withTies(form, operands) : undefined;
  }

  /** Of a coded slot. Nothing, if it is not valid. */
  operandOf(slot: Slot): Operand | undefined {
    return slot.coder.decode((extract(this.words, slot.runs) | slot.fixedBits) >>> 0, slot, this);
  }

  /** The unsigned word that follows the form's own, which then counts as part of the instruction. */
  appendedWord(): number {
    const { size } = this.form.shape;
    this.size = size + APPENDED_SIZE;
    return wordAt(this.bytes, this.offset + size) >>> 0;
  }

  /** The first candidate that its rules accept, or else the one in which they blame the latest operand. */
  private choose(): DecodedInstruction | undefined {
    const low = wordAt(this.bytes, this.offset);
    let best: DecodedInstruction | undefined;
    let blamed = -Infinity;
    let blamedCandidate: Candidate | undefined;
    let allWereValid = true;
    for (const candidate of this.index.bucketOf(low)) {
      if (blamedCandidate && this.haveAlike(blamed, candidate, blamedCandidate)) continue;
      const form = this.catalog.formOfCandidate(candidate);
      if (!this.load(form)) continue;
      const instruction = this.unpack(form);
      allWereValid &&= instruction !== undefined;
      if (instruction === undefined) continue;
      const objection = form.shape.decoding === 'by-rule' ? form.objectTo(instruction) : undefined;
      if (objection === undefined) {
        if (allWereValid) this.index.noteChoice(low, wordAt(this.bytes, this.offset + 4), candidate);
        return { instruction, size: this.size };
      }
      if (objection.operand <= blamed) continue;
      best = { instruction, size: this.size };
      blamed = objection.operand;
      blamedCandidate = candidate;
    }
    return best;
  }

  /** Whether two candidates would unpack an operand alike, so that what is wrong with one is wrong with the other. */
  private haveAlike(operand: number, first: Candidate, second: Candidate): boolean {
    if (first.shape !== second.shape) return false;
    const { instructions } = this.catalog.target;
    return (
      instructions.get(first.opcode).operands[operand]?.type === instructions.get(second.opcode).operands[operand]?.type
    );
  }
}

/** Past the end there are zeros. */
export function wordAt(bytes: DataView, at: number): number {
  const rest = bytes.byteLength - at;
  return rest >= 4 ? bytes.getInt32(at, true) : lastWord(bytes, at);
}

function lastWord(bytes: DataView, at: number): number {
  let word = 0;
  for (let byte = bytes.byteLength - at; byte-- > 0;) word = (word << 8) | bytes.getUint8(at + byte);
  return word;
}
