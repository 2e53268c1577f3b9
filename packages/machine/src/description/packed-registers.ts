import type { PackedColumn, PackedRows, PackedStrings } from '@wavesmith/support/packed-tables';
import { type ClassData, PackedRegisterClass } from './packed-classes';
import {
  NO_REGISTER,
  type PhysicalRegister,
  type RegisterClass,
  type RegisterTable,
  type SubRegisterDescriptor,
  type SubRegisterIndex,
  WHOLE_REGISTER,
} from './registers';

/** What the generator writes. */
export interface RegisterData extends ClassData {
  /** By register, up to the first tuple. A tuple is named after its parts. */
  readonly names: PackedStrings;
  readonly assemblyNames: PackedStrings;
  /** Further assembly names, and the register that each means. */
  readonly aliases: PackedStrings;
  readonly aliasOwners: PackedColumn;
  /** By register: its shape, its first part, its encoding, and its unit or -1 if it has those of its parts. */
  readonly rows: PackedRows;
  /** Size and bank; then for each part, its index and its distance from the first part. */
  readonly shapes: PackedRows;
  /** For a declared register: the size and number of each register that has it as its lowest piece. */
  readonly startingAt: PackedRows;
  readonly unitCount: number;
  readonly unitRegisters: PackedColumn;
  readonly indexNames: PackedStrings;
  /** By sub-register index: its offset and size. */
  readonly indices: PackedRows;
}

interface Entry {
  readonly sizeInBits: number;
  readonly bank: number;
  readonly encoding: number;
  readonly units: readonly number[];
  readonly parts: readonly PhysicalRegister[];
  readonly indices: readonly SubRegisterIndex[];
  name: string | undefined;
  /** Sizes and registers in turn, as in `startingAt`. */
  sameStart: readonly number[] | undefined;
}

/** Two numbers below 2^15 as one small integer. */
function pairKey(first: number, second: number): number {
  return first * 0x8000 + second;
}

export class PackedRegisterTable implements RegisterTable {
  readonly count: number;
  readonly unitCount: number;
  readonly classCount: number;
  readonly subRegisterIndexCount: number;

  private readonly entries: (Entry | undefined)[];
  private readonly classes: (RegisterClass | undefined)[];
  private readonly indices: (SubRegisterDescriptor | undefined)[];
  private readonly registersByName = new Map<string, PhysicalRegister>();
  private readonly subRegisters = new Map<number, PhysicalRegister>();
  private readonly commonSubClasses = new Map<number, RegisterClass | undefined>();
  private readonly defaultClasses = new Map<number, RegisterClass | undefined>();
  private indicesByPlace: Map<number, SubRegisterIndex> | undefined;

  constructor(private readonly data: RegisterData) {
    this.count = data.rows.count;
    this.unitCount = data.unitCount;
    this.classCount = data.classes.count;
    this.subRegisterIndexCount = data.indices.count;
    this.entries = new Array(this.count);
    this.classes = new Array(this.classCount);
    this.indices = new Array(data.indices.count);
  }

  name(register: PhysicalRegister): string {
    if (register < this.data.names.count) return this.data.names.get(register);
    const entry = this.entry(register);
    return (entry.name ??= entry.parts.map((part) => this.name(part)).join('_'));
  }

  find(name: string): PhysicalRegister | undefined {
    let register = this.registersByName.get(name);
    if (register === undefined) {
      register = this.data.names.findInAnyCase(name)[0] || this.findTuple(name.toLowerCase());
      if (register !== undefined) this.registersByName.set(name, register);
    }
    return register;
  }

  assemblyName(register: PhysicalRegister): string {
    return this.data.assemblyNames.get(register);
  }

  findByAssemblyName(name: string): PhysicalRegister[] {
    const { assemblyNames, aliases, aliasOwners } = this.data;
    if (name === '') return [];
    return [...assemblyNames.findInAnyCase(name), ...aliases.findInAnyCase(name).map((at) => aliasOwners.get(at))];
  }

  encoding(register: PhysicalRegister): number {
    return this.entry(register).encoding;
  }

  sizeInBits(register: PhysicalRegister): number {
    return this.entry(register).sizeInBits;
  }

  bank(register: PhysicalRegister): number {
    return this.entry(register).bank;
  }

  units(register: PhysicalRegister): readonly number[] {
    return this.entry(register).units;
  }

  unitRegister(unit: number): PhysicalRegister {
    return this.data.unitRegisters.get(unit);
  }

  overlap(first: PhysicalRegister, second: PhysicalRegister): boolean {
    const secondUnits = this.units(second);
    for (const unit of this.units(first)) for (const other of secondUnits) if (unit === other) return true;
    return false;
  }

  subRegisterIndex(index: SubRegisterIndex): SubRegisterDescriptor {
    return this.indices[index] ?? this.decodeIndex(index);
  }

  findSubRegisterIndex(name: string): SubRegisterIndex | undefined {
    return this.data.indexNames.find(name) || undefined;
  }

  subRegisterIndexAt(offsetInBits: number, sizeInBits: number): SubRegisterIndex | undefined {
    return (this.indicesByPlace ?? this.placeIndices()).get(pairKey(offsetInBits, sizeInBits));
  }

  composeSubRegisterIndices(outer: SubRegisterIndex, inner: SubRegisterIndex): SubRegisterIndex | undefined {
    if (outer === WHOLE_REGISTER) return inner;
    if (inner === WHOLE_REGISTER) return outer;
    const whole = this.subRegisterIndex(outer);
    const { offsetInBits, sizeInBits } = this.subRegisterIndex(inner);
    if (offsetInBits + sizeInBits > whole.sizeInBits) return undefined;
    return this.subRegisterIndexAt(whole.offsetInBits + offsetInBits, sizeInBits);
  }

  subRegister(register: PhysicalRegister, index: SubRegisterIndex): PhysicalRegister {
    if (index === WHOLE_REGISTER) return register;
    let part = this.subRegisters.get(pairKey(register, index));
    if (part === undefined) this.subRegisters.set(pairKey(register, index), (part = this.findPart(register, index)));
    return part;
  }

  tupleFrom(first: PhysicalRegister, sizeInBits: number): PhysicalRegister {
    if (this.sizeInBits(first) === sizeInBits) return first;
    const candidates = this.sameStart(first);
    for (let at = 0; at < candidates.length; at += 2) if (candidates[at] === sizeInBits) return candidates[at + 1];
    return NO_REGISTER;
  }

  registerClass(id: number): RegisterClass {
    return (this.classes[id] ??= new PackedRegisterClass(id, this.data, this.count));
  }

  findClass(name: string): RegisterClass | undefined {
    const [id] = this.data.classNames.findInAnyCase(name);
    return id === undefined ? undefined : this.registerClass(id);
  }

  defaultClass(bank: number, sizeInBits: number): RegisterClass | undefined {
    if (bank < 0) return undefined;
    return this.defaultClasses.get(pairKey(bank, sizeInBits)) ?? this.findDefaultClass(bank, sizeInBits);
  }

  private findDefaultClass(bank: number, sizeInBits: number): RegisterClass | undefined {
    return remember(this.defaultClasses, pairKey(bank, sizeInBits), () =>
      this.data.bankClasses
        .get(bank)
        .map((id) => this.registerClass(id))
        .find((candidate) => candidate.isAllocatable && candidate.sizeInBits === sizeInBits),
    );
  }

  commonSubClass(first: RegisterClass, second: RegisterClass): RegisterClass | undefined {
    if (second.isAllocatable && first.includes(second)) return second;
    if (first.isAllocatable && second.includes(first)) return first;
    return remember(this.commonSubClasses, pairKey(first.id, second.id), () => this.searchSubClass(first, second));
  }

  private searchSubClass(first: RegisterClass, second: RegisterClass): RegisterClass | undefined {
    // Only these can hold a shared register, and the members of the rest need no decoding.
    const sizes = new Set(first.members.filter((it) => second.contains(it)).map((it) => this.sizeInBits(it)));
    let largest: RegisterClass | undefined;
    for (let id = 0; id < this.classCount; id++) {
      const candidate = this.registerClass(id);
      if (!candidate.isAllocatable || !sizes.has(candidate.sizeInBits)) continue;
      const isLarger = candidate.members.length > (largest?.members.length ?? 0);
      if (isLarger && first.includes(candidate) && second.includes(candidate)) largest = candidate;
    }
    return largest;
  }

  private entry(register: PhysicalRegister): Entry {
    return this.entries[register] ?? this.decode(register);
  }

  private decode(register: PhysicalRegister): Entry {
    const [shapeIndex, firstPart, encoding, unit] = this.data.rows.get(register);
    const [sizeInBits, bank, ...places] = this.data.shapes.get(shapeIndex);
    const indices = places.filter((_, at) => at % 2 === 0);
    const parts = indices.map((_, position) => firstPart + places[2 * position + 1]);
    const units = unit >= 0 ? [unit] : [...new Set(parts.flatMap((part) => this.units(part)))];
    const entry = { sizeInBits, bank, encoding, units, parts, indices, name: undefined, sameStart: undefined };
    return (this.entries[register] = entry);
  }

  private decodeIndex(index: SubRegisterIndex): SubRegisterDescriptor {
    const [offsetInBits, sizeInBits] = this.data.indices.get(index);
    return (this.indices[index] = { name: this.data.indexNames.get(index), offsetInBits, sizeInBits });
  }

  private placeIndices(): Map<number, SubRegisterIndex> {
    const places = new Map<number, SubRegisterIndex>();
    // Downwards, so that the first of several indices for one place stays.
    for (let index = this.indices.length - 1; index > WHOLE_REGISTER; index--) {
      const [offsetInBits, sizeInBits] = this.data.indices.get(index);
      places.set(pairKey(offsetInBits, sizeInBits), index);
    }
    return (this.indicesByPlace = places);
  }

  private sameStart(register: PhysicalRegister): readonly number[] {
    const entry = this.entry(register);
    if (entry.sameStart) return entry.sameStart;
    const piece = this.pieceAt(register, 0);
    const isTuple = piece >= this.data.names.count;
    return (entry.sameStart = isTuple ? this.sameStart(this.entry(piece).parts[0]) : this.data.startingAt.get(piece));
  }

  /** The smallest piece that starts at an offset, or `NO_REGISTER`. */
  private pieceAt(register: PhysicalRegister, offset: number): PhysicalRegister {
    const { parts, indices } = this.entry(register);
    for (let position = 0; position < parts.length; position++) {
      const { offsetInBits, sizeInBits } = this.subRegisterIndex(indices[position]);
      const within = offset - offsetInBits;
      // LLVM's descriptions give -1 for an offset or a size that is not known.
      const isInside = offsetInBits >= 0 && (within === 0 || (within > 0 && within < sizeInBits));
      if (isInside) return this.pieceAt(parts[position], within);
    }
    return offset === 0 ? register : NO_REGISTER;
  }

  private findPart(register: PhysicalRegister, index: SubRegisterIndex): PhysicalRegister {
    const whole = this.entry(register);
    if (whole.indices.includes(index)) return whole.parts[whole.indices.indexOf(index)];
    const { offsetInBits, sizeInBits } = this.subRegisterIndex(index);
    if (sizeInBits >= whole.sizeInBits || offsetInBits + sizeInBits > whole.sizeInBits) return NO_REGISTER;
    const part = this.tupleFrom(this.pieceAt(register, offsetInBits), sizeInBits);
    return this.units(part).every((unit) => whole.units.includes(unit)) ? part : NO_REGISTER;
  }

  /** A part's name may have underscores of its own, so each one is tried as the end of the first part. */
  private findTuple(name: string): PhysicalRegister | undefined {
    for (let end = name.indexOf('_'); end >= 0; end = name.indexOf('_', end + 1)) {
      for (const first of this.data.names.findInAnyCase(name.slice(0, end))) {
        const match = this.sameStart(first).find((it, at) => at % 2 === 1 && this.name(it).toLowerCase() === name);
        if (match !== undefined) return match;
      }
    }
    return undefined;
  }
}

function remember<Value>(answers: Map<number, Value>, key: number, compute: () => Value): Value {
  if (!answers.has(key)) answers.set(key, compute());
  return answers.get(key) as Value;
}
