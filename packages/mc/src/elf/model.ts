// A 64-bit little-endian ELF file, as the writer, the reader and the linker all see it.
import type { SourceLocation } from '@wavesmith/support';
import type { Integer } from '../syntax/integer';

export enum ElfType {
  Relocatable = 1,
  Executable,
  Shared,
}

export enum SectionType {
  Null,
  Bits,
  Symbols,
  Strings,
  Relocations,
  Hash,
  Dynamic,
  Note,
  NoBits,
  /** Relocations whose addends lie in their fields. */
  ShortRelocations,
  DynamicSymbols = 11,
  InitArray = 14,
  FiniArray,
  PreinitArray,
  Group,
}

export enum SectionFlag {
  None = 0,
  Write = 0x1,
  Allocate = 0x2,
  Execute = 0x4,
  Merge = 0x10,
  Strings = 0x20,
  InfoLink = 0x40,
  Group = 0x200,
  ThreadLocal = 0x400,
  Retain = 0x200000,
  Exclude = 0x80000000,
}

/** Where a symbol lies when it lies in no section. A target may add its own, from `FirstReserved` on. */
export enum Placement {
  Undefined = 0,
  FirstReserved = 0xff00,
  Absolute = 0xfff1,
  Common = 0xfff2,
}

export enum Binding {
  Local,
  Global,
  Weak,
}

export enum SymbolType {
  None,
  Object,
  Function,
  Section,
  File,
}

export enum Visibility {
  Default,
  Internal,
  Hidden,
  Protected,
}

export enum SegmentType {
  Load = 1,
  Dynamic,
  Note = 4,
  Headers = 6,
}

export enum SegmentFlag {
  Execute = 1,
  Write = 2,
  Read = 4,
}

/** The size of each of the format's records, in bytes. */
export const RecordSize = {
  Header: 64,
  Section: 64,
  Segment: 56,
  Symbol: 24,
  Relocation: 24,
  ShortRelocation: 16,
  Dynamic: 16,
} as const;

export const ELF_MAGIC = [0x7f, 0x45, 0x4c, 0x46];
export const ELF_CLASS_64 = 2;
export const ELF_LITTLE_ENDIAN = 1;

/** What a file was built for. */
export interface ElfIdentity {
  readonly machine: number;
  readonly osAbi: number;
  readonly abiVersion: number;
  readonly flags: number;
}

/** What a `.section` directive says. */
export interface SectionKind {
  readonly name: string;
  readonly type: SectionType;
  /** A set of `SectionFlag`. */
  readonly flags: number;
  readonly entrySize?: number;
  /** The symbol that names its COMDAT group. */
  readonly group?: string;
}

export interface Section extends SectionKind {
  alignment: number;
  address: number;
  size: number;
  /** Empty for `SectionType.NoBits`. */
  bytes: Uint8Array;
  relocations: Relocation[];
}

export interface ElfSymbol {
  readonly name: string;
  readonly binding: Binding;
  readonly type: SymbolType;
  readonly visibility: Visibility;
  readonly section: Section | Placement;
  /** An offset into the section in an object, and an address once linked. For a common symbol, its alignment. */
  readonly value: Integer;
  readonly size: number;
}

export interface Relocation {
  /** Into the section in an object; an address when dynamic. */
  readonly offset: number;
  readonly type: number;
  readonly symbol: ElfSymbol | undefined;
  /** Absent when it lies in the field: see `addendOf`. A section's relocations are all alike in this. */
  readonly addend?: Integer;
  /** The statement that asked for it, when it comes straight from the assembler. */
  readonly location?: SourceLocation;
}

export interface Segment {
  readonly type: SegmentType;
  /** A set of `SegmentFlag`. */
  readonly flags: number;
  readonly address: number;
  readonly alignment: number;
  /** The file's part; the rest, up to `size`, is zeros. */
  readonly bytes: Uint8Array;
  readonly size: number;
}

/** The tables of symbols, strings and relocations are not among the sections: they are unpacked. */
export interface ObjectFile {
  readonly identity: ElfIdentity;
  readonly sections: readonly Section[];
  readonly symbols: readonly ElfSymbol[];
}

export interface ElfFile extends ObjectFile {
  readonly type: ElfType;
  readonly segments: readonly Segment[];
  readonly dynamicRelocations: readonly Relocation[];
}

export function createSection(kind: SectionKind, alignment = 1, bytes: Uint8Array = new Uint8Array()): Section {
  return { ...kind, alignment, address: 0, size: bytes.length, bytes, relocations: [] };
}

export function isSection(place: Section | Placement): place is Section {
  return typeof place === 'object';
}
