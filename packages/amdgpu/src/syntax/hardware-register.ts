// `hwreg(HW_REG_MODE, 4, 2)`, or `{id: 1, offset: 4, size: 2}`: a run of bits in a hardware register.
import { parseInRange, type Scanner, Token } from '@wavesmith/mc';
import { type OperandSyntax, Vocabulary } from '@wavesmith/mc/instructions/index';
import { hardwareRegisters } from '../generated/names';
import type { Gpu } from '../gpu';
import { acceptCall, parseNameOrNumber, parseShort } from './arguments';

export interface HardwareRegisterField {
  readonly id: number;
  readonly offset: number;
  readonly size: number;
}

const RANGES = { id: [0, 63], offset: [0, 31], size: [1, 32] } as const;
const WHOLE = { offset: 0, size: 32 };

export function packHardwareRegister({ id, offset, size }: HardwareRegisterField): number {
  return id | (offset << 6) | ((size - 1) << 11);
}

export function unpackHardwareRegister(packed: number): HardwareRegisterField {
  return { id: packed & 63, offset: (packed >> 6) & 31, size: ((packed >> 11) & 31) + 1 };
}

export function hardwareRegisterSyntax(gpu: Gpu): OperandSyntax {
  const names = new Vocabulary(gpu, hardwareRegisters, 'hardware register');
  return {
    parse(reader, slot) {
      const { scanner } = reader;
      if (acceptCall(scanner, 'hwreg'))
        return reader.setInteger(slot, packHardwareRegister(readArguments(scanner, names)));
      if (scanner.accept(Token.LeftBrace))
        return reader.setInteger(slot, packHardwareRegister(readNamedParts(scanner)));
      return parseShort(reader, slot);
    },
    print({ value }) {
      const { id, offset, size } = unpackHardwareRegister(value);
      const part = offset === WHOLE.offset && size === WHOLE.size ? '' : `, ${offset}, ${size}`;
      return `hwreg(${names.nameOf(id) ?? id}${part})`;
    },
  };
}

function readArguments(scanner: Scanner, names: Vocabulary): HardwareRegisterField {
  const field = { id: parseNameOrNumber(scanner, names, RANGES.id[1]), ...WHOLE };
  if (scanner.accept(Token.Comma)) {
    field.offset = parseInRange(scanner, 'the bit offset', ...RANGES.offset);
    scanner.expect(Token.Comma);
    field.size = parseInRange(scanner, 'the number of bits', ...RANGES.size);
  }
  scanner.expect(Token.RightParen);
  return field;
}

function readNamedParts(scanner: Scanner): HardwareRegisterField {
  const parts: Partial<Record<keyof typeof RANGES, number>> = {};
  do {
    const name = (['id', 'offset', 'size'] as const).find((part) => !(part in parts) && scanner.acceptName(part));
    if (name === undefined) return scanner.failExpected("'id', 'offset' or 'size', once each");
    scanner.expect(Token.Colon);
    parts[name] = parseInRange(scanner, name, RANGES[name][0], RANGES[name][1]);
  } while (scanner.accept(Token.Comma));
  scanner.expect(Token.RightBrace);
  return { id: 0, ...WHOLE, ...parts };
}
