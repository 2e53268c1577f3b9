// The modifiers with which a lane reads its first source from another lane.
import { immediate } from '@wavesmith/machine';
import { parseAbsolute, parseInRange, Token } from '@wavesmith/mc';
import { encodeInRange, type OperandCoder, type OperandSyntax, Vocabulary } from '@wavesmith/mc/instructions/index';
import { dppControls } from '../generated/names';
import type { Gpu } from '../gpu';
import { parsePackedList, printPackedList } from './arguments';

const MOST_QUAD_PERMUTATION = 0xff;

export function dppControlSyntax(gpu: Gpu): OperandSyntax {
  const controls = new Vocabulary(gpu, dppControls, 'DPP control');
  return {
    parse(reader, slot) {
      const { scanner } = reader;
      if (scanner.atName('quad_perm')) {
        reader.skipKeyword();
        return reader.setInteger(slot, parsePackedList(scanner, 2, 4));
      }
      const { start } = scanner;
      const keyword = scanner.expectName();
      const name = scanner.accept(Token.Colon) ? `${keyword}:${parseAbsolute(scanner)}` : keyword;
      return reader.setInteger(slot, controls.valueOf(name) ?? scanner.fail(controls.explain(name), start));
    },
    print({ value }) {
      if (value <= MOST_QUAD_PERMUTATION) return `quad_perm:[${printPackedList(value, 2, 4)}]`;
      return controls.nameOf(value) ?? `/* no DPP control is ${value} */`;
    },
  };
}

export const dpp8Syntax: OperandSyntax = {
  parse(reader, slot) {
    reader.skipKeyword();
    return reader.setInteger(slot, parsePackedList(reader.scanner, 3, 8));
  },
  print: ({ value }) => `dpp8:[${printPackedList(value, 3, 8)}]`,
};

/** `bound_ctrl:0` is the older spelling of `bound_ctrl:1`: both set the bit. */
export const boundControlSyntax: OperandSyntax = {
  parse(reader, slot) {
    reader.skipKeyword();
    parseInRange(reader.scanner, 'bound_ctrl', 0, 1);
    return reader.setInteger(slot, 1);
  },
  print: ({ value }) => (value ? 'bound_ctrl:1' : ''),
};

/** DPP8 has two codes for its first source, and the second sets `fi`. */
export const dpp8FetchInactiveCoder: OperandCoder = {
  encode(operand, slot) {
    const code = encodeInRange(operand, slot, 0, 1);
    return typeof code === 'string' ? code : code + 1;
  },
  decode: (code) => (code === 1 || code === 2 ? immediate(code - 1) : undefined),
};
