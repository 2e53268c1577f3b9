import { ByteWriter } from './bytes';
import { createTable, type ElfImage, fillSection, SymbolList } from './image';
import { type ElfSymbol, RecordSize, type Relocation, type Section, SectionFlag, SectionType } from './model';

enum DynamicTag {
  End = 0,
  Hash = 4,
  Strings,
  Symbols,
  Relocations,
  RelocationsSize,
  RelocationSize,
  StringsSize,
  SymbolSize,
}

/** The sections that a loader reads. Their sizes are known at once, and their contents once there are addresses. */
export class DynamicTables {
  readonly sections: readonly Section[];
  private readonly list: SymbolList;
  private readonly symbols: Section;
  private readonly hash = createTable('.hash', SectionType.Hash, SectionFlag.Allocate, 4);
  private readonly names = createTable('.dynstr', SectionType.Strings, SectionFlag.Allocate, 0);
  private readonly relocations: Section;
  private readonly directory: Section;

  constructor(symbols: readonly ElfSymbol[], relocationCount: number) {
    const { Allocate, Write } = SectionFlag;
    this.list = new SymbolList(symbols);
    this.symbols = createTable('.dynsym', SectionType.DynamicSymbols, Allocate, RecordSize.Symbol, symbols.length + 1);
    this.relocations = createTable(
      '.rela.dyn',
      SectionType.Relocations,
      Allocate,
      RecordSize.Relocation,
      relocationCount,
    );
    this.directory = createTable('.dynamic', SectionType.Dynamic, Allocate | Write, RecordSize.Dynamic);
    fillSection(this.names, this.list.names.finish());
    fillSection(this.hash, packHashTable(this.list.symbols));
    fillSection(this.directory, this.packDirectory());
    this.sections = [this.symbols, this.hash, this.names, this.relocations, this.directory].filter(({ size }) => size);
  }

  fill(image: ElfImage, relocations: readonly Relocation[]): void {
    image.fillSymbolTable(this.list, this.symbols, this.names);
    fillSection(this.relocations, this.list.packRelocations(relocations));
    fillSection(this.directory, this.packDirectory());
    image.link(this.hash, this.symbols);
    image.link(this.relocations, this.symbols);
    image.link(this.directory, this.names);
  }

  private packDirectory(): Uint8Array {
    const writer = new ByteWriter();
    const entry = (tag: DynamicTag, value: number): ByteWriter => writer.integer(8, tag).integer(8, value);
    if (this.relocations.size > 0) {
      entry(DynamicTag.Relocations, this.relocations.address);
      entry(DynamicTag.RelocationsSize, this.relocations.size);
      entry(DynamicTag.RelocationSize, RecordSize.Relocation);
    }
    entry(DynamicTag.Symbols, this.symbols.address);
    entry(DynamicTag.SymbolSize, RecordSize.Symbol);
    entry(DynamicTag.Strings, this.names.address);
    entry(DynamicTag.StringsSize, this.names.size);
    entry(DynamicTag.Hash, this.hash.address);
    return entry(DynamicTag.End, 0).finish();
  }
}

/** The System V table, with as many buckets as symbols. */
function packHashTable(symbols: readonly ElfSymbol[]): Uint8Array {
  const count = symbols.length + 1;
  const [buckets, chains] = [new Uint32Array(count), new Uint32Array(count)];
  symbols.forEach(({ name }, index) => {
    const bucket = elfHash(name) % count;
    chains[index + 1] = buckets[bucket];
    buckets[bucket] = index + 1;
  });
  const writer = new ByteWriter();
  for (const word of [count, count, ...buckets, ...chains]) writer.integer(4, word);
  return writer.finish();
}

function elfHash(name: string): number {
  let hash = 0;
  for (const byte of new TextEncoder().encode(name)) {
    hash = (hash << 4) + byte;
    hash = (hash ^ ((hash >>> 24) & 0xf0)) & 0x0fffffff;
  }
  return hash;
}
