import { ByteWriter } from './bytes';
import { createTable, ElfImage, fillSection, SymbolList } from './image';
import { ElfType, type ObjectFile, RecordSize, type Section, SectionFlag, SectionType } from './model';

const GROUP_IS_COMDAT = 1;

/** Writes a relocatable file. The symbol that names a section's group has to be among the symbols. */
export function writeObject({ identity, sections, symbols }: ObjectFile): Uint8Array {
  const image = new ElfImage();
  const list = new SymbolList(symbols);
  const relocationTables = new Map<Section, Section>();
  const groups = new Map<string, { readonly table: Section; readonly words: ByteWriter }>();

  const add = (section: Section, groupName: string | undefined): void => {
    if (groupName === undefined) return image.add(section);
    if (!groups.has(groupName)) {
      const table = createTable('.group', SectionType.Group, SectionFlag.None, 4);
      image.add(table);
      groups.set(groupName, { table, words: new ByteWriter().integer(4, GROUP_IS_COMDAT) });
    }
    image.add(section);
    groups.get(groupName)!.words.integer(4, image.indexOf(section));
  };
  for (const section of sections) {
    add(section, section.group);
    if (section.relocations.length === 0) continue;
    const table = createRelocationTable(section);
    fillSection(table, list.packRelocations(section.relocations));
    relocationTables.set(section, table);
    add(table, section.group);
  }

  const symbolTable = image.addSymbolTable(list);
  for (const [section, table] of relocationTables) image.link(table, symbolTable, image.indexOf(section));
  for (const symbol of symbols) {
    const group = groups.get(symbol.name);
    if (group === undefined) continue;
    fillSection(group.table, group.words.finish());
    image.link(group.table, symbolTable, list.indexOf(symbol));
  }
  return image.write(ElfType.Relocatable, identity);
}

function createRelocationTable({ name, flags, relocations }: Section): Section {
  const tableFlags = SectionFlag.InfoLink | (flags & SectionFlag.Group);
  return relocations[0].addend === undefined
    ? createTable(`.rel${name}`, SectionType.ShortRelocations, tableFlags, RecordSize.ShortRelocation)
    : createTable(`.rela${name}`, SectionType.Relocations, tableFlags, RecordSize.Relocation);
}
