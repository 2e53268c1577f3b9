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

/** Operands that many opcodes share. */
interface Signature {
  readonly operands: readonly OperandDescriptor[];
  /** By `OperandName`, or -1. */
  readonly positions: Int8Array;
}

export class PackedInstructionTable implements InstructionTable {
  readonly count: number;
  private readonly descriptors: (InstructionDescriptor | undefined)[];
  private readonly positions: (Int8Array | undefined)[];
  private readonly signatures = new Map<number, Signature>();

  constructor(
    private readonly registers: RegisterTable,
    private readonly data: InstructionData,
  ) {
    this.count = data.rows.count;
    this.descriptors = new Array(this.count);
    this.positions = new Array(this.count);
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
    if (this.positions[opcode] === undefined) this.decode(opcode);
    return this.positions[opcode]![name];
  }

  private decode(opcode: Opcode): InstructionDescriptor {
    const { rows, lists, names, flagSets } = this.data;
    const [flagSet, size, outputCount, operandList, uses, defs] = rows.get(opcode);
    const { operands, positions } = this.signatures.get(operandList) ?? this.decodeSignature(operandList);
    this.positions[opcode] = positions;
    return (this.descriptors[opcode] = {
      opcode,
      name: names.get(opcode),
      operands,
      outputCount,
      flags: flagSets[flagSet],
      size,
      implicitUses: lists.get(uses),
      implicitDefs: lists.get(defs),
    });
  }

  private decodeSignature(list: number): Signature {
    const { lists, operandNames, operandTypes } = this.data;
    const numbers = lists.get(list);
    const operands: OperandDescriptor[] = [];
    const positions = new Int8Array(operandNames.count).fill(-1);
    for (let at = 0; at < numbers.length; at += 4) {
      const [name, type, tiedTo, earlyClobber] = numbers.slice(at, at + 4);
      const [registerClass, immediate] = operandTypes.get(type);
      positions[name] = operands.length;
      operands.push({
        name: operandNames.get(name),
        type,
        registerClass: registerClass < 0 ? undefined : this.registers.registerClass(registerClass),
        takesImmediate: immediate !== 0,
        tiedTo,
        isEarlyClobber: earlyClobber !== 0,
      });
    }
    const signature = { operands, positions };
    this.signatures.set(list, signature);
    return signature;
  }
}
