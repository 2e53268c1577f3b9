// Lists the code of an ELF file, in the layout of llvm-objdump.
import type { Opcode } from '@wavesmith/machine';
import { loadNumber, viewOf } from '../elf/bytes';
import { type ElfSymbol, isSection, type Relocation, type Section, SymbolType } from '../elf/model';
import { AsciiWriter } from '../syntax/ascii-writer';
import { Char } from '../syntax/characters';
import type { AssemblyTarget } from '../target';

/** A stretch of a section, from one label to the next. Offsets are into the section. */
export interface Stretch {
  readonly labels: readonly ElfSymbol[];
  readonly start: number;
  readonly end: number;
}

export interface ListingHooks {
  /** The target to decode a stretch for, and how many bytes of data come before its code. */
  describe(stretch: Stretch): { readonly target: AssemblyTarget; readonly dataSize: number };
  /** The index of the operand that says where an instruction branches to, or -1. */
  branchOperand(opcode: Opcode): number;
  /** How far from its instruction such an operand points. */
  branchDistance(value: number): number;
}

const COMMENT_COLUMN = 58;
const WORD_SIZE = 4;
const BYTES_PER_PIECE = 4096;

export function hexDigits(value: number | bigint, width = 0): string {
  const unsigned = typeof value === 'number' && value >= 0 ? value : BigInt.asUintN(64, BigInt(value));
  return unsigned.toString(16).padStart(width, '0');
}

export function stretchesOf(section: Section, symbols: readonly ElfSymbol[]): Stretch[] {
  const labels = new Map<number, ElfSymbol[]>([[0, []]]);
  for (const symbol of symbols) {
    const offset = Number(symbol.value) - section.address;
    if (symbol.section !== section || symbol.type === SymbolType.Section) continue;
    if (offset < 0 || offset >= section.bytes.length) continue;
    if (!labels.has(offset)) labels.set(offset, []);
    labels.get(offset)!.push(symbol);
  }
  const starts = [...labels.keys()].sort((a, b) => a - b);
  return starts.map((start, index) => ({
    labels: labels.get(start)!,
    start,
    end: starts[index + 1] ?? section.bytes.length,
  }));
}

/** Gives the text in pieces. Bytes that are no instruction are listed as data. */
export function* listCode(section: Section, symbols: readonly ElfSymbol[], hooks: ListingHooks): Generator<string> {
  const stretches = stretchesOf(section, symbols);
  const lister = new Lister(section, stretches, hooks);
  yield `\nDisassembly of section ${section.name}:\n`;
  for (const stretch of stretches) yield* lister.list(stretch);
}

class Lister {
  /** Names may not be ASCII, so they go into `text`, which these follow. */
  private readonly lines = new AsciiWriter();
  private text = '';
  /** Those still to be listed, with the next one last. */
  private readonly relocations: Relocation[];
  private readonly branchOperands = new Map<Opcode, number>();

  constructor(
    private readonly section: Section,
    private readonly stretches: readonly Stretch[],
    private readonly hooks: ListingHooks,
  ) {
    this.relocations = section.relocations.toSorted((a, b) => b.offset - a.offset);
  }

  *list(stretch: Stretch): Generator<string> {
    const { target, dataSize } = this.hooks.describe(stretch);
    const bytes = this.section.bytes.subarray(0, stretch.end);
    this.write(`\n${hexDigits(this.section.address + stretch.start, 16)} <${this.nameOf(stretch)}>:\n`);
    for (let offset = stretch.start; offset < stretch.end;) {
      offset = this.listSome(bytes, offset, stretch.start + dataSize, target);
      yield this.text + this.lines.takeText();
      this.text = '';
    }
  }

  /** Gives the offset at which it stops. */
  private listSome(bytes: Uint8Array, offset: number, codeStart: number, target: AssemblyTarget): number {
    const { lines, relocations } = this;
    const { disassembler } = target.codec;
    const view = viewOf(bytes);
    for (const end = Math.min(bytes.length, offset + BYTES_PER_PIECE); offset < end;) {
      lines.character(Char.Tab);
      const commentStart = lines.length + COMMENT_COLUMN;
      const codeSize = offset < codeStart ? 0 : disassembler.disassemble(view, offset, lines);
      const size = codeSize || (offset + WORD_SIZE <= bytes.length ? WORD_SIZE : 1);
      if (codeSize === 0) lines.append(describeData(bytes, offset, size));
      lines.padTo(commentStart);
      this.listEncoding(bytes, offset, size);
      if (codeSize > 0) this.listBranch(disassembler.opcode, bytes, offset, target);
      lines.character(Char.LineFeed);
      offset += size;
      while (relocations.length > 0 && relocations[relocations.length - 1].offset < offset)
        this.write(`\t\t${describeRelocation(relocations.pop()!, target)}\n`);
    }
    return offset;
  }

  private listEncoding(bytes: Uint8Array, start: number, size: number): void {
    const { lines } = this;
    const address = this.section.address + start;
    const high = Math.floor(address / 2 ** 32);
    lines.append(' // ');
    lines.hex(high, high > 0xffff ? 8 : 4);
    lines.hex(address | 0, 8);
    lines.append(':');
    for (let offset = 0; offset < size; offset += WORD_SIZE) {
      const width = Math.min(WORD_SIZE, size - offset);
      lines.character(Char.Space);
      for (let byte = width; byte-- > 0;) lines.hex(bytes[start + offset + byte], 2);
    }
  }

  private listBranch(opcode: Opcode, bytes: Uint8Array, offset: number, target: AssemblyTarget): void {
    const { branchOperands } = this;
    let operand = branchOperands.get(opcode);
    if (operand === undefined) branchOperands.set(opcode, (operand = this.hooks.branchOperand(opcode)));
    if (operand < 0) return;
    const { operands } = target.codec.decode(bytes, offset)!.instruction;
    const place = offset + this.hooks.branchDistance(operands[operand].value);
    const stretch = stretchAt(this.stretches, place);
    if (stretch === undefined) return;
    this.write(` <${this.nameOf(stretch)}${place > stretch.start ? `+0x${hexDigits(place - stretch.start)}` : ''}>`);
  }

  private write(text: string): void {
    if (isAscii(text)) this.lines.append(text);
    else this.text += this.lines.takeText() + text;
  }

  private nameOf({ labels }: Stretch): string {
    return labels.at(-1)?.name ?? this.section.name;
  }
}

function isAscii(text: string): boolean {
  return /^[\0-\x7f]*$/.test(text);
}

function stretchAt(stretches: readonly Stretch[], offset: number): Stretch | undefined {
  for (let low = 0, high = stretches.length; low < high;) {
    const middle = (low + high) >> 1;
    if (offset < stretches[middle].start) high = middle;
    else if (offset >= stretches[middle].end) low = middle + 1;
    else return stretches[middle];
  }
  return undefined;
}

function describeData(bytes: Uint8Array, offset: number, size: number): string {
  return `${size === 1 ? '.byte' : '.long'} 0x${hexDigits(loadNumber(bytes, offset, size), 2 * size)}`;
}

function describeRelocation({ offset, type, symbol, addend = 0 }: Relocation, { relocations }: AssemblyTarget): string {
  const kind = relocations.find((each) => each.type === type)?.name ?? type;
  const name = symbol?.name || (symbol && isSection(symbol.section) ? symbol.section.name : '*ABS*');
  const sum = addend === 0 ? '' : addend < 0 ? `-0x${hexDigits(-addend)}` : `+0x${hexDigits(addend)}`;
  return `${hexDigits(offset, 16)}:  ${kind}\t${name}${sum}`;
}
