import { NO_REGISTER, type PhysicalRegister, type RegisterClass, type RegisterTable } from '@wavesmith/machine';

/** One physical register that a virtual one could get. */
export interface Placement {
  readonly register: PhysicalRegister;
  /** The rows of its words, low word first. */
  readonly rows: readonly number[];
  /** One more than its highest row: how much of the file has to be in use for it. */
  readonly height: number;
}

export const NO_ROW = -1;

/** The words of one bank that may be allocated. A word's row is its place in the order of preference. */
export class RegisterFile {
  private readonly rowOfUnit: Int16Array;
  private readonly placements: (readonly Placement[] | undefined)[] = [];

  constructor(
    private readonly registers: RegisterTable,
    readonly order: readonly PhysicalRegister[],
    /** Whether each row that stays unused is a gain, as where registers are shared among threads. */
    readonly isScarce: boolean,
  ) {
    this.rowOfUnit = new Int16Array(registers.unitCount).fill(NO_ROW);
    order.forEach((register, row) => (this.rowOfUnit[registers.units(register)[0]] = row));
  }

  rowOf(unit: number): number {
    return this.rowOfUnit[unit];
  }

  overlaps(register: PhysicalRegister): boolean {
    for (const unit of this.registers.units(register)) if (this.rowOfUnit[unit] !== NO_ROW) return true;
    return false;
  }

  /** Lowest first. */
  placementsFor(registerClass: RegisterClass): readonly Placement[] {
    return (this.placements[registerClass.id] ??= this.findPlacements(registerClass));
  }

  private findPlacements(registerClass: RegisterClass): Placement[] {
    const { registers } = this;
    const placements: Placement[] = [];
    for (const first of this.order) {
      const isWord = registers.sizeInBits(first) >= registerClass.sizeInBits;
      const register = isWord ? first : registers.tupleFrom(first, registerClass.sizeInBits);
      if (register === NO_REGISTER || !registerClass.contains(register)) continue;
      const rows = registers.units(register).map((unit) => this.rowOfUnit[unit]);
      if (!rows.includes(NO_ROW)) placements.push({ register, rows, height: Math.max(...rows) + 1 });
    }
    return placements.sort((first, second) => first.height - second.height);
  }
}
