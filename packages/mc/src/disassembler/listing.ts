// Lists the code of an ELF file, in the layout of llvm-objdump.
import type { MachineInstruction } from '@wavesmith/machine';
import { loadNumber } from '../elf/bytes';
import { type ElfSymbol, isSection, type Relocation, type Section, SymbolType } from '../elf/model';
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
  /** How far from an instruction its branch goes, if it has one. */
  branchDistance(instruction: MachineInstruction): number | undefined;
}

const COMMENT_COLUMN = 58;
const WORD_SIZE = 4;

export function hexDigits(value: number | bigint, width = 0): string {
  return BigInt.asUintN(64, BigInt(value)).toString(16).padStart(width, '0');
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

/** Bytes that are no instruction are listed as data. */
export function* listCode(section: Section, symbols: readonly ElfSymbol[], hooks: ListingHooks): Generator<string> {
  const stretches = stretchesOf(section, symbols);
  const relocations = section.relocations.toSorted((a, b) => b.offset - a.offset);
  const nameOf = ({ labels }: Stretch): string => labels.at(-1)?.name ?? section.name;
  const describePlace = (offset: number): string => {
    const stretch = stretchAt(stretches, offset);
    return stretch
      ? ` <${nameOf(stretch)}${offset > stretch.start ? `+0x${hexDigits(offset - stretch.start)}` : ''}>`
      : '';
  };

  yield `\nDisassembly of section ${section.name}:\n`;
  for (const stretch of stretches) {
    const { target, dataSize } = hooks.describe(stretch);
    const bytes = section.bytes.subarray(0, stretch.end);
    yield `\n${hexDigits(section.address + stretch.start, 16)} <${nameOf(stretch)}>:\n`;
    for (let offset = stretch.start; offset < stretch.end;) {
      const decoded = offset < stretch.start + dataSize ? undefined : target.codec.decode(bytes, offset);
      const size = decoded?.size ?? (offset + WORD_SIZE <= stretch.end ? WORD_SIZE : 1);
      const text = decoded ? target.codec.print(decoded.instruction) : describeData(bytes, offset, size);
      const distance = decoded && hooks.branchDistance(decoded.instruction);
      const encoding =
        `${hexDigits(section.address + offset, 12)}: ${describeWords(bytes, offset, size)}`.toUpperCase();
      yield `\t${text.padEnd(COMMENT_COLUMN)} // ${encoding}${distance === undefined ? '' : describePlace(offset + distance)}\n`;
      offset += size;
      while (relocations.length > 0 && relocations.at(-1)!.offset < offset) {
        yield `\t\t${describeRelocation(relocations.pop()!, target)}\n`;
      }
    }
  }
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

function describeWords(bytes: Uint8Array, start: number, size: number): string {
  const words: string[] = [];
  for (let offset = 0; offset < size; offset += WORD_SIZE) {
    const width = Math.min(WORD_SIZE, size - offset);
    words.push(hexDigits(loadNumber(bytes, start + offset, width), 2 * width));
  }
  return words.join(' ');
}

function describeRelocation({ offset, type, symbol, addend = 0 }: Relocation, { relocations }: AssemblyTarget): string {
  const kind = relocations.find((each) => each.type === type)?.name ?? type;
  const name = symbol?.name || (symbol && isSection(symbol.section) ? symbol.section.name : '*ABS*');
  const sum = addend === 0 ? '' : addend < 0 ? `-0x${hexDigits(-addend)}` : `+0x${hexDigits(addend)}`;
  return `${hexDigits(offset, 16)}:  ${kind}\t${name}${sum}`;
}
