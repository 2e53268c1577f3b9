import type { MachineInstruction } from '@wavesmith/machine';
import type { InstructionRule, Objection } from '@wavesmith/mc/instructions/index';
import { hasIndexedSource, hasReversedSources, isSDWA } from '../generated/queries';
import { Feature } from '../generated/features';
import { OperandName } from '../generated/operands';
import { Bank, Reg, registers } from '../generated/registers';
import type { Gpu } from '../gpu';
import { constantBusLimit, firstOverConstantBus } from './constant-bus';

export function vectorRule(gpu: Gpu): InstructionRule {
  return (instruction) =>
    checkLdsDirect(instruction) ??
    checkIndexedSource(gpu, instruction) ??
    checkClamp(gpu, instruction) ??
    checkBus(gpu, instruction);
}

function checkLdsDirect({ opcode, descriptor, operands }: MachineInstruction): Objection | undefined {
  for (let operand = descriptor.outputCount; operand < operands.length; operand++) {
    if (operands[operand].value !== Reg.LDS_DIRECT || !operands[operand].isRegister) continue;
    if (isSDWA(opcode) || hasReversedSources(opcode))
      return { reason: 'this instruction cannot read lds_direct', operand };
    if (descriptor.operands[operand].name !== 'src0')
      return { reason: 'only the first source can be lds_direct', operand };
  }
  return undefined;
}

function checkIndexedSource(gpu: Gpu, { opcode, operands }: MachineInstruction): Objection | undefined {
  if (!hasIndexedSource(opcode)) return undefined;
  const operand = gpu.instructions.operandIndex(opcode, OperandName.src0);
  const { isRegister, value } = operands[operand];
  if (isRegister && registers.bank(value) === Bank.VGPR) return undefined;
  return { reason: 'this source has to be a vector register', operand };
}

/** Only a float result has an output modifier. */
function checkClamp(gpu: Gpu, { opcode, operands }: MachineInstruction): Objection | undefined {
  if (gpu.has(Feature.IntClamp) || gpu.instructions.operandIndex(opcode, OperandName.omod) >= 0) return undefined;
  const operand = gpu.instructions.operandIndex(opcode, OperandName.clamp);
  if (operand < 0 || operands[operand].value === 0) return undefined;
  return { reason: 'clamping a result that is no float needs gfx801 or later', operand };
}

function checkBus(gpu: Gpu, instruction: MachineInstruction): Objection | undefined {
  const operand = firstOverConstantBus(gpu, instruction);
  if (operand < 0) return undefined;
  const values =
    constantBusLimit(gpu, instruction.opcode) === 1
      ? 'one scalar register or literal'
      : 'two scalar registers or literals';
  return { reason: `the constant bus carries only ${values} for this instruction`, operand };
}
