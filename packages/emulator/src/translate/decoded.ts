import type { OperandName } from '@wavesmith/amdgpu/generated/operands';
import { operationOf } from '@wavesmith/amdgpu/generated/queries';
import { Reg } from '@wavesmith/amdgpu/generated/registers';
import type { Gpu } from '@wavesmith/amdgpu/gpu';
import { isHighHalf } from '@wavesmith/amdgpu/halves';
import type { MachineInstruction, Opcode, PhysicalRegister } from '@wavesmith/machine';
import { unimplemented } from '../checks/fault';
import { Cell } from '../state/cells';

/**
 * A source of up to 64 bits. A word of it is `scalars[cell + n] | constant`: a register has the constants 0, and an
 * immediate has the cell that is always zero, so that reading one takes no branch.
 */
export interface Source {
  readonly cell: number;
  readonly low: number;
  readonly high: number;
}

export function cellSource(cell: number): Source {
  return { cell, low: 0, high: 0 };
}

export function constantSource(low: number, high = 0): Source {
  return { cell: Cell.Zero, low, high };
}

/** The lower word of a scalar source. */
export function readScalar(scalars: Int32Array, { cell, low }: Source): number {
  return scalars[cell] | low;
}

/** Registers whose codes would clash with others, or are no place in a register file. */
const SPECIAL_CELLS = new Map<PhysicalRegister, Cell>([
  [Reg.SGPR_NULL, Cell.Zero],
  [Reg.SGPR_NULL128, Cell.Zero],
  [Reg.SGPR_NULL256, Cell.Zero],
  [Reg.SRC_POPS_EXITING_WAVE_ID, Cell.Zero],
  [Reg.FLAT_SCR_LO, Cell.FlatScratch],
  [Reg.FLAT_SCR_HI, Cell.FlatScratch + 1],
  [Reg.XNACK_MASK_LO, Cell.XnackMask],
  [Reg.XNACK_MASK_HI, Cell.XnackMask + 1],
  [Reg.SRC_SHARED_BASE_LO, Cell.SharedBase],
  [Reg.SRC_SHARED_LIMIT_LO, Cell.SharedLimit],
  [Reg.SRC_PRIVATE_BASE_LO, Cell.PrivateBase],
  [Reg.SRC_PRIVATE_LIMIT_LO, Cell.PrivateLimit],
]);

const ACCUMULATOR_CODE = 768;

function firstCellOf({ registers }: Gpu, register: PhysicalRegister): number {
  if (register === Reg.LDS_DIRECT) unimplemented('lds_direct');
  const code = registers.encoding(register);
  if (code >= ACCUMULATOR_CODE) return code - ACCUMULATOR_CODE + Cell.FirstAccumulator;
  if (code >= Cell.FirstVector) return code;
  return SPECIAL_CELLS.get(registers.unitRegister(registers.units(register)[0])) ?? code;
}

/** An instruction with all that its translation depends on, and its operands by name. */
export class Decoded {
  readonly opcode: Opcode;
  readonly operation: string;

  constructor(
    readonly gpu: Gpu,
    readonly instruction: MachineInstruction,
    /** As offsets into the code object. */
    readonly address: number,
    readonly end: number,
    /** The MODE register. */
    readonly mode: number,
    /** By operand index, how many registers further on relative addressing puts the operand. */
    private readonly displacements: readonly number[] = [],
  ) {
    this.opcode = instruction.opcode;
    this.operation = operationOf(this.opcode);
  }

  displaced(displacements: readonly number[]): Decoded {
    return new Decoded(this.gpu, this.instruction, this.address, this.end, this.mode, displacements);
  }

  /** -1 when it has no such operand. */
  indexOf(name: OperandName): number {
    return this.gpu.instructions.operandIndex(this.opcode, name);
  }

  has(name: OperandName): boolean {
    return this.indexOf(name) >= 0;
  }

  immediate(name: OperandName, whenAbsent = 0): number {
    return this.instruction.operands[this.indexOf(name)]?.value ?? whenAbsent;
  }

  namesHighHalf(name: OperandName): boolean {
    const operand = this.instruction.operands[this.indexOf(name)];
    return operand?.isRegister === true && isHighHalf(operand.value);
  }

  /** Zero when it has no such operand. */
  source(name: OperandName): Source {
    return this.has(name) ? this.sourceAt(this.indexOf(name)) : constantSource(0);
  }

  sourceAt(index: number): Source {
    const operand = this.instruction.operands[index];
    if (operand.isRegister) return cellSource(this.cellAt(index));
    if (operand.value === (operand.value | 0)) return constantSource(operand.value, operand.value >> 31);
    const word = (shift: bigint): number => Number(BigInt.asIntN(32, operand.exactValue >> shift));
    return constantSource(word(0n), word(32n));
  }

  /** The first cell of a register that is read. */
  cell(name: OperandName): number {
    return this.cellAt(this.indexOf(name));
  }

  /** The first cell of a register that is written. */
  target(name: OperandName): number {
    const cell = this.cell(name);
    return cell === Cell.Zero || (cell >= Cell.SharedBase && cell < Cell.FirstVector) ? Cell.Discard : cell;
  }

  /** Every cell of an operand: none for an immediate, or for an export's `off`. */
  cellsAt(index: number): number[] {
    const operand = this.instruction.operands[index];
    return operand?.isRegister && operand.value !== 0 ? this.span(this.cellAt(index), operand.value) : [];
  }

  cells(name: OperandName): number[] {
    return this.cellsAt(this.indexOf(name));
  }

  cellsOf(register: PhysicalRegister): number[] {
    return register === Reg.MODE ? [] : this.span(firstCellOf(this.gpu, register), register);
  }

  private cellAt(index: number): number {
    return firstCellOf(this.gpu, this.instruction.operands[index].value) + (this.displacements[index] ?? 0);
  }

  private span(first: number, register: PhysicalRegister): number[] {
    const cells = [first];
    for (let word = 1; 32 * word < this.gpu.registers.sizeInBits(register); word++) cells.push(first + word);
    return cells;
  }
}
