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

const clobberedRows = new WeakMap<RegisterFile, Map<RegisterMask, number[]>>();

/** Where the code itself holds rows of a file: in physical operands, and by calls that do not preserve them. */
export class FixedRegisters {
  readonly timetable: Timetable;
  /** One more than the highest row that an operand names. */
  height = 0;
  hasCalls = false;
  /** By row, where its live range ends, for the rows that are live at the point of the backward sweep. */
  private readonly liveUntil = new Map<number, number>();

  constructor(
    private readonly fn: MachineFunction,
    intervals: LiveIntervals,
    private readonly file: RegisterFile,
  ) {
    this.timetable = new Timetable(file.order.length, intervals.slotCount);
    for (const block of fn.blocks) this.sweep(block, intervals.labelOf[block.id]);
  }

  private sweep({ instructions, successors }: MachineBlock, label: number): void {
    const end = 2 * (label + instructions.length + 1);
    for (const { liveIns } of successors) for (const register of liveIns) this.read(register, end);
    for (let index = instructions.length - 1; index >= 0; index--) {
      this.visit(instructions[index], 2 * (label + index + 1));
    }
    if (this.liveUntil.size === 0) return;
    for (const [row, until] of this.liveUntil) this.timetable.occupy(row, 2 * label, until);
    this.liveUntil.clear();
  }

  private visit({ operands }: MachineInstruction, slot: number): void {
    let readsAny = false;
    for (const operand of operands) {
      if (operand.kind === OperandKind.RegisterMask) this.clobber(operand.mask, slot + 1);
      if (operand.kind !== OperandKind.Register || !isPhysical(operand.value)) continue;
      if (operand.isDef) this.write(operand.value, operand.has(OperandFlag.EarlyClobber) ? slot : slot + 1, slot + 2);
      else readsAny ||= this.file.overlaps(operand.value);
    }
    if (!readsAny) return;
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
    if (!this.file.overlaps(register)) return;
    for (const unit of this.fn.target.registers.units(register)) {
      const row = this.file.rowOf(unit);
      if (row === NO_ROW) continue;
      this.timetable.occupy(row, start, this.liveUntil.get(row) ?? leastEnd);
      this.liveUntil.delete(row);
      this.height = Math.max(this.height, row + 1);
    }
  }

  private clobber(mask: RegisterMask, slot: number): void {
    const { file } = this;
    let known = clobberedRows.get(file);
    if (!known) clobberedRows.set(file, (known = new Map()));
    if (!known.has(mask))
      known.set(
        mask,
        [...file.order.keys()].filter((row) => !mask.preserves(file.order[row])),
      );
    for (const row of known.get(mask)!) this.timetable.occupy(row, slot, slot + 1);
    this.hasCalls = true;
  }
}
