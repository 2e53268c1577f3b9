import { BitSet } from '@wavesmith/support';
import type { PackedRows, PackedStrings } from '@wavesmith/support/packed-tables';
import type { PhysicalRegister, RegisterClass } from './registers';

/** What the generator writes. */
export interface ClassData {
  readonly classNames: PackedStrings;
  /** By class: its size in bits, whether it is allocatable, and its bank. */
  readonly classes: PackedRows;
  /** By class: each member as its distance from the one before. */
  readonly classMembers: PackedRows;
  /** By bank: its classes, the preferred ones first. */
  readonly bankClasses: PackedRows;
}

export class PackedRegisterClass implements RegisterClass {
  readonly name: string;
  readonly sizeInBits: number;
  readonly isAllocatable: boolean;
  readonly bank: number;
  private list: readonly PhysicalRegister[] | undefined = undefined;
  private set: BitSet | undefined = undefined;
  /** By the id of the other class. */
  private readonly inclusions: (boolean | undefined)[];

  constructor(
    readonly id: number,
    private readonly data: ClassData,
    private readonly registerCount: number,
  ) {
    const [sizeInBits, allocatable, bank] = data.classes.get(id);
    this.name = data.classNames.get(id);
    this.sizeInBits = sizeInBits;
    this.isAllocatable = allocatable !== 0;
    this.bank = bank;
    this.inclusions = new Array(data.classes.count);
  }

  get members(): readonly PhysicalRegister[] {
    return this.list ?? this.decodeMembers();
  }

  contains(register: PhysicalRegister): boolean {
    return register < this.registerCount && (this.set ?? this.fillSet()).has(register);
  }

  includes(other: RegisterClass): boolean {
    return other === this || (this.inclusions[other.id] ??= this.containsAll(other.members));
  }

  /** A class with no members only marks virtual registers, and fits nowhere else. */
  private containsAll(registers: readonly PhysicalRegister[]): boolean {
    return registers.length > 0 && registers.every((register) => this.contains(register));
  }

  private decodeMembers(): readonly PhysicalRegister[] {
    let register = 0;
    return (this.list = this.data.classMembers.get(this.id).map((distance) => (register += distance)));
  }

  private fillSet(): BitSet {
    const set = new BitSet(this.registerCount);
    for (const register of this.members) set.add(register);
    return (this.set = set);
  }
}
