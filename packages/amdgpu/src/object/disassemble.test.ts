import { type Diagnostic, SourceFile } from '@wavesmith/support';
import { createGpu } from '../gpu';
import { disassembleText } from './assemble';

const gpu = createGpu({ processor: 'gfx1030' });
const spell = (word: number) =>
  [0, 8, 16, 24].map((shift) => `0x${((word >>> shift) & 0xff).toString(16).padStart(2, '0')}`);

/** More literals than are remembered, in more text than is read at once. */
const LITERALS = Array.from({ length: 9000 }, (_, index) => 0x1000 + index);
const EXPECTED = LITERALS.map((literal) => `\ts_mov_b32 s0, 0x${literal.toString(16)}\n`).join('');

it.each([
  ['line feeds', (bytes: string[]) => `${bytes.join()}\n`],
  ['spaces and no line ending', (bytes: string[]) => ` ${bytes.join(' ')}`],
  ['CRLF', (bytes: string[]) => `${bytes.join(', ')}\r\n`],
  ['brackets', (bytes: string[]) => `[${bytes.join()}]\n`],
  ['comments that are not ASCII', (bytes: string[]) => `${bytes.join()} # größer 😀\n`],
])('disassembles a long listing with %s', (_, line) => {
  const text = LITERALS.map((literal) => line([...spell(0xbe8003ff), ...spell(literal)])).join('');
  expect(disassembleText(new SourceFile('listing', text), gpu)).toBe(EXPECTED);
});

it('points at bad bytes far into a listing, and goes on', () => {
  const nops = `${spell(0xbf800000).join()}\n`.repeat(5000);
  const source = new SourceFile('listing', `${nops}${spell(-1).join()}\n${nops}`);
  const lines: number[] = [];
  const report = ({ location }: Diagnostic) => lines.push(source.position(location!.offset).line);
  expect(disassembleText(source, gpu, { report })).toBe('\ts_nop 0\n'.repeat(10000));
  expect(lines).toEqual([5001]);
});
