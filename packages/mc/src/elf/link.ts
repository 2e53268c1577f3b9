// Links one object into a shared file. Every symbol that the object defines binds to that definition, so what is left
// for the loader is the base address in pointers, and the symbols that the object leaves undefined.
import { fail } from '@wavesmith/support';
import { blame } from '../blame';
import { addIntegers, type Integer } from '../syntax/integer';
import { DynamicTables } from './dynamic';
import { createTable, ElfImage, fillSection, SymbolList } from './image';
import { layOut } from './layout';
import {
  Binding,
  createSection,
  type ElfSymbol,
  ElfType,
  isSection,
  type ObjectFile,
  Placement,
  type Relocation,
  type Section,
  SectionFlag,
  SectionType,
  SymbolType,
  Visibility,
} from './model';
import {
  addendOf,
  plainRelocation,
  POINTER_SIZE,
  Reference,
  type RelocationKind,
  relocationOfType,
} from './relocations';

/** Leaves the object as it was. */
export function link(object: ObjectFile, kinds: readonly RelocationKind[]): Uint8Array {
  const { sections, symbols } = copyForLinking(object);
  const { table, slots } = buildGlobalOffsetTable(sections, kinds);
  if (slots.size > 0) sections.push(table);
  const loaded = sections.filter(isLoaded);
  const linker = new Linker(kinds, (symbol) => table.address + slots.get(symbol)!);
  const dynamicCount = loaded.flatMap(({ relocations }) => relocations.filter((each) => linker.isDynamic(each))).length;
  const dynamic = new DynamicTables(symbols.filter(isDynamicSymbol), dynamicCount);

  const image = new ElfImage();
  const { offsets, segments } = layOut([...dynamic.sections, ...loaded]);
  for (const [section, offset] of offsets) {
    image.add(section);
    image.offsets.set(section, offset);
  }
  for (const section of sections) {
    if (!isLoaded(section)) image.add(section);
    for (const relocation of section.relocations) blame(relocation.location, () => linker.apply(section, relocation));
  }
  dynamic.fill(image, linker.dynamicRelocations);
  image.addSymbolTable(new SymbolList(symbols.filter(({ type }) => type !== SymbolType.Section)));
  return image.write(ElfType.Shared, object.identity, segments);
}

class Linker {
  readonly dynamicRelocations: Relocation[] = [];

  constructor(
    private readonly kinds: readonly RelocationKind[],
    private readonly slotAddress: (symbol: ElfSymbol | undefined) => number,
  ) {}

  isDynamic({ type, symbol }: Relocation): boolean {
    const isFixed = symbol === undefined || symbol.section === Placement.Absolute;
    return !isFixed && relocationOfType(this.kinds, type).reference === Reference.Absolute;
  }

  apply(section: Section, relocation: Relocation): void {
    const { offset, symbol } = relocation;
    const kind = relocationOfType(this.kinds, relocation.type);
    if (offset + kind.size > section.bytes.length) fail(`a relocation lies outside section '${section.name}'`);
    const addend = addendOf(relocation, kind, section.bytes);
    const place = section.address + offset;
    if (isLoaded(section) && this.isDynamic(relocation)) return this.leaveToLoader(kind, place, symbol!, addend);
    if (kind.reference === Reference.Relative && !(symbol && isSection(symbol.section))) {
      fail(`cannot link: '${symbol?.name}' is not defined in any section`);
    }
    const target = kind.reference === Reference.GlobalOffsetTable ? this.slotAddress(symbol) : addressOf(symbol);
    const origin = kind.reference === Reference.Absolute ? 0 : place;
    kind.store(section.bytes, offset, addIntegers(addIntegers(target, addend), -origin));
  }

  private leaveToLoader(kind: RelocationKind, offset: number, symbol: ElfSymbol, addend: Integer): void {
    if (!isSection(symbol.section)) {
      if (!isDynamicSymbol(symbol)) fail(`cannot link: the hidden symbol '${symbol.name}' is not defined`);
      this.dynamicRelocations.push({ offset, type: kind.type, symbol, addend });
      return;
    }
    const { type } =
      plainRelocation(this.kinds, Reference.Base, kind.size) ??
      fail(`cannot link: ${kind.name} needs a fixed address, and '${symbol.name || symbol.section.name}' can move`);
    this.dynamicRelocations.push({ offset, type, symbol: undefined, addend: addIntegers(addressOf(symbol), addend) });
  }
}

function isLoaded({ flags }: Section): boolean {
  return (flags & SectionFlag.Allocate) !== 0;
}

function isHidden({ visibility }: ElfSymbol): boolean {
  return visibility === Visibility.Hidden || visibility === Visibility.Internal;
}

function isDynamicSymbol(symbol: ElfSymbol): boolean {
  return symbol.binding !== Binding.Local && !isHidden(symbol);
}

function addressOf(symbol: ElfSymbol | undefined): Integer {
  return symbol && isSection(symbol.section) ? addIntegers(symbol.section.address, symbol.value) : (symbol?.value ?? 0);
}

/** Also gives common symbols their storage, and makes hidden ones local. */
function copyForLinking(object: ObjectFile): { sections: Section[]; symbols: ElfSymbol[] } {
  const sections = new Map<Section | ElfSymbol, Section>();
  for (const section of object.sections) {
    const flags = (section.flags & ~SectionFlag.Group) >>> 0;
    sections.set(section, { ...section, flags, bytes: new Uint8Array(section.bytes) });
  }
  const copySymbol = (symbol: ElfSymbol): ElfSymbol => {
    const binding = isHidden(symbol) && symbol.section !== Placement.Undefined ? Binding.Local : symbol.binding;
    if (isSection(symbol.section))
      return { ...symbol, binding, section: sections.get(symbol.section) ?? Placement.Undefined };
    if (symbol.section !== Placement.Common) return { ...symbol, binding };
    const kind = { name: '.bss', type: SectionType.NoBits, flags: SectionFlag.Allocate | SectionFlag.Write };
    const section = { ...createSection(kind, Math.max(1, Number(symbol.value))), size: symbol.size };
    sections.set(symbol, section);
    return { ...symbol, binding, section, value: 0 };
  };
  const symbols = new Map(object.symbols.map((symbol) => [symbol, copySymbol(symbol)]));
  for (const section of sections.values()) {
    section.relocations = section.relocations.map((each) => ({ ...each, symbol: symbols.get(each.symbol!) }));
  }
  return { sections: [...sections.values()], symbols: [...symbols.values()] };
}

/** A section with one pointer for each symbol that is reached through it, and where each lies. */
function buildGlobalOffsetTable(
  sections: readonly Section[],
  kinds: readonly RelocationKind[],
): { table: Section; slots: Map<ElfSymbol | undefined, number> } {
  const table = createTable('.got', SectionType.Bits, SectionFlag.Allocate | SectionFlag.Write, POINTER_SIZE);
  const pointer = plainRelocation(kinds, Reference.Absolute, POINTER_SIZE)!;
  const slots = new Map<ElfSymbol | undefined, number>();
  for (const { type, symbol, location } of sections.flatMap(({ relocations }) => relocations)) {
    if (relocationOfType(kinds, type).reference !== Reference.GlobalOffsetTable || slots.has(symbol)) continue;
    const offset = slots.size * POINTER_SIZE;
    slots.set(symbol, offset);
    table.relocations.push({ offset, type: pointer.type, symbol, addend: 0, location });
  }
  fillSection(table, new Uint8Array(slots.size * POINTER_SIZE));
  return { table, slots };
}
