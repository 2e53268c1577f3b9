import {
  InstructionFlag,
  type MachineFunction,
  NO_REGISTER,
  OperandKind,
  type PhysicalRegister,
  type RegisterMask,
} from '@wavesmith/machine';
import { Opcode } from '../../generated/opcodes';
import { Reg, registers } from '../../generated/registers';

enum Use {
  Named = 1 << 0,
  Written = 1 << 1,
  /** It carries a result, or an argument of a tail call. */
  Returned = 1 << 2,
}

/** Which physical registers a function touches. */
export class RegisterUsage {
  namesDescriptorStandIn = false;
  adjustsStack = false;
  private readonly uses = new Uint8Array(registers.unitCount);
  private readonly callMasks = new Set<RegisterMask>();

  constructor(fn: MachineFunction) {
    for (const register of fn.blocks[0].liveIns) this.mark(register, Use.Named);
    for (const { instructions } of fn.blocks) {
      for (const instruction of instructions) {
        const isReturn = instruction.is(InstructionFlag.isReturn);
        this.adjustsStack ||= instruction.opcode === Opcode.ADJCALLSTACKUP;
        const read = isReturn ? Use.Named | Use.Returned : Use.Named;
        for (const operand of instruction.operands) {
          if (operand.kind === OperandKind.RegisterMask && !isReturn) this.callMasks.add(operand.mask);
          if (operand.kind !== OperandKind.Register || operand.value === Reg.EXEC || operand.value === Reg.MODE)
            continue;
          if (operand.value === Reg.PRIVATE_RSRC_REG) this.namesDescriptorStandIn = true;
          else if (operand.value !== NO_REGISTER)
            this.mark(operand.value, operand.isDef ? Use.Named | Use.Written : read);
        }
      }
    }
  }

  isUnused(register: PhysicalRegister): boolean {
    return !this.has(register, Use.Named);
  }

  claim(register: PhysicalRegister): void {
    this.mark(register, Use.Named);
  }

  /** The registers among those given whose values the caller would lose. */
  clobbered(candidates: readonly PhysicalRegister[], own: RegisterMask): PhysicalRegister[] {
    const otherMasks = [...this.callMasks].filter((mask) => mask !== own);
    return candidates.filter(
      (register) =>
        !this.has(register, Use.Returned) &&
        (this.has(register, Use.Written) || otherMasks.some((mask) => !mask.preserves(register))),
    );
  }

  private has(register: PhysicalRegister, use: Use): boolean {
    for (const unit of registers.units(register)) if (this.uses[unit] & use) return true;
    return false;
  }

  private mark(register: PhysicalRegister, use: number): void {
    for (const unit of registers.units(register)) this.uses[unit] |= use;
  }
}
