// The allocation checker. It shares no code and no analysis with the passes that it checks.
//
// It runs a function along random paths of its graph with made-up values: an instruction's results are a hash of its
// inputs, while copies, phis, tuples and spills move values unchanged. A pass is right if, along the same paths, each
// instruction that it has kept still gets the inputs that it got before. NaN stands for an undefined value.
import {
  AccessFlag,
  InstructionFlag,
  isVirtual,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  type Operand,
  OperandFlag,
  OperandKind,
} from '@wavesmith/machine';
import { Opcode } from '../../generated/opcodes';
import { isSpill } from '../../generated/queries';
import { registers } from '../../generated/registers';

const PATHS = 4;
const BLOCKS_IN_A_PATH = 120;

/** For each instruction, all the words that it has read, in order. */
type Trace = Map<MachineInstruction, number[]>;

/** Runs a pass, and gives the instructions that read another value after it than before. */
export function changedInputs(fn: MachineFunction, pass: () => void): MachineInstruction[] {
  const before = traceOf(fn);
  pass();
  const after = traceOf(fn);
  const differs = (old: number[], now: number[] | undefined): boolean =>
    old.length !== now?.length || old.some((value, index) => !Number.isNaN(value) && value !== now[index]);
  const hasToStay = (instruction: MachineInstruction): boolean =>
    after.has(instruction) || instruction.is(InstructionFlag.mayStore | InstructionFlag.isReturn);
  return [...before].flatMap(([instruction, old]) =>
    hasToStay(instruction) && differs(old, after.get(instruction)) ? [instruction] : [],
  );
}

function mix(seed: number, value: number): number {
  const product = Math.imul(seed ^ value, 0x9e3779b1) + 1;
  return Number.isNaN(seed + value) ? NaN : product ^ (product >>> 15);
}

function traceOf(fn: MachineFunction): Trace {
  const trace: Trace = new Map();
  for (let path = 1; path <= PATHS; path++) {
    const machine = new Machine(fn, trace);
    let previous: MachineBlock | undefined;
    let block = fn.blocks.at(0);
    for (let step = 0; block && step < BLOCKS_IN_A_PATH; step++) {
      machine.run(block, previous);
      previous = block;
      block = block.successors[(mix(mix(path, step), step) >>> 8) % block.successors.length];
    }
  }
  return trace;
}

class Machine {
  /** By the name of a word: of a virtual register, a register unit or a slot. */
  private readonly values = new Map<string, number>();
  /** By address space. */
  private readonly storeCounts: number[] = [];

  constructor(
    private readonly fn: MachineFunction,
    private readonly trace: Trace,
  ) {
    for (let unit = 0; unit < registers.unitCount; unit++) this.values.set(`$${unit}`, mix(1, unit));
  }

  run(block: MachineBlock, previous: MachineBlock | undefined): void {
    const phis = block.instructions.filter(({ opcode }) => opcode === Opcode.PHI);
    const incoming = phis.map(({ operands }) =>
      this.read(operands[operands.findIndex(({ payload }) => payload === previous) - 1]),
    );
    phis.forEach(({ operands }, index) => this.write(operands[0], incoming[index]));
    for (const instruction of block.instructions.slice(phis.length)) {
      if (!this.move(instruction)) this.compute(instruction);
    }
  }

  private move({ opcode, operands }: MachineInstruction): boolean {
    const [first, second] = operands;
    if (opcode === Opcode.IMPLICIT_DEF) this.write(first, []);
    else if (opcode === Opcode.REG_SEQUENCE || opcode === Opcode.INSERT_SUBREG) {
      const words = opcode === Opcode.INSERT_SUBREG ? this.read(second) : [];
      for (let index = 2 - (operands.length % 2); index < operands.length; index += 2) {
        const offset = registers.subRegisterIndex(operands[index + 1].value).offsetInBits / 32;
        this.read(operands[index]).forEach((value, word) => (words[offset + word] = value));
      }
      this.write(first, words);
    } else if (isSpill(opcode)) {
      if (first.isDef) this.write(first, this.read(second));
      else this.write(second, this.read(first));
    } else if (opcode === Opcode.COPY || opcode === Opcode.S_MOV_B32_term || opcode === Opcode.S_MOV_B64_term) {
      this.write(first, this.read(second));
    } else return false;
    return true;
  }

  private compute(instruction: MachineInstruction): void {
    const { operands, opcode } = instruction;
    // A constant may be made again anywhere, with other lanes on.
    if (instruction.is(InstructionFlag.isMoveImm) && operands[1].isImmediate) {
      return this.write(operands[0], [operands[1].value | 0, opcode]);
    }
    for (const output of operands)
      if (output.has(OperandFlag.EarlyClobber) && output.tiedTo < 0) this.write(output, []);
    const inputs = operands.flatMap((operand) => (operand.isUse ? this.read(operand) : []));
    inputs.push(...this.touchMemory(instruction));
    if (!this.trace.has(instruction)) this.trace.set(instruction, []);
    this.trace.get(instruction)!.push(...inputs);

    let hash = inputs.reduce(mix, opcode);
    for (const operand of operands) {
      if (operand.isImmediate) hash = mix(hash, operand.value | 0);
      if (operand.kind !== OperandKind.RegisterMask) continue;
      for (let unit = 0; unit < registers.unitCount; unit++) {
        if (isClobbered(operand, unit)) this.values.delete(`$${unit}`);
      }
    }
    for (const output of operands) {
      if (output.isDef)
        this.write(
          output,
          this.wordsOf(output).map(() => (hash = mix(hash, 1))),
        );
    }
  }

  /** An access sees how many stores have gone before it. */
  private touchMemory({ accesses }: MachineInstruction): number[] {
    return accesses.flatMap(({ flags, addressSpace }) => {
      const seen = this.storeCounts[addressSpace] ?? 0;
      if (flags & AccessFlag.Store) this.storeCounts[addressSpace] = seen + 1;
      return flags & AccessFlag.Invariant ? [] : [seen];
    });
  }

  private read(operand: Operand): number[] {
    if (operand.isImmediate) return [operand.value | 0, 0];
    return this.wordsOf(operand).map((word) => (operand.has(OperandFlag.Undef) ? NaN : (this.values.get(word) ?? NaN)));
  }

  private write(operand: Operand, values: readonly number[]): void {
    this.wordsOf(operand).forEach((word, index) => this.values.set(word, values[index] ?? NaN));
  }

  private wordsOf({ kind, value, subRegister }: Operand): string[] {
    if (kind === OperandKind.FrameIndex) return [`slot ${value}`];
    if (!isVirtual(value)) return value === 0 ? [] : registers.units(value).map((unit) => `$${unit}`);
    const { sizeInBits } = subRegister ? registers.subRegisterIndex(subRegister) : this.fn.classOf(value);
    const offsetInBits = subRegister ? registers.subRegisterIndex(subRegister).offsetInBits : 0;
    return Array.from(
      { length: Math.ceil(sizeInBits / 32) },
      (_, word) => `%${value}.${Math.floor(offsetInBits / 32) + word}`,
    );
  }
}

/** A call leaves alone the scratch descriptor, and the registers that are not allocated. */
function isClobbered({ mask }: Operand, unit: number): boolean {
  const register = registers.unitRegister(unit);
  return /^(?:[AV]GPR|VCC|SGPR(?![0-3]$)\d)/.test(registers.name(register)) && !mask.preserves(register);
}
