// The parts of an ELF file that objects and linked files share: headers, and the tables of names, symbols and relocations.
import { fail } from '@wavesmith/support';
import { alignUp, ByteWriter } from './bytes';
import {
  Binding,
  createSection,
  ELF_CLASS_64,
  ELF_LITTLE_ENDIAN,
  ELF_MAGIC,
  type ElfIdentity,
  type ElfSymbol,
  type ElfType,
  isSection,
  Placement,
  RecordSize,
  type Relocation,
  type Section,
  SectionFlag,
  SectionType,
  type SegmentType,
} from './model';

export interface SegmentHeader {
  readonly type: SegmentType;
  readonly flags: number;
  readonly offset: number;
  readonly address: number;
  readonly fileSize: number;
  readonly size: number;
  readonly alignment: number;
}

const ELF_VERSION = 1;
const utf8 = new TextEncoder();

export class StringTable {
  private readonly writer = new ByteWriter().integer(1, 0);
  private readonly offsets = new Map([['', 0]]);

  offsetOf(name: string): number {
    let offset = this.offsets.get(name);
    if (offset === undefined) {
      const { writer } = this;
      this.offsets.set(name, (offset = writer.length));
      writer.reserve(3 * name.length + 1);
      writer.length += utf8.encodeInto(name, writer.bytes.subarray(offset)).written + 1;
    }
    return offset;
  }

  finish(): Uint8Array {
    return this.writer.finish();
  }
}

/** Symbols in the order that ELF wants: the null one, the local ones, the rest. */
export class SymbolList {
  readonly symbols: readonly ElfSymbol[];
  readonly firstGlobal: number;
  readonly names = new StringTable();
  private readonly indices: ReadonlyMap<ElfSymbol | undefined, number>;

  constructor(symbols: readonly ElfSymbol[]) {
    const locals = symbols.filter(({ binding }) => binding === Binding.Local);
    this.symbols = locals.concat(symbols.filter(({ binding }) => binding !== Binding.Local));
    this.firstGlobal = locals.length + 1;
    this.indices = new Map(this.symbols.map((symbol, index) => [symbol, index + 1]));
    for (const { name } of this.symbols) this.names.offsetOf(name);
  }

  indexOf(symbol: ElfSymbol | undefined): number {
    return this.indices.get(symbol) ?? 0;
  }

  packRelocations(relocations: readonly Relocation[]): Uint8Array {
    const writer = new ByteWriter();
    for (const { offset, type, symbol, addend } of relocations) {
      writer.integer(8, offset).integer(4, type).integer(4, this.indexOf(symbol));
      if (addend !== undefined) writer.integer(8, addend);
    }
    return writer.finish();
  }
}

export function createTable(name: string, type: SectionType, flags: number, entrySize: number, count = 0): Section {
  const alignment = Math.min(8, entrySize || 1);
  return createSection({ name, type, flags, entrySize }, alignment, new Uint8Array(entrySize * count));
}

export function fillSection(section: Section, bytes: Uint8Array): void {
  section.bytes = bytes;
  section.size = bytes.length;
}

/** A file being put together. Sections are numbered as they are added, and stored in that order. */
export class ElfImage {
  /** Where a section has to lie in the file. Any other follows the one before it. */
  readonly offsets = new Map<Section, number>();
  private readonly indices = new Map<Section, number>();
  private readonly links = new Map<Section, { readonly link: Section; readonly info: number }>();

  add(section: Section): void {
    if (this.indices.size + 1 >= Placement.FirstReserved) fail('an object may have 65,279 sections at most');
    this.indices.set(section, this.indices.size + 1);
  }

  indexOf(section: Section): number {
    return this.indices.get(section) ?? 0;
  }

  /** Sets `sh_link` and `sh_info`. */
  link(section: Section, link: Section, info = 0): void {
    this.links.set(section, { link, info });
  }

  /** Adds `.symtab`, which it gives, and `.strtab`. */
  addSymbolTable(list: SymbolList): Section {
    const table = createTable('.symtab', SectionType.Symbols, SectionFlag.None, RecordSize.Symbol);
    const names = createTable('.strtab', SectionType.Strings, SectionFlag.None, 0);
    this.add(table);
    this.add(names);
    this.fillSymbolTable(list, table, names);
    return table;
  }

  fillSymbolTable(list: SymbolList, table: Section, names: Section): void {
    const writer = new ByteWriter();
    writer.zeros(RecordSize.Symbol);
    for (const { name, binding, type, visibility, section, value, size } of list.symbols) {
      const info = (binding << 4) | type;
      writer.integer(4, list.names.offsetOf(name)).integer(1, info).integer(1, visibility);
      if (isSection(section)) writer.integer(2, this.indexOf(section)).integer(8, section.address + Number(value));
      else writer.integer(2, section).integer(8, value);
      writer.integer(8, size);
    }
    fillSection(table, writer.finish());
    fillSection(names, list.names.finish());
    this.link(table, names, list.firstGlobal);
  }

  write(type: ElfType, identity: ElfIdentity, segments: readonly SegmentHeader[] = []): Uint8Array {
    const names = this.addSectionNames();
    const file = new ByteWriter();
    file.zeros(RecordSize.Header);
    for (const segment of segments) writeSegmentHeader(file, segment);
    for (const section of this.indices.keys()) {
      const offset = this.offsets.get(section) ?? alignUp(file.length, section.alignment);
      this.offsets.set(section, offset);
      if (section.type === SectionType.NoBits) continue;
      file.zeros(offset - file.length);
      file.append(section.bytes);
    }
    const sectionsAt = file.align(8).zeros(RecordSize.Section);
    for (const section of this.indices.keys()) this.writeSectionHeader(file, section, names);
    file.bytes.set(packHeader(type, identity, segments.length, sectionsAt, this.indices.size + 1));
    return file.finish();
  }

  private addSectionNames(): StringTable {
    const table = createTable('.shstrtab', SectionType.Strings, SectionFlag.None, 0);
    this.add(table);
    const names = new StringTable();
    for (const { name } of this.indices.keys()) names.offsetOf(name);
    fillSection(table, names.finish());
    return names;
  }

  private writeSectionHeader(file: ByteWriter, section: Section, names: StringTable): void {
    const { name, type, flags, address, size, alignment, entrySize = 0 } = section;
    const { link, info = 0 } = this.links.get(section) ?? {};
    file.integer(4, names.offsetOf(name)).integer(4, type).integer(8, flags);
    file.integer(8, address).integer(8, this.offsets.get(section)!).integer(8, size);
    file.integer(4, link ? this.indexOf(link) : 0);
    file.integer(4, info).integer(8, alignment).integer(8, entrySize);
  }
}

function writeSegmentHeader(file: ByteWriter, segment: SegmentHeader): void {
  const { type, flags, offset, address, fileSize, size, alignment } = segment;
  file.integer(4, type).integer(4, flags);
  for (const field of [offset, address, address, fileSize, size, alignment]) file.integer(8, field);
}

/** The section names are the last section. */
function packHeader(
  type: ElfType,
  { machine, osAbi, abiVersion, flags }: ElfIdentity,
  segmentCount: number,
  sectionsAt: number,
  sectionCount: number,
): Uint8Array {
  const [entry, segmentsAt, segmentSize] = segmentCount ? [0, RecordSize.Header, RecordSize.Segment] : [0, 0, 0];
  const header = new ByteWriter().append([
    ...ELF_MAGIC,
    ELF_CLASS_64,
    ELF_LITTLE_ENDIAN,
    ELF_VERSION,
    osAbi,
    abiVersion,
  ]);
  header.align(16).integer(2, type).integer(2, machine).integer(4, ELF_VERSION);
  header.integer(8, entry).integer(8, segmentsAt).integer(8, sectionsAt).integer(4, flags);
  for (const field of [
    RecordSize.Header,
    segmentSize,
    segmentCount,
    RecordSize.Section,
    sectionCount,
    sectionCount - 1,
  ]) {
    header.integer(2, field);
  }
  return header.finish();
}
