import { fail } from '@wavesmith/support';
import { addIntegers, type Integer } from '../syntax/integer';
import { checkSize } from './bytes';
import { Binding, type ElfFile, type ElfSymbol, isSection, Placement, SegmentType } from './model';
import { addendOf, Reference, type RelocationKind, relocationOfType } from './relocations';

/** Gives the value of a symbol that the file leaves undefined. */
export type SymbolResolver = (name: string) => Integer | undefined;

/** The memory of a linked file that is loaded at `base`, from its address 0 on, with its relocations applied. */
export function loadImage(
  file: ElfFile,
  kinds: readonly RelocationKind[],
  base: number,
  resolve: SymbolResolver = () => undefined,
): Uint8Array {
  const loads = file.segments.filter(({ type }) => type === SegmentType.Load);
  const image = new Uint8Array(checkSize(loads.reduce((end, { address, size }) => Math.max(end, address + size), 0)));
  for (const { address, bytes } of loads) image.set(bytes, address);

  const valueOf = ({ name, section, value, binding }: ElfSymbol): Integer => {
    if (isSection(section)) return addIntegers(base, value);
    if (section === Placement.Absolute) return value;
    return resolve(name) ?? (binding === Binding.Weak ? 0 : fail(`cannot load: the symbol '${name}' is not defined`));
  };
  for (const relocation of file.dynamicRelocations) {
    const { offset, symbol } = relocation;
    const kind = relocationOfType(kinds, relocation.type);
    const { reference, size, name, store } = kind;
    if (reference !== Reference.Base && reference !== Reference.Absolute) fail(`cannot load: ${name} is for linkers`);
    if (offset + size > image.length) fail('malformed ELF file: a relocation lies outside every segment');
    const target = reference === Reference.Base ? base : symbol ? valueOf(symbol) : 0;
    store(image, offset, addIntegers(target, addendOf(relocation, kind, image)));
  }
  return image;
}
