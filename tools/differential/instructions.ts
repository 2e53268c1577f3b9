// Sets our assembler and disassembler beside llvm-mc on valid instructions: random bytes that llvm-mc disassembles
// to a text which it also assembles. Both directions must give its text and its bytes.
import { createCodec } from '@wavesmith/amdgpu/codec';
import { createGpu } from '@wavesmith/amdgpu/gpu';
import { bytesOf, randomEncodings, randomWords } from '@wavesmith/amdgpu/testing/random-instructions';
import { Scanner, viewOf } from '@wavesmith/mc';
import type { TableCodec } from '@wavesmith/mc/instructions/index';
import { AsciiWriter } from '@wavesmith/mc/syntax/ascii-writer';
import { SourceFile } from '@wavesmith/support';
import { program } from 'commander';
import { readFileSync } from 'node:fs';
import { firstLine, tryLlvm } from './llvm';

const GPUS = ['gfx600', 'gfx700', 'gfx803', 'gfx900', 'gfx906', 'gfx1010', 'gfx1030', 'gfx1100'];
const BATCH = 8000;
/** It does on an SDWA selection that has no name. */
const CRASHES_LLVM = /_(sel|unused):\d/;

program
  .option('--gpus <names...>', 'each as gfx1010 or gfx1010,+feature', GPUS)
  .option('--count <number>', 'probes for each form', Number, 6)
  .option('--seed <number>', 'of the random operands', Number, 1)
  .option('--texts <file>', 'also try these instructions, one a line')
  .parse();
const options = program.opts<{ gpus: string[]; count: number; seed: number; texts?: string }>();

const givenTexts = options.texts === undefined ? [] : readFileSync(options.texts, 'utf8').split('\n');

/** An instruction's text and its bytes, as `-show-encoding` gives them. */
interface Row {
  readonly text: string;
  readonly bytes: string;
}

/** Leaves out the lines that llvm-mc refuses, or crashes on. */
function rowsOf(lines: readonly string[], flags: readonly string[]): Row[] {
  const half = Math.ceil(lines.length / 2);
  const output = lines.length > BATCH ? undefined : tryLlvm('llvm-mc', [...flags, '-show-encoding'], lines.join('\n'));
  if (output === undefined)
    return lines.length === 1 ? [] : [...rowsOf(lines.slice(0, half), flags), ...rowsOf(lines.slice(half), flags)];
  const rows = [...output.matchAll(/^\s*(\S.*?)\s*; encoding: \[([\da-fx,]+)\]$/gm)];
  return rows.map(([, text, bytes]) => ({ text, bytes }));
}

function spell(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => `0x${byte.toString(16).padStart(2, '0')}`).join();
}

function assembled(codec: TableCodec, text: string): string {
  try {
    const instruction = codec.parse(new Scanner(new SourceFile('probe', text), { comment: ';', separator: '\n' }));
    return `${codec.print(instruction)} [${spell(bytesOf(codec, instruction))}]`;
  } catch (error) {
    return firstLine(error);
  }
}

function disassembled(codec: TableCodec, spelled: string): string {
  const bytes = Uint8Array.from(spelled.split(','), Number);
  const text = new AsciiWriter();
  if (codec.disassembler.disassemble(viewOf(bytes), 0, text) !== bytes.length) return 'no instruction';
  try {
    return `${text.takeText()} [${spell(bytesOf(codec, codec.decode(bytes, 0)!.instruction))}]`;
  } catch (error) {
    return firstLine(error);
  }
}

/** Gives how many differ. */
function probe(name: string): number {
  const [processor, attributes = ''] = name.split(',');
  const codec = createCodec(createGpu({ triple: 'amdgcn', processor, attributes }));
  const flags = ['-triple=amdgcn', `-mcpu=${processor}`, `-mattr=${attributes}`];
  const encodings = randomEncodings(codec, randomWords(options.seed), options.count)
    .map(spell)
    .filter((bytes) => !CRASHES_LLVM.test(disassembled(codec, bytes)));
  // llvm-mc cannot disassemble for the oldest GPUs, so there the texts are ours.
  const isDecodable = tryLlvm('llvm-mc', [...flags, '-disassemble'], '0,0,0x80,0xbf')?.includes('s_nop');
  const decode = (lines: string[]): Row[] =>
    rowsOf(
      lines.map((line) => `[${line}]`),
      [...flags, '-disassemble'],
    );
  const texts = isDecodable
    ? decode(encodings).map(({ text }) => text)
    : encodings.map((bytes) => disassembled(codec, bytes).replace(/ \[0x.*/, ''));
  const valid = rowsOf([...new Set([...texts, ...givenTexts])], flags);
  const stable = rowsOf(
    valid.map(({ text }) => text),
    flags,
  );
  const decoded = isDecodable ? decode(valid.map(({ bytes }) => bytes)) : [];
  let differences = 0;
  const compare = (direction: string, { text, bytes }: Row, got: string): void => {
    if (got === `${text} [${bytes}]`) return;
    differences++;
    console.log(`${name} ${direction}\t${text} [${bytes}]\t${got}`);
  };
  const known = new Set(valid.map(({ text, bytes }) => text + bytes));
  const isValid = ({ text, bytes }: Row): boolean => known.has(text + bytes);
  for (const row of stable.filter(isValid)) compare('assemble', row, assembled(codec, row.text));
  const validBytes = new Set(valid.map(({ bytes }) => bytes));
  for (const row of decoded) if (validBytes.has(row.bytes)) compare('disassemble', row, disassembled(codec, row.bytes));
  console.log(`${name}: ${differences} differences in ${stable.length} assembled and ${decoded.length} disassembled`);
  return differences;
}

process.exitCode = options.gpus.map(probe).some(Boolean) ? 1 : 0;
