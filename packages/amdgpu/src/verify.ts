import {
  type MachineFunction,
  type MachineInstruction,
  type Operand,
  OperandKind,
  type PhysicalRegister,
  type VerifierRules,
} from '@wavesmith/machine';
import { instructions } from './generated/instructions';
import { OperandName, OperandType } from './generated/operands';
import { isSOP2, isSOPC, isVALU, valueBits } from './generated/queries';
import type { Gpu } from './gpu';
import { registerMask } from './register-masks';
import { isReserved } from './reserved-registers';
import { acceptsLiteralOn, constantBusLimit, firstOverConstantBus } from './syntax/constant-bus';
import { isInlineConstant } from './syntax/inline-constants';

export const gpuRules: VerifierRules<Gpu> = {
  isAlwaysLive: (fn, register) => isReserved(fn, register) || holdsCallersValue(fn, register),
  checkInstruction,
};

/** Once the frame is laid out, a register that a function must preserve has its caller's value wherever it is unused. */
function holdsCallersValue(fn: MachineFunction<Gpu>, register: PhysicalRegister): boolean {
  if (fn.frame.unread?.isCalleeSavedInfoValid !== 'true') return false;
  return registerMask(fn.callingConvention === 'amdgpu_gfx' ? 'csr_amdgpu_si_gfx' : 'csr_amdgpu')!.preserves(register);
}

function checkInstruction(fn: MachineFunction<Gpu>, instruction: MachineInstruction): string | undefined {
  const { opcode, descriptor, operands } = instruction;
  const problem = checkBranch(instruction) ?? checkLiterals(fn.target, instruction);
  if (problem !== undefined || !isVALU(opcode) || instructions.operandIndex(opcode, OperandName.src0) < 0)
    return problem;
  const index = firstOverConstantBus(fn.target, instruction, fn);
  if (index < 0 || operands.some(({ kind }) => kind === OperandKind.Verbatim || kind === OperandKind.FrameIndex))
    return undefined;
  const what = operands[index].isRegister ? 'scalar register' : 'literal';
  const limit = constantBusLimit(fn.target, opcode);
  return `the constant bus carries ${limit} at a time, and has no room for the ${what} in $${descriptor.operands[index].name}`;
}

function checkBranch({ descriptor, operands }: MachineInstruction): string | undefined {
  const index = descriptor.operands.findIndex(
    ({ type }) => type === OperandType.brtarget || type === OperandType.SOPPBrTarget,
  );
  const isFine = index < 0 || operands[index].kind === OperandKind.Block;
  return isFine ? undefined : `operand ${index} ($${descriptor.operands[index].name}) must be a block`;
}

function checkLiterals(gpu: Gpu, { opcode, descriptor, operands }: MachineInstruction): string | undefined {
  let literal: Operand | undefined;
  for (const [index, { name, type }] of descriptor.operands.entries()) {
    const operand = operands[index];
    if (!operand.isImmediate || valueBits(type) === 0 || isInlineConstant(gpu, operand, type)) continue;
    if (!acceptsLiteralOn(gpu, opcode, type))
      return `$${name} takes no literal on ${gpu.processor}, only an inline constant`;
    if (
      literal !== undefined &&
      literal.value !== operand.value &&
      (isVALU(opcode) || isSOP2(opcode) || isSOPC(opcode))
    ) {
      return 'an instruction can have only one literal';
    }
    literal = operand;
  }
  return undefined;
}
