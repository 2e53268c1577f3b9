// What follows from the declarations: each register's size, bank and unit.
import { blame } from './blame';
import type { BankModel, RegisterClassModel, RegisterFileModel, RegisterModel } from './register-file';

/** Its arrays are indexed by a register's number. */
export class RegisterLayout {
  readonly sizes: number[];
  /** -1 for a register in no bank. */
  readonly banks: number[];
  /** -1 for a register whose units are those of its parts. */
  readonly units: number[];
  /** For each unit, the widest register that has no other. */
  readonly unitRegisters: RegisterModel[] = [];

  constructor(private readonly file: RegisterFileModel) {
    const column = (initial: number): number[] => new Array<number>(file.registers.length + 1).fill(initial);
    this.sizes = column(0);
    this.banks = column(-1);
    this.units = column(-1);
    this.measure();
    for (const bank of file.banks.all) this.fillBank(bank);
    this.numberUnits();
  }

  /** The bank that lists the class or holds all its members, or -1. */
  bankOfClass(registerClass: RegisterClassModel): number {
    const listing = this.file.banks.all.find(({ classes }) => classes.includes(registerClass));
    const banks = new Set(registerClass.members.map(({ id }) => this.banks[id]));
    return listing?.id ?? (banks.size === 1 ? [...banks][0] : -1);
  }

  /** A register is as wide as its widest class, its parts, or the index that names it in another. */
  private measure(): void {
    const { sizes } = this;
    for (const { members, sizeInBits } of this.file.classes.all) {
      for (const { id } of members) sizes[id] = Math.max(sizes[id], sizeInBits);
    }
    for (const { id, parts, indices } of this.file.registers) {
      indices.forEach(({ offsetInBits, sizeInBits }, position) => {
        sizes[id] = Math.max(sizes[id], offsetInBits + sizeInBits);
        sizes[parts[position].id] ||= Math.max(0, sizeInBits);
      });
    }
  }

  private fillBank(bank: BankModel): void {
    const add = ({ id, parts }: RegisterModel): void => {
      if (this.banks[id] >= 0) return;
      this.banks[id] = bank.id;
      parts.forEach(add);
    };
    for (const { members } of bank.classes) members.forEach(add);
  }

  private numberUnits(): void {
    const { registers } = this.file;
    const sharers = new Set(registers.flatMap((register) => sharingParts(register)));
    const assign = (register: RegisterModel, unit: number): void => {
      this.units[register.id] = unit;
      for (const part of sharingParts(register)) assign(part, unit);
    };
    for (const register of registers) {
      const sharingCount = sharingParts(register).length;
      if (sharingCount > 0 && sharingCount < register.parts.length) {
        blame(register.def, `either all parts of '${register.name}' share its unit, or none does`, {
          field: 'SubRegs',
        });
      }
      if (sharingCount === register.parts.length && !sharers.has(register)) {
        assign(register, this.unitRegisters.push(register) - 1);
      }
    }
  }
}

function sharingParts({ parts, indices }: RegisterModel): RegisterModel[] {
  return parts.filter((_, position) => indices[position].sharesUnit);
}
