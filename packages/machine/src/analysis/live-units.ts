import type { MachineBlock } from '../code/block';
import type { MachineFunction } from '../code/function';
import type { MachineInstruction } from '../code/instruction';
import { OperandFlag, OperandKind, type RegisterMask } from '../code/operand';
import { isPhysical, type PhysicalRegister, type RegisterTable } from '../description/registers';

/** The physical registers that are live at one point, by their units. */
export class LiveUnits {
  private readonly isLive: Uint8Array;

  constructor(private readonly registers: RegisterTable) {
    this.isLive = new Uint8Array(registers.unitCount);
  }

  /** Whether any part is live. */
  has(register: PhysicalRegister): boolean {
    for (const unit of this.registers.units(register)) if (this.isLive[unit]) return true;
    return false;
  }

  add(register: PhysicalRegister): void {
    for (const unit of this.registers.units(register)) this.isLive[unit] = 1;
  }

  delete(register: PhysicalRegister): void {
    for (const unit of this.registers.units(register)) this.isLive[unit] = 0;
  }

  /** Keeps only what a call preserves. */
  clobber(mask: RegisterMask): void {
    for (const register of this.members()) if (!mask.preserves(register)) this.delete(register);
  }

  resetToEntry(block: MachineBlock): void {
    this.isLive.fill(0);
    for (const register of block.liveIns) this.add(register);
  }

  resetToExit(block: MachineBlock): void {
    this.isLive.fill(0);
    for (const successor of block.successors) for (const register of successor.liveIns) this.add(register);
  }

  /** From after an instruction to before it. Needs no kill flags. */
  stepBackward({ operands }: MachineInstruction): void {
    for (const operand of operands) {
      if (operand.kind === OperandKind.RegisterMask) this.clobber(operand.mask);
      else if (operand.isDef && isPhysical(operand.value)) this.delete(operand.value);
    }
    for (const operand of operands) {
      if (operand.readsRegister && isPhysical(operand.value) && !operand.has(OperandFlag.Internal))
        this.add(operand.value);
    }
  }

  /** One register for each live unit. */
  members(): PhysicalRegister[] {
    const members: PhysicalRegister[] = [];
    for (let unit = this.isLive.indexOf(1); unit >= 0; unit = this.isLive.indexOf(1, unit + 1)) {
      members.push(this.registers.unitRegister(unit));
    }
    return members;
  }
}

/** Works out the live-ins of new blocks, which are given in layout order, from those of the blocks after them. */
export function computeLiveIns(
  fn: MachineFunction,
  blocks: readonly MachineBlock[],
  isReserved: (register: PhysicalRegister) => boolean,
): void {
  if (blocks.length === 0 || !fn.properties.has('tracks-liveness')) return;
  const live = new LiveUnits(fn.target.registers);
  for (let hasGrown = true; hasGrown;) {
    hasGrown = false;
    for (const block of blocks.toReversed()) {
      live.resetToExit(block);
      for (let index = block.instructions.length - 1; index >= 0; index--) live.stepBackward(block.instructions[index]);
      const liveIns = live.members().filter((register) => !isReserved(register));
      hasGrown ||= liveIns.length > block.liveIns.length;
      block.liveIns = liveIns;
    }
  }
}
