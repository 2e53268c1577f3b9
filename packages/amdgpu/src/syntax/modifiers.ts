// Modifiers that are a keyword, or a keyword and one value.
import {
  hex,
  type NamedValue,
  type OperandSyntax,
  parseNamedInteger,
  Vocabulary,
} from '@wavesmith/mc/instructions/index';
import type { Gpu } from '../gpu';

/** The first keyword sets it, and the second clears it. */
export const flagSyntax: OperandSyntax = {
  parse(reader, slot) {
    const isSet = reader.scanner.atName(slot.keywords[0]);
    reader.scanner.next();
    return reader.setInteger(slot, isSet ? 1 : 0);
  },
  print: ({ value }, { keywords }) => (value ? keywords[0] : ''),
};

export const namedIntegerSyntax: OperandSyntax = {
  parse: parseNamedInteger,
  print: ({ value }, { keywords }) => (value ? `${keywords[0]}:${value}` : ''),
};

/** Printed whatever its value. */
export const namedCountSyntax: OperandSyntax = {
  parse: parseNamedInteger,
  print: ({ value }, { keywords }) => `${keywords[0]}:${value}`,
};

export const namedHexSyntax: OperandSyntax = {
  parse: parseNamedInteger,
  print: ({ value }, { keywords }) => (value ? `${keywords[0]}:${hex(value)}` : ''),
};

/** Printed whatever its value. */
export const constantHexSyntax: OperandSyntax = {
  parse: parseNamedInteger,
  print: ({ value }, { keywords }) => `${keywords[0]}:${hex(value)}`,
};

/** `keyword:NAME`. */
export function namedChoiceSyntax(gpu: Gpu, table: readonly NamedValue[], noun: string): OperandSyntax {
  const names = new Vocabulary(gpu, table, noun);
  return {
    parse(reader, slot) {
      reader.skipKeyword();
      return reader.setInteger(slot, names.parse(reader.scanner));
    },
    print: ({ value }, { keywords }) => `${keywords[0]}:${names.nameOf(value) ?? value}`,
  };
}
