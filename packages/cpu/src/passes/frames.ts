// prologepilog: lays out the frame, gives stack objects their addresses, and saves what a caller expects to keep.
//
//   arguments on the stack         <- the stack pointer on entry, and the frame pointer if there is one
//   variable arguments from registers
//   saved registers
//   objects and spill slots
//   (what is allocated while the function runs)
//   arguments of calls             <- the stack pointer
import {
  immediate,
  InstructionFlag,
  type MachineFunction,
  type MachineInstruction,
  type Operand,
  OperandKind,
  type PhysicalRegister,
  use,
} from '@wavesmith/machine';
import { alignUp } from '@wavesmith/mc';
import { hasVariableSizedObjects, layOutObjects } from '@wavesmith/passes/frames/layout';
import { fail } from '@wavesmith/support';
import type { Cpu } from '../cpu';
import { fits } from '../immediates';
import { sequence, single } from '../sequences';

const LARGEST_FRAME = 2 ** 31 - 2 ** 16;

export function insertFrame(fn: MachineFunction<Cpu>): void {
  const frame = new FrameCode(fn);
  for (const block of fn.blocks) {
    block.instructions = block.instructions.flatMap((instruction) =>
      instruction.is(InstructionFlag.isReturn) ? [...frame.epilogue(), instruction] : frame.resolve(instruction),
    );
  }
  const [entry] = fn.blocks;
  entry.instructions = frame.prologue().concat(entry.instructions);
  entry.liveIns = [...new Set([...entry.liveIns, ...frame.saved])];
}

class FrameCode {
  readonly saved: readonly PhysicalRegister[];
  private readonly cpu: Cpu;
  private readonly grows: boolean;
  private readonly callBytes: number;
  /** How far below the stack pointer on entry the saved registers start. */
  private readonly savedDepth: number;
  /** The stack pointer moves this far before they are saved: all the way, unless their offsets would be too long. */
  private readonly firstStep: number;

  constructor(private readonly fn: MachineFunction<Cpu>) {
    const { frame, target: cpu } = fn;
    const { stackAlignment } = cpu.description.convention;
    this.cpu = cpu;
    this.grows = hasVariableSizedObjects(frame);
    const operands = fn.blocks.flatMap(({ instructions }) => instructions.flatMap((each) => each.operands));
    this.saved = this.findSaved(operands);
    this.callBytes = alignUp(frame.maxCallFrameSize ?? 0, stackAlignment);
    const variadicBytes = frame.fixedObjects.reduce((bytes, { offset }) => Math.max(bytes, -offset), 0);
    this.savedDepth = variadicBytes + this.saved.length * cpu.wordBytes;
    const inUse = new Set(operands.flatMap(({ kind, value }) => (kind === OperandKind.FrameIndex ? value : [])));
    frame.size = alignUp(layOutObjects(frame, inUse, this.callBytes) + this.savedDepth, stackAlignment);
    if (frame.size > LARGEST_FRAME) fail(`the frame of '${fn.name}' needs ${frame.size} bytes, and 2 GiB is the most`);
    const isShort = [frame.size, -frame.size].every((step) => this.isSmall(step));
    this.firstStep = isShort ? frame.size : alignUp(this.savedDepth, stackAlignment);
  }

  prologue(): MachineInstruction[] {
    const { stackPointer, framePointer } = this.cpu.description;
    return [
      ...this.add(stackPointer, stackPointer, -this.firstStep),
      ...this.transferSaved('store'),
      ...(this.grows ? this.add(framePointer, stackPointer, this.firstStep) : []),
      ...this.add(stackPointer, stackPointer, this.firstStep - this.fn.frame.size),
    ];
  }

  epilogue(): MachineInstruction[] {
    const { stackPointer, framePointer } = this.cpu.description;
    return [
      ...(this.grows
        ? this.add(stackPointer, framePointer, -this.firstStep)
        : this.add(stackPointer, stackPointer, this.fn.frame.size - this.firstStep)),
      ...this.transferSaved('load'),
      ...this.add(stackPointer, stackPointer, this.firstStep),
    ];
  }

  /** A frame index stands for a base register, and the operand after it is the offset. */
  resolve(instruction: MachineInstruction): MachineInstruction[] {
    const { operands, descriptor } = instruction;
    const index = operands.findIndex(({ kind }) => kind === OperandKind.FrameIndex);
    if (index < 0) return [instruction];
    const { scratch, immediates } = this.cpu.description;
    const [base, start] = this.addressOf(operands[index].value);
    const offset = start + operands[index + 1].value;
    const isNear = fits(immediates.get(descriptor.operands[index + 1].type)!, offset);
    operands[index] = use(isNear ? base : scratch);
    operands[index + 1] = immediate(isNear ? offset : 0);
    return isNear ? [instruction] : [...this.add(scratch, base, offset), instruction];
  }

  private addressOf(index: number): [base: PhysicalRegister, offset: number] {
    const { frame } = this.fn;
    const { stackPointer, framePointer } = this.cpu.description;
    const { kind, offset } = index < 0 ? frame.fixedObjects[-1 - index] : frame.objects[index];
    if (kind === 'variable-sized') return [stackPointer, this.callBytes];
    const fromEntry = index < 0 ? offset : offset - frame.size;
    return this.grows ? [framePointer, fromEntry] : [stackPointer, fromEntry + frame.size];
  }

  private findSaved(operands: readonly Operand[]): PhysicalRegister[] {
    const { convention, returnAddress, framePointer } = this.cpu.description;
    const written = new Set(this.grows ? [framePointer] : []);
    for (const { isDef, value } of operands) if (isDef) written.add(value);
    const saved = convention.preserved.filter((register) => written.has(register));
    return this.fn.frame.hasCalls ? [returnAddress, ...saved] : saved;
  }

  private transferSaved(direction: 'load' | 'store'): MachineInstruction[] {
    const { cpu } = this;
    const start = this.firstStep - this.savedDepth;
    return this.saved.map((register, index) =>
      single(
        cpu,
        direction,
        use(register),
        use(cpu.description.stackPointer),
        immediate(start + index * cpu.wordBytes),
      ),
    );
  }

  private isSmall(amount: number): boolean {
    const { sequences, immediates, instructions } = this.cpu.description;
    return instructions.get(sequences.addSmall[0].opcode).operands.every(({ type }) => {
      const immediateType = immediates.get(type);
      return !immediateType || fits(immediateType, amount);
    });
  }

  private add(to: PhysicalRegister, base: PhysicalRegister, amount: number): MachineInstruction[] {
    const { cpu } = this;
    if (amount === 0 && to === base) return [];
    if (this.isSmall(amount)) return sequence(cpu, 'addSmall', use(to), use(base), immediate(amount));
    const { scratch } = cpu.description;
    const sum = sequence(cpu, 'addLarge', use(scratch), use(base), immediate(amount));
    return to === scratch ? sum : [...sum, single(cpu, 'move', use(to), use(scratch))];
  }
}
