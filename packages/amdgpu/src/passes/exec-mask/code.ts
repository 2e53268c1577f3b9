import {
  build,
  buildFor,
  def,
  immediate,
  isVirtual,
  type MachineFunction,
  type MachineInstruction,
  type Operand,
  OperandFlag,
  type RegisterClass,
  use,
  WHOLE_REGISTER,
} from '@wavesmith/machine';
import { flatMap, tabulate } from '@wavesmith/support';
import { Opcode } from '../../generated/opcodes';
import { Bank, RegClass, registers } from '../../generated/registers';
import type { Gpu } from '../../gpu';

/** A run of new instructions, which may serve an existing one. Inputs are copied, so a value can be passed many times. */
export class Code {
  readonly instructions: MachineInstruction[] = [];

  constructor(
    readonly fn: MachineFunction<Gpu>,
    private readonly served?: MachineInstruction,
  ) {}

  add(opcode: Opcode, ...operands: Operand[]): void {
    const { fn, served } = this;
    const copies = operands.map((operand) => operand.clone());
    this.instructions.push(served ? buildFor(served, fn.target, opcode, copies) : build(fn.target, opcode, copies));
  }

  /** Adds code that overwrites SCC, with a save and a restore around it if SCC is live. */
  keepingScc<Result>(isLive: boolean, addCode: () => Result): Result {
    const scc = isLive ? this.saveScc() : undefined;
    const result = addCode();
    if (scc !== undefined) this.restoreScc(scc);
    return result;
  }

  saveScc(): Operand {
    return this.value(RegClass.SReg_32, Opcode.S_CSELECT_B32, immediate(1), immediate(0));
  }

  restoreScc(saved: Operand): void {
    this.add(Opcode.S_CMP_LG_U32, saved, immediate(0));
  }

  /** Adds an instruction whose first output is a new register, and gives a use of that. */
  value(registerClass: RegisterClass | RegClass, opcode: Opcode, ...operands: Operand[]): Operand {
    const register = this.fn.createRegister(
      typeof registerClass === 'number' ? registers.registerClass(registerClass) : registerClass,
    );
    this.add(opcode, def(register), ...operands);
    return use(register);
  }

  wordCount({ value, subRegister }: Operand): number {
    if (subRegister !== WHOLE_REGISTER) return Math.ceil(registers.subRegisterIndex(subRegister).sizeInBits / 32);
    return Math.ceil((isVirtual(value) ? this.fn.classOf(value).sizeInBits : registers.sizeInBits(value)) / 32);
  }

  /** A use of some words of a register, which does not end its life. */
  words(whole: Operand, first: number, count = 1): Operand {
    const flags = whole.flags & OperandFlag.Undef;
    if (count === this.wordCount(whole)) return use(whole.value, whole.subRegister, flags);
    const part = registers.subRegisterIndexAt(first * 32, count * 32)!;
    if (!isVirtual(whole.value)) return use(registers.subRegister(whole.value, part), WHOLE_REGISTER, flags);
    return use(whole.value, registers.composeSubRegisterIndices(whole.subRegister, part), flags);
  }

  /** The parts side by side, lowest first, in a new register of a bank. */
  join(bank: Bank, parts: Operand[]): Operand {
    if (parts.length === 1) return parts[0];
    let size = 0;
    const inputs = flatMap(parts, (part) => {
      const index = registers.subRegisterIndexAt(size, this.wordCount(part) * 32)!;
      size += this.wordCount(part) * 32;
      return [part, immediate(index)];
    });
    const registerClass = bank === Bank.SGPR && size === 64 ? RegClass.SGPR_64 : registers.defaultClass(bank, size)!;
    return this.value(registerClass, Opcode.REG_SEQUENCE, ...inputs);
  }

  toVector(scalar: Operand): Operand {
    return this.value(registers.defaultClass(Bank.VGPR, this.wordCount(scalar) * 32)!, Opcode.COPY, scalar);
  }

  firstLaneWord(vector: Operand, word: number): Operand {
    return this.value(RegClass.SGPR_32, Opcode.V_READFIRSTLANE_B32, this.words(vector, word));
  }

  /** What the first active lane has in a vector register of any width, in a new register or in the one given. */
  readFirstLane(vector: Operand, result?: Operand): Operand {
    const words = tabulate(this.wordCount(vector), (word) => this.firstLaneWord(vector, word));
    const scalar = this.join(Bank.SGPR, words);
    if (result !== undefined) this.add(Opcode.COPY, result, scalar);
    return scalar;
  }
}
