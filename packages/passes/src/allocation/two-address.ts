// twoaddressinstruction: leaves only copies for the coalescer to think about. A tied input gets its output's register,
// and the instructions that build tuples become copies into parts.
//
//   %2 = MAC %0, %1, %3(tied)                    %2 = COPY %3
//                                                %2 = MAC %0, %1, %2
//   %4 = REG_SEQUENCE %0, sub0, %1, sub1         undef %4.sub0 = COPY %0
//                                                %4.sub1 = COPY %1
import {
  def,
  GenericOpcode,
  isVirtual,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  type Operand,
  OperandFlag,
  use,
  WHOLE_REGISTER,
} from '@wavesmith/machine';
import { asSource, copyInstruction } from './copies';
import type { AllocationTarget } from './target';

export function lowerTwoAddress(fn: MachineFunction, target: AllocationTarget): void {
  for (const block of fn.blocks) {
    hoistTerminatorCopies(fn, block, target);
    const { instructions } = block;
    if (!instructions.some(needsLowering)) continue;
    const lowered: MachineInstruction[] = [];
    for (const instruction of instructions) {
      if (copiesParts(instruction)) lowerTupleInstruction(fn, instruction, lowered);
      else untie(fn, instruction, lowered);
    }
    block.instructions = lowered;
  }
}

function needsLowering(instruction: MachineInstruction): boolean {
  for (const operand of instruction.operands) if (operand.tiedTo >= 0) return true;
  return copiesParts(instruction);
}

function copiesParts({ opcode, operands }: MachineInstruction): boolean {
  if (opcode === GenericOpcode.COPY) return operands[1].has(OperandFlag.Undef);
  return opcode >= GenericOpcode.INSERT_SUBREG && opcode <= GenericOpcode.REG_SEQUENCE;
}

/** Once a target's pseudos are lowered, most copies need not be terminators, and can then be coalesced and spilled. */
function hoistTerminatorCopies(fn: MachineFunction, block: MachineBlock, target: AllocationTarget): void {
  const { instructions } = block;
  let first = block.firstTerminator();
  for (let index = first; index < instructions.length; index++) {
    if (!target.isTerminatorCopy(instructions[index])) continue;
    const [destination, source] = instructions[index].operands;
    if (!isVirtual(destination.value) || !source.isRegister || !isVirtual(source.value)) continue;
    const conflicts = (operand: Operand): boolean =>
      operand.isRegister && (operand.value === destination.value || (operand.isDef && operand.value === source.value));
    if (instructions.slice(first, index).some(({ operands }) => operands.some(conflicts))) continue;
    instructions.splice(index, 1);
    instructions.splice(first++, 0, copyInstruction(fn.target, destination, source));
  }
}

function lowerTupleInstruction(fn: MachineFunction, instruction: MachineInstruction, out: MachineInstruction[]): void {
  const { operands } = instruction;
  const copyInto = (part: number, source: Operand | undefined, flags = OperandFlag.None): void => {
    out.push(copyInstruction(fn.target, def(operands[0].value, part, flags), source && asSource(source)));
  };
  switch (instruction.opcode) {
    case GenericOpcode.COPY:
      copyInto(operands[0].subRegister, undefined);
      break;
    case GenericOpcode.REG_SEQUENCE:
      if (!coversResult(fn, operands)) copyInto(WHOLE_REGISTER, undefined);
      for (let index = 1; index < operands.length; index += 2) {
        copyInto(operands[index + 1].value, operands[index], index === 1 ? OperandFlag.Undef : OperandFlag.None);
      }
      break;
    case GenericOpcode.INSERT_SUBREG:
    case GenericOpcode.SUBREG_TO_REG:
      copyInto(WHOLE_REGISTER, operands[1].isRegister ? operands[1] : undefined);
      copyInto(operands[3].value, operands[2]);
      break;
    case GenericOpcode.EXTRACT_SUBREG: {
      const part = fn.target.registers.composeSubRegisterIndices(operands[1].subRegister, operands[2].value);
      copyInto(WHOLE_REGISTER, use(operands[1].value, part, operands[1].flags));
      break;
    }
  }
}

function coversResult(fn: MachineFunction, operands: readonly Operand[]): boolean {
  let bits = 0;
  for (let index = 2; index < operands.length; index += 2) {
    bits += fn.target.registers.subRegisterIndex(operands[index].value).sizeInBits;
  }
  return bits === fn.classOf(operands[0].value).sizeInBits;
}

function untie(fn: MachineFunction, instruction: MachineInstruction, out: MachineInstruction[]): void {
  const { operands } = instruction;
  for (const input of operands) {
    if (input.tiedTo < 0 || input.isDef) continue;
    const output = operands[input.tiedTo];
    if (input.value === output.value && input.subRegister === output.subRegister) continue;
    if (!input.has(OperandFlag.Undef)) {
      out.push(copyInstruction(fn.target, def(output.value, output.subRegister), asSource(input)));
    }
    input.value = output.value;
    input.subRegister = output.subRegister;
  }
  out.push(instruction);
}
