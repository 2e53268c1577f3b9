import { fail } from '@wavesmith/support';
import { ByteReader } from './bytes';
import {
  ELF_CLASS_64,
  ELF_LITTLE_ENDIAN,
  ELF_MAGIC,
  type ElfFile,
  type ElfSymbol,
  ElfType,
  Placement,
  RecordSize,
  type Relocation,
  type Section,
  SectionFlag,
  SectionType,
  type Segment,
} from './model';

/** A section as its header has it. */
interface RawSection extends Section {
  name: string;
  readonly nameOffset: number;
  readonly link: number;
  readonly info: number;
}

/** The sections that only describe the others. */
const TABLES = new Set([
  SectionType.Null,
  SectionType.Symbols,
  SectionType.Strings,
  SectionType.Relocations,
  SectionType.ShortRelocations,
  SectionType.Group,
  SectionType.DynamicSymbols,
]);

export function isElf(bytes: Uint8Array): boolean {
  return ELF_MAGIC.every((byte, index) => bytes[index] === byte);
}

/** Reads an object or a linked file. Whatever the bytes, the only failure is a `DiagnosticError`. */
export function readElf(bytes: Uint8Array): ElfFile {
  if (!isElf(bytes)) fail('not an ELF file');
  const header = new ByteReader(new ByteReader(bytes, 'the header').take(RecordSize.Header), '', ELF_MAGIC.length);
  const [fileClass, byteOrder, , osAbi, abiVersion] = header.take(12);
  if (fileClass !== ELF_CLASS_64 || byteOrder !== ELF_LITTLE_ENDIAN) fail('only 64-bit little-endian ELF is supported');
  const [type, machine, , , segmentsAt, sectionsAt, flags, , , segmentCount, , sectionCount, namesIndex] = [
    2, 2, 4, 8, 8, 8, 4, 2, 2, 2, 2, 2, 2,
  ].map((size) => header.number(size));

  const segmentTable = new ByteReader(bytes, 'the table of segments', segmentsAt);
  const segments = Array.from({ length: segmentCount }, () => readSegment(segmentTable, bytes));
  const sectionTable = new ByteReader(bytes, 'the table of sections', sectionsAt);
  const sections = Array.from({ length: sectionCount }, (_, index) => readSection(sectionTable, bytes, index));
  for (const section of sections) section.name = stringAt(itemAt(sections, namesIndex, 'section'), section.nameOffset);
  return {
    identity: { machine, osAbi, abiVersion, flags },
    type,
    segments,
    sections: sections.filter((section) => !TABLES.has(section.type)),
    ...readTables(sections, type),
  };
}

function readSegment(table: ByteReader, file: Uint8Array): Segment {
  const [type, flags, offset, address, , fileSize, size, alignment] = [4, 4, 8, 8, 8, 8, 8, 8].map((width) =>
    table.number(width),
  );
  if (fileSize > size) fail('malformed ELF file: a segment is larger in the file than in memory');
  return { type, flags, address, alignment, size, bytes: new ByteReader(file, 'a segment', offset).take(fileSize) };
}

function readSection(table: ByteReader, file: Uint8Array, index: number): RawSection {
  const [nameOffset, type, flags, address, offset, size, link, info, alignment, entrySize] = [
    4, 4, 8, 8, 8, 8, 4, 4, 8, 8,
  ].map((width) => table.number(width));
  const isStored = type !== SectionType.NoBits && type !== SectionType.Null;
  const bytes = isStored ? new ByteReader(file, `section ${index}`, offset).take(size) : new Uint8Array();
  const header = { nameOffset, type, flags, address, size, link, info, entrySize, alignment: alignment || 1 };
  return { ...header, name: '', bytes, relocations: [] };
}

/** Gives each section of an object its relocations. A stripped file's symbols are its dynamic ones. */
function readTables(sections: readonly RawSection[], type: ElfType): Pick<ElfFile, 'symbols' | 'dynamicRelocations'> {
  const [symbols, dynamicSymbols] = [SectionType.Symbols, SectionType.DynamicSymbols].map((wanted) => {
    const table = sections.find((section) => section.type === wanted);
    return table && readSymbols(table, sections);
  });
  const dynamicRelocations: Relocation[] = [];
  for (const table of sections) {
    if (table.type !== SectionType.Relocations && table.type !== SectionType.ShortRelocations) continue;
    if (type === ElfType.Relocatable) {
      itemAt(sections, table.info, 'section').relocations = readRelocations(table, symbols ?? []);
    } else if (table.flags & SectionFlag.Allocate) {
      for (const relocation of readRelocations(table, dynamicSymbols ?? [])) dynamicRelocations.push(relocation);
    }
  }
  return { symbols: (symbols ?? dynamicSymbols ?? []).slice(1), dynamicRelocations };
}

function readSymbols(table: RawSection, sections: readonly RawSection[]): ElfSymbol[] {
  const names = itemAt(sections, table.link, 'section');
  return readRecords(table, (reader) => {
    const [name, info, other, index] = [reader.number(4), reader.number(1), reader.number(1), reader.number(2)];
    const isPlacement = index === Placement.Undefined || index >= Placement.FirstReserved;
    return {
      name: stringAt(names, name),
      binding: info >> 4,
      type: info & 0xf,
      visibility: other & 3,
      section: isPlacement ? index : itemAt(sections, index, 'section'),
      value: reader.integer(),
      size: reader.number(8),
    };
  });
}

function readRelocations(table: RawSection, symbols: readonly ElfSymbol[]): Relocation[] {
  return readRecords(table, (reader) => {
    const [offset, type, index] = [reader.number(8), reader.number(4), reader.number(4)];
    const addend = table.type === SectionType.Relocations ? reader.integer() : undefined;
    return { offset, type, symbol: index ? itemAt(symbols, index, 'symbol') : undefined, addend };
  });
}

function readRecords<Item>(table: Section, read: (reader: ByteReader) => Item): Item[] {
  const reader = new ByteReader(table.bytes, `section '${table.name}'`);
  const items: Item[] = [];
  while (!reader.atEnd) items.push(read(reader));
  return items;
}

function itemAt<Item>(items: readonly Item[], index: number, what: string): Item {
  return items[index] ?? fail(`malformed ELF file: it refers to ${what} ${index}, and has ${items.length}`);
}

const utf8 = new TextDecoder();

function stringAt({ bytes }: Section, offset: number): string {
  const end = bytes.indexOf(0, offset);
  if (end < 0) fail('malformed ELF file: a name lies outside its string table');
  return utf8.decode(bytes.subarray(offset, end));
}
