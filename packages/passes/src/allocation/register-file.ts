import {
  NO_REGISTER,
  type PhysicalRegister,
  type RegisterClass,
  type RegisterMask,
  type RegisterTable,
} from '@wavesmith/machine';

/** One physical register that a virtual one could get. */
export interface Placement {
  readonly register: PhysicalRegister;
  /** The rows of its words, low word first. */
  readonly rows: readonly number[];
  readonly firstRow: number;
  /** One more than its highest row: how much of the file has to be in use for it. */
  readonly height: number;
}

export const NO_ROW = -1;
const MOST_WORDS = 64;

/** The words of one bank that may be allocated. A word's row is its place in the order of preference. */
export class RegisterFile {
  private readonly rowOfUnit: Int16Array;
  private readonly byRow = new Map<number, (Placement | undefined)[]>();
  private readonly clobbered = new WeakMap<RegisterMask, readonly number[]>();
  private readonly placements: (readonly Placement[] | undefined)[] = [];

  constructor(
    private readonly registers: RegisterTable,
    readonly order: readonly PhysicalRegister[],
    /** How many rows cost nothing. Beyond them, each row that stays unused is a gain. */
    readonly freeRows: number,
  ) {
    this.rowOfUnit = new Int16Array(registers.unitCount).fill(NO_ROW);
    order.forEach((register, row) => (this.rowOfUnit[registers.units(register)[0]] = row));
  }

  rowOf(unit: number): number {
    return this.rowOfUnit[unit];
  }

  rowsClobberedBy(mask: RegisterMask): readonly number[] {
    const { clobbered, order } = this;
    if (!clobbered.has(mask))
      clobbered.set(
        mask,
        [...order.keys()].filter((row) => !mask.preserves(order[row])),
      );
    return clobbered.get(mask)!;
  }

  /** Lowest first. */
  placementsFor(registerClass: RegisterClass): readonly Placement[] {
    return (this.placements[registerClass.id] ??= this.findPlacements(registerClass));
  }

  /** The placement that has one of its words in a row. */
  placementWith(registerClass: RegisterClass, word: number, row: number): Placement | undefined {
    const key = registerClass.id * MOST_WORDS + word;
    let byRow = this.byRow.get(key);
    if (!byRow) {
      byRow = this.order.map(() => undefined);
      for (const placement of this.placementsFor(registerClass))
        if (word < placement.rows.length) byRow[placement.rows[word]] = placement;
      this.byRow.set(key, byRow);
    }
    return byRow[row];
  }

  private findPlacements(registerClass: RegisterClass): Placement[] {
    const { registers } = this;
    const placements: Placement[] = [];
    for (const first of this.order) {
      const isWord = registers.sizeInBits(first) >= registerClass.sizeInBits;
      const register = isWord ? first : registers.tupleFrom(first, registerClass.sizeInBits);
      if (register === NO_REGISTER || !registerClass.contains(register)) continue;
      const rows = registers.units(register).map((unit) => this.rowOfUnit[unit]);
      if (!rows.includes(NO_ROW)) placements.push({ register, rows, firstRow: rows[0], height: Math.max(...rows) + 1 });
    }
    return placements.sort((first, second) => first.height - second.height);
  }
}
