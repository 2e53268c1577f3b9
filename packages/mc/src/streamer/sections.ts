import { SectionFlag, type SectionKind, SectionType } from '../elf/model';
import { printSymbolName, quote } from '../syntax/strings';

const DATA = SectionFlag.Allocate | SectionFlag.Write;

/** What a name implies, for itself and with any `.suffix`. */
const WELL_KNOWN: readonly SectionKind[] = [
  { name: '.text', type: SectionType.Bits, flags: SectionFlag.Allocate | SectionFlag.Execute },
  { name: '.rodata', type: SectionType.Bits, flags: SectionFlag.Allocate },
  { name: '.data', type: SectionType.Bits, flags: DATA },
  { name: '.bss', type: SectionType.NoBits, flags: DATA },
  { name: '.init_array', type: SectionType.InitArray, flags: DATA },
  { name: '.fini_array', type: SectionType.FiniArray, flags: DATA },
  { name: '.note', type: SectionType.Note, flags: SectionFlag.None },
];

/** The section with the type and flags that its name implies, as for `.rodata`; any other is not loaded. */
export function sectionNamed(name: string): SectionKind {
  const known = WELL_KNOWN.find((kind) => name === kind.name || name.startsWith(`${kind.name}.`));
  return { name, type: known?.type ?? SectionType.Bits, flags: known?.flags ?? SectionFlag.None };
}

/** The sections that have a directive of their own name. */
export const SHORTHAND_SECTIONS = ['.text', '.data', '.bss'];

export const SECTION_FLAG_LETTERS: ReadonlyMap<string, SectionFlag> = new Map([
  ['a', SectionFlag.Allocate],
  ['e', SectionFlag.Exclude],
  ['x', SectionFlag.Execute],
  ['w', SectionFlag.Write],
  ['M', SectionFlag.Merge],
  ['S', SectionFlag.Strings],
  ['T', SectionFlag.ThreadLocal],
  ['G', SectionFlag.Group],
  ['R', SectionFlag.Retain],
]);

export const SECTION_TYPE_NAMES: ReadonlyMap<string, SectionType> = new Map([
  ['progbits', SectionType.Bits],
  ['nobits', SectionType.NoBits],
  ['note', SectionType.Note],
  ['init_array', SectionType.InitArray],
  ['fini_array', SectionType.FiniArray],
  ['preinit_array', SectionType.PreinitArray],
]);

export function printSection({ name, type, flags, entrySize, group }: SectionKind): string {
  if (SHORTHAND_SECTIONS.includes(name) && flags === sectionNamed(name).flags) return name;
  const letters = [...SECTION_FLAG_LETTERS].map(([letter, flag]) => (flags & flag ? letter : '')).join('');
  const typeName = [...SECTION_TYPE_NAMES].find(([, each]) => each === type)?.[0] ?? type;
  const size = flags & SectionFlag.Merge ? `,${entrySize}` : '';
  const comdat = group === undefined ? '' : `,${printSymbolName(group)},comdat`;
  return `.section\t${/^[\w.]+$/.test(name) ? name : quote(name)},"${letters}",@${typeName}${size}${comdat}`;
}
