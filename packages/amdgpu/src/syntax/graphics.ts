// The operands of interpolation and export.
import { type Operand, OperandFlag, use, WHOLE_REGISTER } from '@wavesmith/machine';
import {
  type Form,
  type NamedValue,
  type OperandSyntax,
  type Slot,
  Vocabulary,
} from '@wavesmith/mc/instructions/index';
import { OperandName } from '../generated/operands';
import { Reg } from '../generated/registers';
import type { Gpu } from '../gpu';
import type { RegisterOperands } from './registers';

/** An operand that is one of a table's names. Other values print as `invalidPrefix` and the number. */
export function choiceSyntax(
  gpu: Gpu,
  table: readonly NamedValue[],
  noun: string,
  invalidPrefix: string,
): OperandSyntax {
  const names = new Vocabulary(gpu, table, noun);
  return {
    parse: (reader, slot) => reader.setInteger(slot, names.parse(reader.scanner)),
    print: ({ value }) => names.nameOf(value) ?? `${invalidPrefix}${value}`,
  };
}

const CHANNELS = 'xyzw';
const MOST_ATTRIBUTE = 32;

/** `attr3.x` is one token. The attribute reads up to the dot, and the channel the rest. */
export const interpAttributeSyntax: OperandSyntax = {
  parse(reader, slot) {
    const { scanner } = reader;
    const [written, number] = /^attr(\d+)(?=\.[xyzw]$)/.exec(scanner.spelling) ?? [];
    if (written === undefined) return reader.reject('expected an attribute and its channel, such as attr0.x');
    if (Number(number) > MOST_ATTRIBUTE) scanner.fail(`the last attribute is attr${MOST_ATTRIBUTE}`);
    scanner.seek(scanner.start + written.length);
    return reader.setInteger(slot, Number(number));
  },
  print: ({ value }) => `attr${value}`,
};

export const interpChannelSyntax: OperandSyntax = {
  parse: (reader, slot) => reader.setInteger(slot, CHANNELS.indexOf(reader.scanner.expectName()[1])),
  print: ({ value }) => `.${CHANNELS[value & 3]}`,
};

const SOURCE_COUNT = 4;

/**
 * A source of an export, or `off`. With `compr` there are two registers, each written twice:
 * `v0, v0, v1, v1 compr` has the operands v0 and v1, and enables all four halves.
 */
export function exportSourceSyntax(gpu: Gpu, registers: RegisterOperands): OperandSyntax {
  const indexOf = (form: Form, name: OperandName): number =>
    gpu.instructions.operandIndex(form.descriptor.opcode, name);
  const positionOf = (form: Form, slot: Slot): number => slot.index - indexOf(form, OperandName.src0);
  const isCompressed = (form: Form, operands: readonly Operand[]): boolean =>
    Boolean(operands[indexOf(form, OperandName.compr)]?.value);
  const unused = (): Operand => use(Reg.VGPR0, WHOLE_REGISTER, OperandFlag.Undef);
  return {
    parse: (reader, slot) =>
      reader.scanner.acceptName('off') ? reader.set(slot, unused()) : registers.parse(reader, slot),
    complete(reader, slot) {
      const { form, operands } = reader;
      if (positionOf(form, slot) !== 0) return;
      const hasPairs = isCompressed(form, operands);
      if (hasPairs) operands.splice(slot.index + 1, 3, operands[slot.index + 2], unused(), unused());
      for (let position = 0; position < SOURCE_COUNT; position++) {
        const isOff = operands[slot.index + (hasPairs ? position >> 1 : position)].has(OperandFlag.Undef);
        reader.setBits(indexOf(form, OperandName.en), isOff ? 0 : 1 << position);
      }
    },
    alsoPrints: (slot, form) => [
      indexOf(form, OperandName.en),
      indexOf(form, OperandName.compr),
      slot.index - Math.ceil(positionOf(form, slot) / 2),
    ],
    print(operand, slot, { form, operands }) {
      const position = positionOf(form, slot);
      if ((operands[indexOf(form, OperandName.en)].value & (1 << position)) === 0) return 'off';
      return registers.print(
        isCompressed(form, operands) ? operands[slot.index - position + (position >> 1)] : operand,
      );
    },
  };
}
