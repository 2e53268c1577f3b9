import {
  type MachineFunction,
  type RegisterClass,
  type RegisterTable,
  type SubRegisterIndex,
  WHOLE_REGISTER,
} from '@wavesmith/machine';
import { arena } from './arena';

/** Numbers the words of all virtual registers densely, so that each part of a tuple can live and die by itself. */
export class Words {
  readonly count: number;
  /** By virtual index, the number of the register's lowest word; one more entry closes the last register. */
  readonly first: Int32Array;
  /** By word, the virtual index of its register. */
  readonly owner: Int32Array;
  /** By virtual index. */
  readonly bank: Int32Array;
  private readonly registers: RegisterTable;

  constructor(
    fn: MachineFunction,
    readonly bits: number,
  ) {
    const classes = fn.virtualClasses;
    this.registers = fn.target.registers;
    this.first = arena.table(classes.length + 1);
    this.bank = arena.uninitialized(classes.length);
    for (let index = 0; index < classes.length; index++) {
      // MIR may skip numbers.
      const registerClass = classes[index] as RegisterClass | undefined;
      this.first[index + 1] = this.first[index] + (registerClass ? Math.ceil(registerClass.sizeInBits / bits) : 0);
      this.bank[index] = registerClass ? this.bankOf(registerClass) : -1;
    }
    this.count = this.first[classes.length];
    this.owner = arena.uninitialized(this.count);
    for (let word = 0, index = 0; word < this.count; word++) {
      while (this.first[index + 1] <= word) index++;
      this.owner[word] = index;
    }
  }

  widthOf(index: number): number {
    return this.first[index + 1] - this.first[index];
  }

  /** How many words of its register come before a part. */
  offsetOf(part: SubRegisterIndex): number {
    return part === WHOLE_REGISTER ? 0 : Math.floor(this.registers.subRegisterIndex(part).offsetInBits / this.bits);
  }

  /** How many words a part of a virtual register touches. */
  widthOfPart(index: number, part: SubRegisterIndex): number {
    if (part === WHOLE_REGISTER) return this.widthOf(index);
    return Math.ceil(this.registers.subRegisterIndex(part).sizeInBits / this.bits);
  }

  /** Whether a part is less than a word, so that writing it keeps the rest of that word. */
  isFraction(part: SubRegisterIndex): boolean {
    return part !== WHOLE_REGISTER && this.registers.subRegisterIndex(part).sizeInBits < this.bits;
  }

  /** The index that names a run of words in a register of some width. */
  partAt(offset: number, width: number, registerWidth: number): SubRegisterIndex | undefined {
    if (width === registerWidth) return WHOLE_REGISTER;
    return this.registers.subRegisterIndexAt(offset * this.bits, width * this.bits);
  }

  /** A class that spans banks is allocated from the first. */
  private bankOf({ bank, members }: RegisterClass): number {
    return bank >= 0 || members.length === 0 ? bank : this.registers.bank(members[0]);
  }
}
