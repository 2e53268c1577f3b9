import {
  InstructionFlag,
  type MachineFunction,
  type MachineInstruction,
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

/** Which physical registers and stack objects a function touches. What it reads, it has written or found live on entry. */
export class RegisterUsage {
  namesDescriptorStandIn = false;
  /** Whether it has a pseudo that the frame's layout has to resolve, other than by a frame index. */
  hasFramePseudos = false;
  readonly frameIndices = new Set<number>();
  readonly callMasks = new Set<RegisterMask>();
  readonly tailCallMasks = new Set<RegisterMask>();
  /** The words that its own instructions write, each once. */
  readonly written: PhysicalRegister[] = [];
  private readonly uses = new Uint8Array(registers.unitCount);

  constructor(fn: MachineFunction) {
    for (const register of fn.blocks[0].liveIns) this.mark(register, Use.Named);
    for (const { instructions } of fn.blocks) for (const instruction of instructions) this.visit(instruction);
  }

  isUnused(register: PhysicalRegister): boolean {
    return !this.has(register, Use.Named);
  }

  isWritten(register: PhysicalRegister): boolean {
    return this.has(register, Use.Written);
  }

  survivesCalls(register: PhysicalRegister): boolean {
    for (const mask of this.callMasks) if (!mask.preserves(register)) return false;
    return true;
  }

  claim(register: PhysicalRegister): void {
    this.mark(register, Use.Named);
  }

  /** The words that a convention preserves and whose values the caller would lose, in rising order. */
  clobbered(convention: RegisterMask): PhysicalRegister[] {
    const lost = this.written.filter((word) => convention.preserves(word));
    if ([...this.callMasks].some((mask) => mask !== convention)) {
      const { members } = registers.findClass(convention.name)!;
      lost.push(...members.filter((word) => !this.isWritten(word) && !this.survivesCalls(word)));
    }
    return lost.filter((word) => !this.has(word, Use.Returned)).sort((first, second) => first - second);
  }

  private visit(instruction: MachineInstruction): void {
    const { opcode, operands } = instruction;
    const isReturn = instruction.is(InstructionFlag.isReturn);
    this.hasFramePseudos ||= opcode === Opcode.ADJCALLSTACKUP || opcode === Opcode.SI_RETURN_ADDRESS;
    for (const operand of operands) {
      if (operand.kind === OperandKind.RegisterMask) (isReturn ? this.tailCallMasks : this.callMasks).add(operand.mask);
      if (operand.kind === OperandKind.FrameIndex) this.frameIndices.add(operand.value);
      if (operand.kind !== OperandKind.Register) continue;
      const register = operand.value | 0;
      if (operand.isDef) this.mark(register, Use.Named | Use.Written);
      else if (register === Reg.PRIVATE_RSRC_REG) this.namesDescriptorStandIn = true;
      else if (isReturn) this.mark(register, Use.Named | Use.Returned);
    }
  }

  private has(register: PhysicalRegister, use: Use): boolean {
    for (const unit of registers.units(register)) if (this.uses[unit] & use) return true;
    return false;
  }

  private mark(register: PhysicalRegister, use: number): void {
    if (register === NO_REGISTER) return;
    for (const unit of registers.units(register)) {
      if (use & ~this.uses[unit] & Use.Written) this.written.push(registers.unitRegister(unit));
      this.uses[unit] |= use;
    }
  }
}
