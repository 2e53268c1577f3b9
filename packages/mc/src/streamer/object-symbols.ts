import { fail } from '@wavesmith/support';
import { Binding, type ElfSymbol, isSection, Placement, type Section, SymbolType, Visibility } from '../elf/model';
import { addIntegers } from '../syntax/integer';
import type { AssemblySymbol, SymbolTable } from './symbols';

/** Turns the assembler's symbols into an object's, once all are defined. */
export class ObjectSymbols {
  private readonly converted = new Map<AssemblySymbol | Section, ElfSymbol>();

  constructor(readonly table: SymbolTable) {}

  /** Nothing, for a variable whose value ELF cannot express. */
  describe(symbol: AssemblySymbol): ElfSymbol | undefined {
    const { name, binding = symbol.isDefined ? Binding.Local : Binding.Global, type, visibility, size } = symbol;
    if (symbol.expression === undefined) {
      return {
        name,
        binding,
        type,
        visibility,
        size,
        section: symbol.section ?? Placement.Undefined,
        value: symbol.offset,
      };
    }
    const value = this.table.evaluate(symbol.expression);
    if (value === undefined || value.subtracted || value.specifier) return undefined;
    const { added: base, constant } = value;
    if (!base) return { name, binding, type, visibility, size, section: Placement.Absolute, value: constant };
    if (base.section === undefined || !isSection(base.section)) return undefined;
    const place = { section: base.section, value: addIntegers(base.offset, constant) };
    return { name, binding, type: type || base.type, visibility, size: size || base.size, ...place };
  }

  /** Puts a symbol in the object for a relocation's sake, even if it is temporary. */
  include(symbol: AssemblySymbol): ElfSymbol {
    if (!this.converted.has(symbol)) {
      this.converted.set(symbol, this.describe(symbol) ?? fail(`'${symbol.name}' is neither a number nor an address`));
    }
    return this.converted.get(symbol)!;
  }

  startOf(section: Section): ElfSymbol {
    if (!this.converted.has(section)) this.converted.set(section, localSymbol('', SymbolType.Section, section));
    return this.converted.get(section)!;
  }

  list(sections: readonly Section[]): ElfSymbol[] {
    for (const symbol of this.table) {
      const described = symbol.isTemporary || this.converted.has(symbol) ? undefined : this.describe(symbol);
      if (described) this.converted.set(symbol, described);
    }
    const symbols = [...this.converted.values()];
    const names = new Set(symbols.map(({ name }) => name));
    for (const section of sections) {
      if (section.group === undefined || names.has(section.group)) continue;
      names.add(section.group);
      symbols.push(localSymbol(section.group, SymbolType.None, section));
    }
    return symbols;
  }
}

function localSymbol(name: string, type: SymbolType, section: Section): ElfSymbol {
  return { name, binding: Binding.Local, type, visibility: Visibility.Default, section, value: 0, size: 0 };
}
