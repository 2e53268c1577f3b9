// The operand of s_delay_alu: `instid0(VALU_DEP_1) | instskip(NEXT) | instid1(SALU_CYCLE_1)`.
import { Token } from '@wavesmith/mc';
import { type OperandSyntax, Vocabulary } from '@wavesmith/mc/instructions/index';
import { delayCauses, delaySkips } from '../generated/names';
import type { Gpu } from '../gpu';
import { acceptCall, parseShort } from './arguments';

export const DELAY_SKIP_SHIFT = 4;
export const SECOND_DELAY_SHIFT = 7;

export function delaySyntax(gpu: Gpu): OperandSyntax {
  const causes = new Vocabulary(gpu, delayCauses, 'dependency');
  const fields = [
    { keyword: 'instid0', shift: 0, mask: 15, names: causes },
    { keyword: 'instskip', shift: DELAY_SKIP_SHIFT, mask: 7, names: new Vocabulary(gpu, delaySkips, 'distance') },
    { keyword: 'instid1', shift: SECOND_DELAY_SHIFT, mask: 15, names: causes },
  ];
  return {
    parse(reader, slot) {
      const { scanner } = reader;
      if (!scanner.at(Token.Name) || scanner.peek() !== Token.LeftParen) return parseShort(reader, slot);
      let packed = 0;
      do {
        const field =
          fields.find(({ keyword }) => acceptCall(scanner, keyword)) ??
          scanner.failExpected('instid0, instskip or instid1');
        packed |= field.names.parse(scanner) << field.shift;
        scanner.expect(Token.RightParen);
      } while (scanner.accept(Token.Pipe));
      return reader.setInteger(slot, packed);
    },
    print({ value }) {
      const parts: string[] = [];
      for (const { keyword, shift, mask, names } of fields) {
        const code = (value >> shift) & mask;
        const name = names.nameOf(code) ?? `/* invalid ${keyword.replace(/\d/, '')} value */`;
        if (code !== 0) parts.push(`${keyword}(${name})`);
      }
      return parts.join(' | ') || '0';
    },
  };
}
