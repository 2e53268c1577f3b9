// A vector instruction reads scalar registers and literals over one narrow bus.
import {
  isVirtual,
  type MachineFunction,
  type MachineInstruction,
  type Opcode,
  type Operand,
} from '@wavesmith/machine';
import { Feature } from '../generated/features';
import { acceptsLiteral, isLaneWrite, isVOP3, isWideShift, valueBits } from '../generated/queries';
import { Bank, Reg, registers } from '../generated/registers';
import type { Gpu } from '../gpu';
import { isInlineConstant } from './inline-constants';

/** Whether an operand of this `OperandType` may be a literal in this instruction. All its literals must be the same. */
export function acceptsLiteralOn(gpu: Gpu, opcode: Opcode, type: number): boolean {
  return acceptsLiteral(type) && hasRoomForLiteral(gpu, opcode);
}

export function hasRoomForLiteral(gpu: Gpu, opcode: Opcode): boolean {
  return !isVOP3(opcode) || gpu.has(Feature.VOP3Literal);
}

/** How many different scalar values the instruction may read. */
export function constantBusLimit(gpu: Gpu, opcode: Opcode): number {
  return gpu.has(Feature.GFX10Insts) && !isWideShift(opcode) ? 2 : 1;
}

/**
 * The index of the first operand of a vector instruction for which the bus has no room, or -1.
 * The function gives the banks of virtual registers, if there are any.
 */
export function firstOverConstantBus(gpu: Gpu, instruction: MachineInstruction, fn?: MachineFunction): number {
  const { descriptor, operands, opcode } = instruction;
  const implicit = descriptor.implicitUses.find((register) => register === Reg.VCC || register === Reg.M0);
  let room = constantBusLimit(gpu, opcode) - (implicit === undefined ? 0 : 1);
  for (let index = descriptor.outputCount; index < descriptor.operands.length; index++) {
    const operand = operands[index];
    if (!usesBus(gpu, operand, descriptor.operands[index].type, fn)) continue;
    if (operand.isRegister && implicit !== undefined && operand.value === gpu.implicitRegister(implicit)) continue;
    if (operand.isRegister && operand.value === Reg.M0 && isLaneWrite(opcode) && index > descriptor.outputCount)
      continue;
    if (!repeatsEarlier(gpu, instruction, index, fn) && --room < 0) return index;
  }
  return -1;
}

function usesBus(gpu: Gpu, operand: Operand, type: number, fn: MachineFunction | undefined): boolean {
  if (!operand.isRegister) return valueBits(type) > 0 && !isInlineConstant(gpu, operand, type);
  const { value } = operand;
  if (value === Reg.SGPR_NULL || value === Reg.SGPR_NULL64) return false;
  return (isVirtual(value) ? fn!.classOf(value).bank : registers.bank(value)) === Bank.SGPR;
}

/** A literal is read again by an operand of another width. */
function repeatsEarlier(gpu: Gpu, instruction: MachineInstruction, index: number, fn?: MachineFunction): boolean {
  const { descriptor, operands } = instruction;
  const operand = operands[index];
  const isWide = valueBits(descriptor.operands[index].type) === 64;
  for (let earlier = descriptor.outputCount; earlier < index; earlier++) {
    const other = operands[earlier];
    const { type } = descriptor.operands[earlier];
    if (other.kind !== operand.kind || !usesBus(gpu, other, type, fn)) continue;
    if (!operand.isRegister && (valueBits(type) === 64) === isWide) return true;
    if (operand.isRegister && other.value === operand.value && other.subRegister === operand.subRegister) return true;
  }
  return false;
}
