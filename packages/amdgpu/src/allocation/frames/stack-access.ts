// Code that reaches the stack after allocation, when no register is to spare: it borrows the stack's own registers.
import {
  AccessFlag,
  def,
  immediate,
  type MachineInstruction,
  NO_REGISTER,
  type Operand,
  type PhysicalRegister,
  use,
} from '@wavesmith/machine';
import { Feature } from '../../generated/features';
import { Opcode } from '../../generated/opcodes';
import { constantScratchForm, scalarScratchForm } from '../../generated/queries';
import { Sequence } from '../sequence';
import { stackScale } from '../stack-registers';
import type { FramePlan, Lane } from './plan';

const LARGEST_OFFSET = 4095;
const LARGEST_INLINE_INTEGER = 64;
const PRIVATE_ADDRESS_SPACE = 5;

export class StackCode extends Sequence {
  /** Whether new code has to leave SCC as it is. */
  keepsScc = false;

  constructor(private readonly plan: FramePlan) {
    super(plan.fn.target);
  }

  writeLane(scalar: PhysicalRegister, { register, lane }: Lane): void {
    this.add(Opcode.V_WRITELANE_B32, def(register), use(scalar), immediate(lane), use(register));
  }

  readLane(scalar: PhysicalRegister, { register, lane }: Lane): void {
    this.add(Opcode.V_READLANE_B32, def(scalar), use(register), immediate(lane));
  }

  /** Stores a word if it is a use, and loads it if it is a definition. */
  transfer(word: Operand, base: PhysicalRegister, offset: number): void {
    const flags = word.isDef ? AccessFlag.Load : AccessFlag.Store;
    this.reach(base, offset, (scalarOffset, constantOffset) => {
      const access = this.gpu.has(Feature.ArchitectedFlatScratch)
        ? this.scratchAccess(word.isDef ? Opcode.SCRATCH_LOAD_DWORD : Opcode.SCRATCH_STORE_DWORD, [
            word,
            scalarOffset,
            constantOffset,
            immediate(0),
          ])
        : this.add(
            word.isDef ? Opcode.BUFFER_LOAD_DWORD_OFFSET : Opcode.BUFFER_STORE_DWORD_OFFSET,
            word,
            use(this.plan.descriptor),
            scalarOffset,
            constantOffset,
            immediate(0),
            immediate(0),
          );
      access.accesses = [{ flags, size: 4, alignment: 4, addressSpace: PRIVATE_ADDRESS_SPACE }];
    });
  }

  /** A scratch instruction whose address, the second operand, has become a scalar register or 0. */
  scratchAccess(opcode: Opcode, operands: readonly Operand[]): MachineInstruction {
    if (operands[1].isRegister) return this.add(scalarScratchForm(opcode)!, ...operands);
    return this.add(constantScratchForm(opcode)!, ...operands.toSpliced(1, 1));
  }

  /** Has `access` add an instruction, given the two offsets that take it to a place in the frame. */
  reach(
    base: PhysicalRegister,
    offset: number,
    access: (scalarOffset: Operand, constantOffset: Operand) => void,
  ): void {
    const near = immediate(offset & LARGEST_OFFSET);
    const far = (offset - near.value) * stackScale(this.gpu);
    if (base !== NO_REGISTER) {
      this.advance(base, far);
      access(use(base), near);
      this.advance(base, -far);
    } else if (far === 0) {
      access(immediate(0), near);
    } else {
      const spare = this.plan.spareScalar();
      this.add(Opcode.S_MOV_B32, def(spare), immediate(far));
      access(use(spare), near);
    }
  }

  /** The address of a place in the frame, as a lane sees it. */
  vectorAddress(result: PhysicalRegister, base: PhysicalRegister, offset: number): void {
    if (stackScale(this.gpu) === 1) {
      if (offset === 0) this.add(Opcode.V_MOV_B32_e32, def(result), use(base));
      else this.add(Opcode.V_ADD_U32_e64, def(result), use(base), immediate(offset), immediate(0));
      return;
    }
    const shift = immediate(Math.log2(this.gpu.waveSize));
    const hasAddition = this.gpu.has(Feature.AddNoCarryInsts);
    // The older additions write VCC. A sum of absolute differences with zero adds too, and does not.
    const addWithoutCarry = (first: Operand, second: Operand): MachineInstruction =>
      this.add(Opcode.V_SAD_U32_e64, def(result), first, immediate(0), second, immediate(0));
    if (!hasAddition && offset > LARGEST_INLINE_INTEGER) {
      this.add(Opcode.V_MOV_B32_e32, def(result), immediate(offset * this.gpu.waveSize));
      addWithoutCarry(use(base), use(result));
      this.add(Opcode.V_LSHRREV_B32_e32, def(result), shift, use(result));
      return;
    }
    this.add(Opcode.V_LSHRREV_B32_e64, def(result), shift, use(base));
    if (offset === 0) return;
    if (hasAddition) this.add(Opcode.V_ADD_U32_e32, def(result), immediate(offset), use(result));
    else addWithoutCarry(use(result), immediate(offset));
  }

  scalarAddress(result: PhysicalRegister, base: PhysicalRegister, offset: number): void {
    if (stackScale(this.gpu) === 1) return this.scalarSum(result, base, offset);
    if (this.keepsScc) this.stashScc(base, 0);
    this.add(Opcode.S_LSHR_B32, def(result), use(base), immediate(Math.log2(this.gpu.waveSize)));
    if (offset !== 0) this.add(Opcode.S_ADD_I32, def(result), use(result), immediate(offset));
    if (this.keepsScc) this.recoverScc(base);
  }

  private scalarSum(result: PhysicalRegister, base: PhysicalRegister, offset: number): void {
    if (offset === 0) this.add(Opcode.S_MOV_B32, def(result), use(base));
    else if (!this.keepsScc) this.add(Opcode.S_ADD_I32, def(result), use(base), immediate(offset));
    else {
      this.add(Opcode.S_ADDC_U32, def(result), use(base), immediate(offset & ~1));
      this.recoverScc(result);
      if (offset & 1) this.add(Opcode.S_BITSET1_B32, def(result), immediate(0), use(result));
    }
  }

  private advance(base: PhysicalRegister, distance: number): void {
    if (distance === 0) return;
    if (this.keepsScc) {
      this.stashScc(base, distance);
      this.recoverScc(base);
    } else this.add(Opcode.S_ADD_I32, def(base), use(base), immediate(distance));
  }

  /** A register that points into the stack is even, so a carry lands in its free lowest bit. */
  private stashScc(base: PhysicalRegister, distance: number): void {
    this.add(Opcode.S_ADDC_U32, def(base), use(base), immediate(distance));
  }

  private recoverScc(base: PhysicalRegister): void {
    this.add(Opcode.S_BITCMP1_B32, use(base), immediate(0));
    this.add(Opcode.S_BITSET0_B32, def(base), immediate(0), use(base));
  }
}
