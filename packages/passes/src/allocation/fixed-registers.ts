import {
  isPhysical,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  OperandFlag,
  OperandKind,
  type PhysicalRegister,
  type RegisterMask,
} from '@wavesmith/machine';
import type { LiveIntervals } from './live-intervals';
import { NO_ROW, type RegisterFile } from './register-file';
import { Timetable } from './timetable';

/** Where the code itself holds rows of a file: in physical operands, and by calls that do not preserve them. */
export class FixedRegisters {
  readonly timetable: Timetable;
  /** One more than the highest row that an operand names. */
  height = 0;
  /** By mask, a timetable whose one row has the calls. */
  private readonly calls = new Map<RegisterMask, Timetable>();
  /** By row, where its live range ends, for the rows that are live at the point of the backward sweep. */
  private readonly liveUntil = new Map<number, number>();

  constructor(
    private readonly fn: MachineFunction,
    private readonly intervals: LiveIntervals,
    private readonly file: RegisterFile,
  ) {
    this.timetable = new Timetable(file.order.length, intervals.slotCount);
    for (const block of fn.blocks) this.sweep(block, intervals.labelOf[block.id]);
    for (const [mask, calls] of this.calls) {
      for (const row of file.rowsClobberedBy(mask)) this.timetable.occupyLike(row, calls, 0);
    }
  }

  get hasCalls(): boolean {
    return this.calls.size > 0;
  }

  private sweep({ instructions, successors }: MachineBlock, label: number): void {
    const end = 2 * (label + instructions.length + 1);
    for (const { liveIns } of successors) for (const register of liveIns) this.read(register, end);
    for (let position = label + instructions.length; position > label; position--) {
      if (this.intervals.isFixed[position]) this.visit(instructions[position - label - 1], 2 * position);
    }
    if (this.liveUntil.size === 0) return;
    for (const [row, until] of this.liveUntil) this.timetable.occupy(row, 2 * label, until);
    this.liveUntil.clear();
  }

  private visit({ operands }: MachineInstruction, slot: number): void {
    for (const operand of operands) {
      if (operand.kind === OperandKind.RegisterMask) this.addCall(operand.mask, slot + 1);
      if (!operand.isDef || !isPhysical(operand.value)) continue;
      this.write(operand.value, operand.has(OperandFlag.EarlyClobber) ? slot : slot + 1, slot + 2);
    }
    for (const operand of operands) {
      if (operand.isUse && isPhysical(operand.value) && !operand.has(OperandFlag.Undef))
        this.read(operand.value, slot + 1);
    }
  }

  private read(register: PhysicalRegister, until: number): void {
    for (const unit of this.fn.target.registers.units(register)) {
      const row = this.file.rowOf(unit);
      if (row === NO_ROW || this.liveUntil.has(row)) continue;
      this.liveUntil.set(row, until);
      this.height = Math.max(this.height, row + 1);
    }
  }

  private write(register: PhysicalRegister, start: number, leastEnd: number): void {
    for (const unit of this.fn.target.registers.units(register)) {
      const row = this.file.rowOf(unit);
      if (row === NO_ROW) continue;
      this.timetable.occupy(row, start, this.liveUntil.get(row) ?? leastEnd);
      this.liveUntil.delete(row);
      this.height = Math.max(this.height, row + 1);
    }
  }

  private addCall(mask: RegisterMask, slot: number): void {
    if (!this.calls.has(mask)) this.calls.set(mask, new Timetable(1, this.intervals.slotCount));
    this.calls.get(mask)!.occupy(0, slot, slot + 1);
  }
}
