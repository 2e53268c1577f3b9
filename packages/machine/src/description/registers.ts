/** A member of a target's generated `Reg` enum. */
export type PhysicalRegister = number;
/** Physical below `FIRST_VIRTUAL_REGISTER`, and virtual from there on. */
export type Register = number;
/** A member of a target's generated `SubReg` enum. */
export type SubRegisterIndex = number;

export const NO_REGISTER: Register = 0;
export const WHOLE_REGISTER: SubRegisterIndex = 0;
export const FIRST_VIRTUAL_REGISTER: Register = 1 << 20;

export function isVirtual(register: Register): boolean {
  return register >= FIRST_VIRTUAL_REGISTER;
}

export function isPhysical(register: Register): boolean {
  return register !== NO_REGISTER && register < FIRST_VIRTUAL_REGISTER;
}

/** The dense number of a virtual register: its index in side tables, and the `7` of `%7`. */
export function virtualIndex(register: Register): number {
  return register - FIRST_VIRTUAL_REGISTER;
}

export function virtualRegister(index: number): Register {
  return FIRST_VIRTUAL_REGISTER + index;
}

export interface RegisterClass {
  /** A member of the generated `RegClass` enum. */
  readonly id: number;
  readonly name: string;
  readonly sizeInBits: number;
  readonly isAllocatable: boolean;
  /** The `RegisterBank` that holds all members (a member of the generated `Bank` enum), or -1 for a mixed class. */
  readonly bank: number;
  /** In allocation order. */
  readonly members: readonly PhysicalRegister[];
  contains(register: PhysicalRegister): boolean;
  /** Whether every member of the other class is a member of this one. Only itself includes an empty class. */
  includes(other: RegisterClass): boolean;
}

export interface SubRegisterDescriptor {
  readonly name: string;
  readonly offsetInBits: number;
  readonly sizeInBits: number;
}

export interface RegisterTable {
  /** Registers are numbered from 1 to `count - 1`. */
  readonly count: number;
  readonly unitCount: number;
  readonly classCount: number;
  /** Sub-register indices are numbered from 1 to `subRegisterIndexCount - 1`. */
  readonly subRegisterIndexCount: number;

  /** The record's name, such as `VGPR0_VGPR1`. MIR spells it in lower case. */
  name(register: PhysicalRegister): string;
  /** Takes the name in any case. */
  find(name: string): PhysicalRegister | undefined;
  assemblyName(register: PhysicalRegister): string;
  /** All registers that have this `AsmName`, or have it among their `AltNames`, in any case. */
  findByAssemblyName(name: string): PhysicalRegister[];
  /** `HWEncoding`; a tuple has that of its first part. */
  encoding(register: PhysicalRegister): number;
  sizeInBits(register: PhysicalRegister): number;
  /** Its `RegisterBank`, or -1. */
  bank(register: PhysicalRegister): number;
  /** The smallest pieces that are tracked apart, low part first. Two registers overlap when they share one. */
  units(register: PhysicalRegister): readonly number[];
  /** The widest register that has only this unit. */
  unitRegister(unit: number): PhysicalRegister;
  overlap(first: PhysicalRegister, second: PhysicalRegister): boolean;

  subRegisterIndex(index: SubRegisterIndex): SubRegisterDescriptor;
  findSubRegisterIndex(name: string): SubRegisterIndex | undefined;
  subRegisterIndexAt(offsetInBits: number, sizeInBits: number): SubRegisterIndex | undefined;
  /** The part `inner` of the part `outer`. Either may be `WHOLE_REGISTER`. */
  composeSubRegisterIndices(outer: SubRegisterIndex, inner: SubRegisterIndex): SubRegisterIndex | undefined;
  /** `NO_REGISTER` when it has no such part, as for a misaligned pair within a tuple. */
  subRegister(register: PhysicalRegister, index: SubRegisterIndex): PhysicalRegister;
  /** The register of a given size whose lowest part is `first`, or `NO_REGISTER`. */
  tupleFrom(first: PhysicalRegister, sizeInBits: number): PhysicalRegister;

  registerClass(id: number): RegisterClass;
  /** Takes the name in any case. */
  findClass(name: string): RegisterClass | undefined;
  /** The class that a new virtual register of this bank and size gets. */
  defaultClass(bank: number, sizeInBits: number): RegisterClass | undefined;
  /** The largest allocatable class that both include. */
  commonSubClass(first: RegisterClass, second: RegisterClass): RegisterClass | undefined;
}
