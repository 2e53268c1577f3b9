// The modifiers of VOP3 and VOP3P instructions.
import { parseInRange } from '@wavesmith/mc';
import type { Form, OperandReader, OperandSyntax, Slot } from '@wavesmith/mc/instructions/index';
import { isLanePermute, isVOP3P } from '../generated/queries';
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

/** Where the entries of a list such as `op_sel:[0,1,0]` are kept, and their packed value when the list is left out. */
interface BitList {
  readonly entries: readonly { readonly operand: number; readonly bit: SourceModifier }[];
  readonly whenOmitted: number;
}

const bitLists = new WeakMap<Slot, BitList>();

function bitListOf(form: Form, slot: Slot): BitList {
  let list = bitLists.get(slot);
  if (list === undefined) bitLists.set(slot, (list = findBitList(form, BIT_OF_KEYWORD[slot.keywords[0]])));
  return list;
}

function findBitList({ slots, descriptor: { opcode } }: Form, bit: SourceModifier): BitList {
  const entries = slots.filter(({ name }) => name.endsWith('_modifiers')).map(({ index }) => ({ operand: index, bit }));
  if (isLanePermute(opcode)) entries.length = 2;
  else if (!isVOP3P(opcode)) entries.push({ operand: entries[0].operand, bit: SourceModifier.SelectResult });
  // By default the high half of a packed result comes from the high halves. v_mad_mix, with no neg_hi, is not packed.
  const isPacked = slots.some(({ keywords }) => keywords[0] === 'neg_hi');
  return { entries, whenOmitted: isPacked && bit === SourceModifier.SelectForHigh ? (1 << entries.length) - 1 : 0 };
}

function distribute(reader: OperandReader, slot: Slot, packed: number): true {
  bitListOf(reader.form, slot).entries.forEach(({ operand, bit }, index) =>
    reader.setBits(operand, packed & (1 << index) ? bit : 0),
  );
  return reader.setInteger(slot, 0);
}

export const sourceBitsSyntax: OperandSyntax = {
  parse(reader, slot) {
    reader.skipKeyword();
    return distribute(reader, slot, parsePackedList(reader.scanner, 1, 1, MOST_ENTRIES));
  },
  complete(reader, slot) {
    if (reader.operands[slot.index] === undefined) distribute(reader, slot, bitListOf(reader.form, slot).whenOmitted);
  },
  print(_operand, slot, { form, operands }) {
    const { entries, whenOmitted } = bitListOf(form, slot);
    const packed = entries.reduce(
      (all, { operand, bit }, index) => (operands[operand].value & bit ? all | (1 << index) : all),
      0,
    );
    return packed === whenOmitted ? '' : `${slot.keywords[0]}:[${printPackedList(packed, 1, entries.length)}]`;
  },
};
