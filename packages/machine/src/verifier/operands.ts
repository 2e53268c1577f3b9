import type { MachineFunction } from '../code/function';
import { isDebugInstruction, type MachineInstruction } from '../code/instruction';
import { type Operand, OperandFlag, OperandKind } from '../code/operand';
import { GenericOpcode, InstructionFlag, type OperandDescriptor } from '../description/instructions';
import { isVirtual, NO_REGISTER, type RegisterClass, WHOLE_REGISTER } from '../description/registers';

/** What is wrong with the number, the kinds, the classes or the ties of an instruction's operands, if anything. */
export function checkOperands(fn: MachineFunction, instruction: MachineInstruction): string | undefined {
  let problem = checkCount(instruction);
  for (let index = 0; problem === undefined && index < instruction.operands.length; index++) {
    const fault = checkOperand(fn, instruction, index);
    const name = instruction.descriptor.operands.at(index)?.name;
    if (fault !== undefined) problem = `operand ${index}${name ? ` ($${name})` : ''} ${fault}`;
  }
  return problem ?? checkGenericShape(fn, instruction);
}

function checkCount(instruction: MachineInstruction): string | undefined {
  const { descriptor, operands } = instruction;
  const wanted = descriptor.operands.length;
  const isExplicit = (operand: Operand, index: number): boolean =>
    !operand.has(OperandFlag.Implicit) &&
    (index < wanted ||
      !(operand.kind === OperandKind.RegisterMask || (operand.isRegister && operand.value === NO_REGISTER)));
  const count = operands.reduce((sum, operand, index) => sum + Number(isExplicit(operand, index)), 0);
  if (count === wanted || (count > wanted && instruction.is(InstructionFlag.isVariadic))) return undefined;
  const names = wanted === 0 ? '' : ` (${descriptor.operands.map(({ name }) => name).join(', ')})`;
  return `${descriptor.name} takes ${wanted} operands${names}, not ${count}; MIR from a version of LLVM other than 22 can differ in this`;
}

function checkOperand(fn: MachineFunction, instruction: MachineInstruction, index: number): string | undefined {
  const { descriptor, operands } = instruction;
  const operand = operands[index];
  const declared = descriptor.operands.at(index);
  if (declared !== undefined && index < descriptor.outputCount !== operand.isDef) {
    return operand.isDef ? 'is an input, but is written as an output' : 'must be an output';
  }
  if (!operand.isRegister)
    return declared?.registerClass && !declared.takesImmediate && operand.kind !== OperandKind.FrameIndex
      ? 'must be a register'
      : undefined;
  if (operand.value === NO_REGISTER || isDebugInstruction(instruction)) return undefined;
  if (isVirtual(operand.value) && fn.properties.has('no-virtual-registers')) return 'is virtual after allocation';
  return checkPart(fn, operand) ?? checkTie(instruction, index) ?? (declared && checkClass(fn, operand, declared));
}

function checkPart(fn: MachineFunction, { value, subRegister }: Operand): string | undefined {
  if (subRegister === WHOLE_REGISTER) return undefined;
  const { name, offsetInBits, sizeInBits } = fn.target.registers.subRegisterIndex(subRegister);
  if (!isVirtual(value)) return `is physical, so it cannot have the subregister index ${name}`;
  const whole = fn.classOf(value);
  const fits = sizeInBits < whole.sizeInBits && offsetInBits + sizeInBits <= whole.sizeInBits;
  return fits ? undefined : `has the class ${nameOf(whole)}, which has no part ${name}`;
}

function checkTie({ descriptor, operands }: MachineInstruction, index: number): string | undefined {
  const operand = operands[index];
  const declared = descriptor.operands.at(index)?.tiedTo ?? -1;
  if (declared >= 0 && operand.tiedTo !== declared) return `must be tied to operand ${declared}`;
  if (operand.tiedTo < 0) return undefined;
  const other = operands.at(operand.tiedTo);
  if (other?.tiedTo !== index) return `is tied to operand ${operand.tiedTo}, which is not tied to it`;
  const mustAgree = declared >= 0 && !isVirtual(operand.value) && !isVirtual(other.value);
  return mustAgree && other.value !== operand.value ? `must be the register of operand ${operand.tiedTo}` : undefined;
}

function checkClass(fn: MachineFunction, operand: Operand, declared: OperandDescriptor): string | undefined {
  const wanted = declared.registerClass;
  if (wanted === undefined) return undefined;
  const { registers } = fn.target;
  if (!isVirtual(operand.value))
    return wanted.contains(operand.value) ? undefined : `must be in the class ${nameOf(wanted)}`;
  const actual = fn.classOf(operand.value);
  if (operand.subRegister === WHOLE_REGISTER) {
    return wanted.includes(actual) ? undefined : `has the class ${nameOf(actual)}, but must be in ${nameOf(wanted)}`;
  }
  if (wanted.contains(registers.subRegister(actual.members[0], operand.subRegister))) return undefined;
  return `is a part of a ${nameOf(actual)} that is not in the class ${nameOf(wanted)}`;
}

function nameOf(registerClass: RegisterClass): string {
  return registerClass.name.toLowerCase();
}

/** The generic instructions declare no operand types, and passes rely on these. */
function checkGenericShape(fn: MachineFunction, { opcode, operands }: MachineInstruction): string | undefined {
  const isIndex = (operand: Operand | undefined): boolean =>
    operand?.isImmediate === true && operand.value > 0 && operand.value < fn.target.registers.subRegisterIndexCount;
  const hasPairs = (isSecond: (operand: Operand | undefined) => boolean): boolean =>
    operands.every(
      (operand, index) =>
        index % 2 === 0 || operand.has(OperandFlag.Implicit) || (operand.isUse && isSecond(operands[index + 1])),
    );
  const unless = (holds: boolean, problem: string): string | undefined => (holds ? undefined : problem);
  switch (opcode) {
    case GenericOpcode.COPY:
      return unless(operands[1].isRegister, 'a COPY takes a register');
    case GenericOpcode.PHI:
      return unless(
        hasPairs((operand) => operand?.kind === OperandKind.Block),
        'a PHI takes pairs of a register and a block',
      );
    case GenericOpcode.REG_SEQUENCE:
      return unless(hasPairs(isIndex), 'a REG_SEQUENCE takes pairs of a register and a subregister index');
    case GenericOpcode.EXTRACT_SUBREG:
      return unless(operands[1].isRegister && isIndex(operands[2]), 'it takes a register and a subregister index');
    case GenericOpcode.INSERT_SUBREG:
    case GenericOpcode.SUBREG_TO_REG:
      return unless(operands[2].isRegister && isIndex(operands[3]), 'it ends with a register and a subregister index');
    default:
      return undefined;
  }
}
