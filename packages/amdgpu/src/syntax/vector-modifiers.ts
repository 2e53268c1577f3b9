// The modifiers of VOP3 and VOP3P instructions.
import type { Operand } from '@wavesmith/machine';
import { parseInRange } from '@wavesmith/mc';
import type { Form, OperandReader, OperandSyntax, Slot } from '@wavesmith/mc/instructions/index';
import { isDPP, isLanePermute, isVOP3P } from '../generated/queries';
import { isHighHalf } from '../halves';
import { parsePackedList, printPackedList } from './arguments';
import { SourceModifier } from './source-modifiers';

const OUTPUT_MODIFIERS = ['', 'mul:2', 'mul:4', 'div:2'];

export const outputModifierSyntax: OperandSyntax = {
  parse(reader, slot) {
    const { scanner } = reader;
    const { start, spelling } = scanner;
    reader.skipKeyword();
    const factor = parseInRange(scanner, 'the factor', 1, 4);
    const modifier = factor === 1 ? 0 : OUTPUT_MODIFIERS.indexOf(`${spelling}:${factor}`);
    return modifier < 0 ? scanner.fail('expected mul:2, mul:4 or div:2', start) : reader.setInteger(slot, modifier);
  },
  print: ({ value }) => OUTPUT_MODIFIERS[value],
};

const MOST_ENTRIES = 4;
const BIT_OF_KEYWORD: Readonly<Record<string, SourceModifier>> = {
  op_sel: SourceModifier.Select,
  op_sel_hi: SourceModifier.SelectForHigh,
  neg_lo: SourceModifier.Negate,
  neg_hi: SourceModifier.NegateHigh,
};

const MODIFIER_OPERANDS = ['src0_modifiers', 'src1_modifiers', 'src2_modifiers'];

/** Where the entries of a list such as `op_sel:[0,1,0]` are kept. */
class BitList {
  /** For each entry, a bit of an operand. A source that is missing between two others has the index -1. */
  readonly operands: number[];
  private readonly bits: SourceModifier[];
  /** For each entry of op_sel, the operand that sets it by being a high half. */
  private readonly halves: number[];
  /** The entries when the list is left out, with the first lowest. */
  readonly whenOmitted: number;

  constructor({ slots, descriptor: { opcode, outputCount } }: Form, bit: SourceModifier) {
    const indices = MODIFIER_OPERANDS.map((wanted) => slots.findIndex(({ name }) => name === wanted));
    this.operands = indices.slice(0, isLanePermute(opcode) ? 2 : indices.findLastIndex((index) => index >= 0) + 1);
    this.bits = this.operands.map(() => bit);
    // A comparison has an entry for its result only in the form that names one and has no DPP.
    const hasResult = outputCount > 0 && !(slots[0].name === 'sdst' && isDPP(opcode));
    if (hasResult && !isLanePermute(opcode) && !isVOP3P(opcode)) {
      this.operands.push(indices[0]);
      this.bits.push(SourceModifier.SelectResult);
    }
    const values = this.operands.map((index, entry) => (this.bits[entry] === bit && index >= 0 ? index + 1 : 0));
    this.halves = bit === SourceModifier.Select && !isVOP3P(opcode) ? values : [];
    // By default the high half of a packed result comes from the high halves. v_mad_mix, with no neg_hi, is not packed.
    const isPacked = slots.some(({ keywords }) => keywords[0] === 'neg_hi');
    this.whenOmitted = isPacked && bit === SourceModifier.SelectForHigh ? (1 << this.length) - 1 : 0;
  }

  get length(): number {
    return this.operands.length;
  }

  read(operands: readonly Operand[]): number {
    let packed = 0;
    for (let entry = 0; entry < this.length; entry++) {
      if (this.operands[entry] >= 0 && operands[this.operands[entry]].value & this.bits[entry]) packed |= 1 << entry;
    }
    this.halves.forEach((index, entry) => {
      if (operands[index].isRegister && isHighHalf(operands[index].value)) packed |= 1 << entry;
    });
    return packed;
  }

  write(reader: OperandReader, packed: number): void {
    for (let entry = 0; entry < this.length; entry++) {
      const index = this.operands[entry];
      // An accumulator is the same half as the result, whatever its entry says.
      if (index >= 0 && packed & (1 << entry) && reader.form.slots[index + 1].tiedTo < 0)
        reader.setBits(index, this.bits[entry]);
    }
  }
}

export function sourceBitsSyntax(): OperandSyntax {
  const lists = new Map<Slot, BitList>();
  function listOf(form: Form, slot: Slot): BitList {
    let list = lists.get(slot);
    if (list === undefined) lists.set(slot, (list = new BitList(form, BIT_OF_KEYWORD[slot.keywords[0]])));
    return list;
  }
  return {
    parse(reader, slot) {
      reader.skipKeyword();
      listOf(reader.form, slot).write(reader, parsePackedList(reader.scanner, 1, 1, MOST_ENTRIES));
      return reader.setInteger(slot, 0);
    },
    complete(reader, slot) {
      const list = listOf(reader.form, slot);
      if (reader.operands[slot.index] === undefined) list.write(reader, list.whenOmitted);
    },
    alsoPrints: (slot, form) => listOf(form, slot).operands.filter((index) => index >= 0),
    print(_operand, slot, { form, operands }) {
      const list = listOf(form, slot);
      const packed = list.read(operands);
      return packed === list.whenOmitted ? '' : `${slot.keywords[0]}:[${printPackedList(packed, 1, list.length)}]`;
    },
  };
}
