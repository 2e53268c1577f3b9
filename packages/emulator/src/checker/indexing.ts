// Which registers an indexed move touches depends on M0. Where the same block shows a limit to the index, as a constant
// or a mask, the move is given all the registers up to that limit as implicit operands, as the compiler's own has.
import { Opcode } from '@wavesmith/amdgpu/generated/opcodes';
import { OperandName } from '@wavesmith/amdgpu/generated/operands';
import { isVALU, operationOf } from '@wavesmith/amdgpu/generated/queries';
import { Reg } from '@wavesmith/amdgpu/generated/registers';
import type { Gpu } from '@wavesmith/amdgpu/gpu';
import { namedOperand } from '@wavesmith/amdgpu/hazards/selections';
import {
  type MachineBlock,
  type MachineInstruction,
  type Operand,
  OperandFlag,
  def,
  use,
  WHOLE_REGISTER,
} from '@wavesmith/machine';
import { INDEXED_OPERANDS } from '../translate/relative';

const LAST_VGPR = Reg.VGPR0 + 255;

/** As bits of `INDEXED_OPERANDS`. */
const MOVES: Readonly<Record<string, number>> = {
  v_movrels_b32: 0b0001,
  v_movreld_b32: 0b1000,
  v_movrelsd_b32: 0b1001,
};

/** Gives the moves that it found, whether or not their indices have limits. */
export function widenIndexedMoves(gpu: Gpu, { instructions }: MachineBlock): MachineInstruction[] {
  const limits = new Map<number, number>();
  const limitOf = (operand: Operand): number | undefined =>
    operand.isImmediate ? operand.value >>> 0 : limits.get(operand.value);
  let mode = 0;
  return instructions.filter((instruction) => {
    const { opcode, operands } = instruction;
    const indexed = MOVES[operationOf(opcode)] ?? (isVALU(opcode) ? mode : 0);
    if (indexed !== 0) widen(gpu, instruction, indexed, limits.get(Reg.M0) ?? 0);

    const isMove = opcode === Opcode.S_MOV_B32 || opcode === Opcode.S_AND_B32;
    const sources = isMove ? operands.slice(1, instruction.descriptor.operands.length) : [];
    if (opcode === Opcode.S_SET_GPR_IDX_ON) [sources[0], mode] = [operands[0], operands[1].value];
    if (opcode === Opcode.S_SET_GPR_IDX_OFF) mode = 0;
    const limit = Math.min(...sources.flatMap((source) => limitOf(source) ?? []));
    for (const written of operands.filter(({ isDef }) => isDef)) {
      for (const register of limits.keys()) if (gpu.registers.overlap(register, written.value)) limits.delete(register);
    }
    if (limit < LAST_VGPR - Reg.VGPR0) limits.set(isMove ? operands[0].value : Reg.M0, limit);
    return indexed !== 0;
  });
}

function widen(gpu: Gpu, instruction: MachineInstruction, indexed: number, limit: number): void {
  INDEXED_OPERANDS.forEach((name, bit) => {
    const base = namedOperand(gpu, instruction, name);
    if (!((indexed >> bit) & 1) || !base?.isRegister || base.value < Reg.VGPR0 || base.value > LAST_VGPR) return;
    for (let register = base.value; register <= Math.min(base.value + limit, LAST_VGPR); register++) {
      instruction.operands.push(
        (name === OperandName.vdst ? def : use)(register, WHOLE_REGISTER, OperandFlag.Implicit),
      );
    }
  });
}
