import { build, type MachineInstruction, type Opcode, type Operand, type PhysicalRegister } from '@wavesmith/machine';
import { registers } from '../generated/registers';
import type { Gpu } from '../gpu';

/** Collects the instructions that a late pass puts in a block. */
export class Sequence {
  readonly instructions: MachineInstruction[] = [];
  /** What new instructions get. */
  sourceOffset = -1;
  markers = 0;

  constructor(readonly gpu: Gpu) {}

  add(opcode: Opcode, ...operands: Operand[]): MachineInstruction {
    const instruction = build(this.gpu, opcode, operands);
    instruction.sourceOffset = this.sourceOffset;
    instruction.markers = this.markers;
    this.instructions.push(instruction);
    return instruction;
  }
}

/** The 32-bit registers of a tuple, low word first. */
export function wordsOf(register: PhysicalRegister): PhysicalRegister[] {
  return registers.units(register).map((unit) => registers.unitRegister(unit));
}
