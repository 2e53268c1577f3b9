// The format of a typed buffer access: `format:[BUF_FMT_32_FLOAT]`, `format:22`, or `dfmt:4, nfmt:7`.
import { parseInRange, type Scanner, Token } from '@wavesmith/mc';
import { type OperandSyntax, parseInteger, Vocabulary } from '@wavesmith/mc/instructions/index';
import { Feature } from '../generated/features';
import { dataFormats, numberFormats, reducedFormats, unifiedFormats } from '../generated/names';
import type { Gpu } from '../gpu';

// Before GFX10 a format is a pair: how the bits are laid out, and what numbers they stand for.
const DATA_MASK = 15;
const NUMBER_SHIFT = 4;
const MOST_NUMBER = 7;
const DEFAULT_DATA = 1;
const DEFAULT_NUMBER = 0;

export function bufferFormatSyntax(gpu: Gpu): OperandSyntax {
  const isUnified = gpu.has(Feature.GFX10Insts);
  const data = new Vocabulary(gpu, dataFormats, 'format');
  const numbers = new Vocabulary(gpu, numberFormats, 'format');
  const unified = new Vocabulary(gpu, gpu.has(Feature.GFX11Insts) ? reducedFormats : unifiedFormats, 'format');

  function readNames(scanner: Scanner): number {
    const { start, spelling } = scanner;
    if (spelling.startsWith('BUF_FMT_')) {
      return isUnified ? unified.parse(scanner) : scanner.fail('a unified format needs gfx1010 or later');
    }
    let layout: number | undefined;
    let number: number | undefined;
    do {
      if (scanner.spelling.startsWith('BUF_NUM_') && number === undefined) number = numbers.parse(scanner);
      else layout = layout === undefined ? data.parse(scanner) : scanner.failExpected('one number format');
    } while (scanner.accept(Token.Comma));
    layout ??= DEFAULT_DATA;
    number ??= DEFAULT_NUMBER;
    if (!isUnified) return layout | (number << NUMBER_SHIFT);
    const name =
      data.nameOf(layout)!.replace('DATA_FORMAT', 'FMT') + numbers.nameOf(number)!.replace('BUF_NUM_FORMAT', '');
    const isNone = layout === 0 && number === DEFAULT_NUMBER;
    return isNone ? 0 : (unified.valueOf(name) ?? scanner.fail(`${gpu.processor} has no format ${name}`, start));
  }

  function readHalf(scanner: Scanner, keyword: string, format: number): number {
    if (keyword === 'dfmt') return (format & ~DATA_MASK) | parseInRange(scanner, keyword, 0, DATA_MASK);
    return (format & DATA_MASK) | (parseInRange(scanner, keyword, 0, MOST_NUMBER) << NUMBER_SHIFT);
  }

  function printPair(format: number): string {
    const layout = format & DATA_MASK;
    const number = format >> NUMBER_SHIFT;
    const names = [
      layout === DEFAULT_DATA ? [] : data.nameOf(layout),
      number === DEFAULT_NUMBER ? [] : numbers.nameOf(number),
    ];
    return names.flat().join(',');
  }

  return {
    parse(reader, slot) {
      const { scanner } = reader;
      const keyword = scanner.spelling;
      const earlier = reader.operands[slot.index]?.value;
      if (keyword !== 'format' && isUnified) scanner.fail(`${gpu.processor} takes 'format:' in place of '${keyword}:'`);
      if (keyword === 'format' && earlier !== undefined) scanner.fail('the format is given twice');
      reader.skipKeyword();
      if (keyword !== 'format')
        return reader.setInteger(slot, readHalf(scanner, keyword, earlier ?? slot.defaultValue));
      if (!scanner.accept(Token.LeftBracket)) return parseInteger(reader, slot);
      const format = readNames(scanner);
      scanner.expect(Token.RightBracket);
      return reader.setInteger(slot, format);
    },
    print({ value }, slot) {
      if (value === slot.defaultValue) return '';
      const names = isUnified ? unified.nameOf(value) : printPair(value);
      return names ? `format:[${names}]` : `format:${value}`;
    },
  };
}
