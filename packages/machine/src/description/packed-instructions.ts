import type { PackedRows, PackedStrings } from '@wavesmith/support/packed-tables';
import type { InstructionDescriptor, InstructionTable, Opcode, OperandDescriptor } from './instructions';
import type { RegisterTable } from './registers';

/** What the generator writes. */
export interface InstructionData {
  /** The distinct sets of `InstructionFlag`. */
  readonly flagSets: readonly number[];
  readonly names: PackedStrings;
  /** By opcode: its flag set, size and output count, then its operands, uses and defs as indices of `lists`. */
  readonly rows: PackedRows;
  /** Registers; or four numbers for each operand: name, type, the output that it is tied to, and early clobber. */
  readonly lists: PackedRows;
  readonly operandNames: PackedStrings;
  /** By operand type: its register class or -1, and whether it takes an immediate. */
  readonly operandTypes: PackedRows;
}

enum Column {
  FlagSet,
  Size,
  OutputCount,
  Operands,
  Uses,
  Defs,
}

const OPERAND_LENGTH = 4;

export class PackedInstructionTable implements InstructionTable {
  readonly count: number;
  private readonly descriptors: (InstructionDescriptor | undefined)[];
  /** By opcode and then by `OperandName`: an index, or -1. */
  private readonly positions: (Int8Array | undefined)[];
  /** What many opcodes share, by the index of its row. */
  private readonly lists: (readonly number[] | undefined)[];
  private readonly signatures: (readonly OperandDescriptor[] | undefined)[];
  private readonly types: (readonly number[] | undefined)[];
  private readonly positionsByList = new Map<number, Int8Array>();

  constructor(
    private readonly registers: RegisterTable,
    private readonly data: InstructionData,
  ) {
    this.count = data.rows.count;
    this.descriptors = new Array(this.count);
    this.positions = new Array(this.count);
    this.lists = new Array(data.lists.count);
    this.signatures = new Array(data.lists.count);
    this.types = new Array(data.operandTypes.count);
  }

  get(opcode: Opcode): InstructionDescriptor {
    return this.descriptors[opcode] ?? this.decode(opcode);
  }

  find(name: string): Opcode | undefined {
    return this.data.names.find(name);
  }

  names(): Iterable<string> {
    return this.data.names;
  }

  operandIndex(opcode: Opcode, name: number): number {
    return (this.positions[opcode] ?? this.findPositions(opcode))[name];
  }

  private decode(opcode: Opcode): InstructionDescriptor {
    const { rows, names, flagSets } = this.data;
    const row = rows.get(opcode);
    return (this.descriptors[opcode] = {
      opcode,
      name: names.get(opcode),
      operands: (this.signatures[row[Column.Operands]] ??= this.decodeSignature(row[Column.Operands])),
      outputCount: row[Column.OutputCount],
      flags: flagSets[row[Column.FlagSet]],
      size: row[Column.Size],
      implicitUses: this.list(row[Column.Uses]),
      implicitDefs: this.list(row[Column.Defs]),
    });
  }

  private list(index: number): readonly number[] {
    return (this.lists[index] ??= this.data.lists.get(index));
  }

  private decodeSignature(list: number): OperandDescriptor[] {
    const numbers = this.list(list);
    const operands: OperandDescriptor[] = [];
    for (let at = 0; at < numbers.length; at += OPERAND_LENGTH) {
      const type = numbers[at + 1];
      const typeRow = (this.types[type] ??= this.data.operandTypes.get(type));
      operands.push({
        name: this.data.operandNames.get(numbers[at]),
        type,
        registerClass: typeRow[0] < 0 ? undefined : this.registers.registerClass(typeRow[0]),
        takesImmediate: typeRow[1] !== 0,
        tiedTo: numbers[at + 2],
        isEarlyClobber: numbers[at + 3] !== 0,
      });
    }
    return operands;
  }

  private findPositions(opcode: Opcode): Int8Array {
    const list = this.data.rows.get(opcode)[Column.Operands];
    let positions = this.positionsByList.get(list);
    if (positions === undefined) {
      this.positionsByList.set(list, (positions = new Int8Array(this.data.operandNames.count).fill(-1)));
      const numbers = this.list(list);
      for (let at = 0; at < numbers.length; at += OPERAND_LENGTH) positions[numbers[at]] = at / OPERAND_LENGTH;
    }
    return (this.positions[opcode] = positions);
  }
}
