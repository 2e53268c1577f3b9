// `vmcnt(0) lgkmcnt(1)` and `depctr_va_vdst(0)`: counters that share one operand. One left out is at its limit.
import { parseInRange, type Scanner, Token } from '@wavesmith/mc';
import {
  availableOn,
  hex,
  type NamedValue,
  type OperandSyntax,
  parseInteger,
  Vocabulary,
} from '@wavesmith/mc/instructions/index';
import { dependencyCounters, waitCounters } from '../generated/names';
import type { Gpu } from '../gpu';
import { gatherCount, scatterCount } from './wait-counts';

/** With this ending, a count that is too high becomes the limit. */
const SATURATING = '_sat';

class Counters {
  readonly counters: readonly NamedValue[];
  /** The bits of all counters. */
  readonly mask: number;
  private readonly names: Vocabulary;

  constructor(gpu: Gpu, table: readonly NamedValue[]) {
    this.counters = availableOn(gpu, table);
    this.mask = this.counters.reduce((all, { value }) => all | value, 0);
    this.names = new Vocabulary(gpu, table, 'counter');
  }

  readonly parse: OperandSyntax['parse'] = (reader, slot) => {
    const { scanner } = reader;
    const isCall = scanner.at(Token.Name) && scanner.peek() === Token.LeftParen;
    if (!isCall || scanner.scope.findFunction(scanner.spelling)) return parseInteger(reader, slot);
    let packed = this.mask;
    do packed = this.readCounter(scanner, packed);
    while (scanner.accept(Token.Ampersand) || scanner.accept(Token.Comma) || !scanner.at(Token.End));
    return reader.setInteger(slot, packed);
  };

  /** Those below their limit, or all if none is. */
  print(packed: number): string {
    const waitsForNone = (packed & this.mask) === this.mask;
    return this.counters
      .filter(({ value: mask }) => waitsForNone || (packed & mask) !== mask)
      .map(({ name, value: mask }) => `${name}(${gatherCount(packed, mask)})`)
      .join(' ');
  }

  private readCounter(scanner: Scanner, packed: number): number {
    const { start } = scanner;
    const written = scanner.expectName('a counter');
    const name = written.endsWith(SATURATING) ? written.slice(0, -SATURATING.length) : written;
    const mask = this.names.valueOf(name) ?? scanner.fail(this.names.explain(name), start);
    scanner.expect(Token.LeftParen);
    const count = parseInRange(scanner, name, 0, name === written ? gatherCount(mask, mask) : Infinity);
    scanner.expect(Token.RightParen);
    return (packed & ~mask) | scatterCount(count, mask);
  }
}

export function waitCountSyntax(gpu: Gpu): OperandSyntax {
  const counters = new Counters(gpu, waitCounters);
  return { parse: counters.parse, print: ({ value }) => counters.print(value) };
}

export function dependencyCounterSyntax(gpu: Gpu): OperandSyntax {
  const counters = new Counters(gpu, dependencyCounters);
  return {
    parse: counters.parse,
    print: ({ value }) => (value & 0xffff & ~counters.mask ? hex(value & 0xffff) : counters.print(value)),
  };
}
