// Random machine code in SSA form, with what strains an allocator: tuples and their parts, copies, tied and
// early-clobber operands, constants, calls, and phis that swap their values in nested loops.
import {
  blockOperand,
  build,
  def,
  immediate,
  type MachineBlock,
  MachineFunction,
  type MachineInstruction,
  maskOperand,
  type Operand,
  OperandFlag,
  type Register,
  use,
} from '@wavesmith/machine';
import { functionInfo } from '../../function-info';
import { Opcode } from '../../generated/opcodes';
import { Bank, Reg, RegClass, registers, SubReg } from '../../generated/registers';
import type { Gpu } from '../../gpu';
import { registerMask } from '../../register-masks';

const CLASSES: Readonly<Record<number, Readonly<Record<number, RegClass>>>> = {
  [Bank.SGPR]: { 1: RegClass.SGPR_32, 2: RegClass.SGPR_64, 4: RegClass.SGPR_128 },
  [Bank.VGPR]: { 1: RegClass.VGPR_32, 2: RegClass.VReg_64, 4: RegClass.VReg_128 },
};
const SCALAR_LOADS = { 1: Opcode.S_LOAD_DWORD_IMM, 2: Opcode.S_LOAD_DWORDX2_IMM, 4: Opcode.S_LOAD_DWORDX4_IMM };
const VECTOR_STORES = { 1: Opcode.FLAT_STORE_DWORD, 2: Opcode.FLAT_STORE_DWORDX2, 4: Opcode.FLAT_STORE_DWORDX4 };

type Width = 1 | 2 | 4;

export class RandomFunction {
  readonly fn: MachineFunction<Gpu>;
  private block: MachineBlock;
  /** The registers whose definitions dominate the end of the current block. */
  private available: Register[] = [];

  constructor(
    gpu: Gpu,
    private state: number,
    private readonly makesCalls: boolean,
  ) {
    const fn = (this.fn = new MachineFunction('random', gpu));
    fn.properties.add('ssa').add('tracks-liveness');
    functionInfo(fn).stackPtrOffsetReg = Reg.SGPR32;
    this.block = this.place(fn.createBlock());
    this.block.liveIns = [Reg.SGPR4_SGPR5_SGPR6_SGPR7, Reg.VGPR0_VGPR1_VGPR2_VGPR3];
    for (const register of this.block.liveIns) this.define(Opcode.COPY, registers.bank(register), 4, [use(register)]);
  }

  generate(statements: number): MachineFunction<Gpu> {
    this.sequence(statements, 3);
    for (let count = statements >> 2; count > 0; count--) this.store();
    this.add(Opcode.COPY, [def(Reg.VGPR0), this.value(Bank.VGPR, 1)]);
    this.add(Opcode.SI_RETURN, []).operands.push(use(Reg.VGPR0, 0, OperandFlag.Implicit));
    return this.fn;
  }

  private below(limit: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) | 0;
    return (this.state >>> 8) % limit;
  }

  private pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  private place(block: MachineBlock): MachineBlock {
    this.fn.blocks.push(block);
    return (this.block = block);
  }

  private add(opcode: Opcode, operands: Operand[]): MachineInstruction {
    const instruction = build(this.fn.target, opcode, operands);
    this.block.instructions.push(instruction);
    return instruction;
  }

  private define(opcode: Opcode, bank: Bank, width: Width, inputs: Operand[]): MachineInstruction {
    const register = this.fn.createRegister(registers.registerClass(CLASSES[bank][width]));
    this.available.push(register);
    return this.add(opcode, [def(register), ...inputs]);
  }

  /** A register or a part of one, as likely to be recent as to be any. */
  private value(bank: Bank, width: Width): Operand {
    const classOf = (register: Register): { bank: number; sizeInBits: number } => this.fn.classOf(register);
    const suitable = this.available.filter(
      (register) => classOf(register).bank === bank && classOf(register).sizeInBits >= 32 * width,
    );
    const register = this.pick(this.below(2) ? suitable.slice(-4) : suitable);
    const parts = classOf(register).sizeInBits / (32 * width);
    return use(register, parts === 1 ? 0 : registers.subRegisterIndexAt(this.below(parts) * 32 * width, 32 * width));
  }

  private sequence(count: number, depth: number): void {
    for (let left = count; left > 0; left--) {
      const choice = this.below(depth > 0 ? 30 : 28);
      if (choice === 28) this.diamond(depth - 1);
      else if (choice === 29) this.loop(depth - 1);
      else if (choice === 27 && this.makesCalls) this.call();
      else if (choice >= 24) this.store();
      else if (choice >= 12) this.arithmetic();
      else this.movement(this.pick([Bank.SGPR, Bank.VGPR]), this.pick([1, 2, 4]));
    }
  }

  private arithmetic(): void {
    const [scalar, vector] = [(): Operand => this.value(Bank.SGPR, 1), (): Operand => this.value(Bank.VGPR, 1)];
    const width = this.pick<Width>([1, 2, 4]);
    const wide = (): Operand => this.value(Bank.VGPR, 2);
    this.pick([
      () => this.define(Opcode.V_XOR_B32_e64, Bank.VGPR, 1, [scalar(), vector()]),
      () => this.define(Opcode.V_MAC_F32_e32, Bank.VGPR, 1, [vector(), vector(), vector()]),
      () => this.define(Opcode.V_QSAD_PK_U16_U8_e64, Bank.VGPR, 2, [wide(), vector(), wide(), immediate(0)]),
      () => this.define(Opcode.V_MOV_B32_e32, Bank.VGPR, 1, [immediate(this.below(1000))]),
      () => this.define(Opcode.S_MOV_B32, Bank.SGPR, 1, [immediate(this.below(1000))]),
      () => this.define(Opcode.S_XOR_B32, Bank.SGPR, 1, [scalar(), scalar()]),
      () => this.define(SCALAR_LOADS[width], Bank.SGPR, width, [this.value(Bank.SGPR, 2), immediate(0), immediate(0)]),
      () => [this.compare(), this.define(Opcode.S_CSELECT_B32, Bank.SGPR, 1, [scalar(), scalar()])],
    ])();
  }

  private movement(bank: Bank, width: Width): void {
    const choice = this.below(12);
    if (choice === 0) this.define(Opcode.IMPLICIT_DEF, bank, width, []);
    else if (choice < 4 || width === 1)
      this.define(Opcode.COPY, bank, width, [this.value(this.pick([bank, Bank.SGPR]), width)]);
    else if (choice < 6) {
      const inputs = [this.value(bank, width), this.value(bank, 1), immediate(SubReg.sub1)];
      this.define(Opcode.INSERT_SUBREG, bank, width, inputs);
    } else {
      const part = width === 4 && this.below(2) ? 2 : 1;
      const inputs = Array.from({ length: width / part }, (_, index) => [
        this.value(bank, part),
        immediate(registers.subRegisterIndexAt(32 * part * index, 32 * part)!),
      ]);
      this.define(Opcode.REG_SEQUENCE, bank, width, inputs.flat());
    }
  }

  private store(): void {
    const width = this.pick<Width>([1, 2, 4]);
    if (this.below(2)) this.define(Opcode.COPY, Bank.VGPR, width, [this.value(Bank.SGPR, width)]);
    this.add(VECTOR_STORES[width], [
      this.value(Bank.VGPR, 2),
      this.value(Bank.VGPR, width),
      immediate(0),
      immediate(0),
    ]);
  }

  private call(): void {
    this.fn.frame.hasCalls = true;
    this.add(Opcode.COPY, [def(Reg.VGPR1), this.value(Bank.VGPR, 1)]);
    const { operands } = this.add(Opcode.SI_CALL, [def(Reg.SGPR30_SGPR31), this.value(Bank.SGPR, 2), immediate(0)]);
    operands.push(maskOperand(registerMask('csr_amdgpu')!));
    operands.push(use(Reg.VGPR1, 0, OperandFlag.Implicit), def(Reg.VGPR0, 0, OperandFlag.Implicit));
    this.define(Opcode.COPY, Bank.VGPR, 1, [use(Reg.VGPR0)]);
  }

  private compare(): void {
    this.add(Opcode.S_CMP_EQ_U32, [this.value(Bank.SGPR, 1), immediate(0)]);
  }

  /** Goes to the target or on into a new block. */
  private branch(target: MachineBlock): void {
    this.compare();
    this.add(Opcode.S_CBRANCH_SCC1, [blockOperand(target)]);
    this.block.addSuccessor(target);
    this.fallInto(this.fn.createBlock());
  }

  private fallInto(next: MachineBlock): void {
    this.block.addSuccessor(next);
    this.place(next);
  }

  private shapes(): [Bank, Width][] {
    return Array.from({ length: 1 + this.below(5) }, () => [
      this.pick([Bank.SGPR, Bank.VGPR]),
      this.pick<Width>([1, 1, 2, 4]),
    ]);
  }

  private incoming(shapes: readonly [Bank, Width][]): Operand[][] {
    return shapes.map(([bank, width]) => [this.value(bank, width), blockOperand(this.block)]);
  }

  private diamond(depth: number): void {
    const shapes = this.shapes();
    const join = this.fn.createBlock();
    const skipping = this.incoming(shapes);
    const outside = [...this.available];
    this.branch(join);
    this.sequence(this.below(8), depth);
    const passing = this.incoming(shapes);
    this.available = outside;
    this.fallInto(join);
    shapes.forEach((shape, index) => this.define(Opcode.PHI, ...shape, [...skipping[index], ...passing[index]]));
  }

  private loop(depth: number): void {
    const shapes = this.shapes();
    const entering = this.incoming(shapes);
    const header = this.fn.createBlock();
    this.fallInto(header);
    const phis = shapes.map((shape, index) => this.define(Opcode.PHI, ...shape, entering[index]));
    this.sequence(this.below(8), depth);
    this.incoming(shapes).forEach((repeating, index) => phis[index].operands.push(...repeating));
    this.branch(header);
  }
}
