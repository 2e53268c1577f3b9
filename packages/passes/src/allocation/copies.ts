import {
  GenericOpcode,
  InstructionFlag,
  isVirtual,
  MachineInstruction,
  type Operand,
  OperandFlag,
  type Target,
} from '@wavesmith/machine';

/** A `COPY`, or an `IMPLICIT_DEF` when the source is missing or undefined. */
export function copyInstruction({ instructions }: Target, destination: Operand, source?: Operand): MachineInstruction {
  return source === undefined || source.has(OperandFlag.Undef)
    ? new MachineInstruction(instructions.get(GenericOpcode.IMPLICIT_DEF), [destination])
    : new MachineInstruction(instructions.get(GenericOpcode.COPY), [destination, source]);
}

/** A copy with implicit operands does more than move a value. */
export function isPlainCopy({ opcode, operands }: MachineInstruction): boolean {
  return opcode === GenericOpcode.COPY && operands.length === 2;
}

export function isIdentityCopy(instruction: MachineInstruction): boolean {
  if (!isPlainCopy(instruction)) return false;
  const { operands } = instruction;
  return operands[0].value === operands[1].value && operands[0].subRegister === operands[1].subRegister;
}

/** Whether an instruction gives its one result from nothing, so that it can be repeated anywhere instead of copied. */
export function isRematerializable(instruction: MachineInstruction): boolean {
  const { operands, opcode } = instruction;
  if (opcode === GenericOpcode.IMPLICIT_DEF) return true;
  if (!instruction.is(InstructionFlag.isMoveImm) || !instruction.is(InstructionFlag.isReMaterializable)) return false;
  return (
    operands[1]?.isImmediate === true &&
    operands.every((operand, index) => index === 0 || !(operand.isDef || (operand.isUse && isVirtual(operand.value))))
  );
}

export function rematerialize(original: MachineInstruction, destination: Operand): MachineInstruction {
  const operands = original.operands.map((operand, index) => (index === 0 ? destination : operand.clone()));
  const repeated = new MachineInstruction(original.descriptor, operands);
  repeated.sourceOffset = original.sourceOffset;
  return repeated;
}

/** The same register as an input of another instruction, without hints that were true only where it stood. */
export function asSource(operand: Operand): Operand {
  const source = operand.clone();
  source.flags &= OperandFlag.Undef;
  return source;
}
