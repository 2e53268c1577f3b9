import {
  buildFor,
  def,
  immediate,
  type MachineInstruction,
  type MachinePass,
  type Operand,
  OperandFlag,
  use,
  WHOLE_REGISTER,
} from '@wavesmith/machine';
import { Feature } from '../generated/features';
import { Opcode } from '../generated/opcodes';
import { isIndexedRead, isIndexedWrite } from '../generated/queries';
import { Reg, registers, SubReg } from '../generated/registers';
import type { Gpu } from '../gpu';

/** Which operand `s_set_gpr_idx_on` adds the index to. */
const [INDEX_SOURCE, INDEX_DESTINATION] = [1 << 0, 1 << 3];

/**
 * Expands the pseudos that read or write a run of registers at an index. The move names the run's first register, and
 * has the whole run as an implicit operand.
 *
 *     v9 = READ v[0:7], s4      =>      s_mov_b32 m0, s4;  v_movrels_b32 v9, v0
 */
export const expandIndexing: MachinePass<Gpu> = {
  name: 'si-expand-indexing',
  requires: ['no-virtual-registers'],
  run(fn) {
    for (const block of fn.blocks) {
      if (!block.instructions.some(isIndexed)) continue;
      block.instructions = block.instructions.flatMap((instruction) =>
        isIndexed(instruction) ? expand(fn.target, instruction) : instruction,
      );
    }
  },
};

function isIndexed({ opcode }: MachineInstruction): boolean {
  return isIndexedRead(opcode) || isIndexedWrite(opcode);
}

function expand(gpu: Gpu, pseudo: MachineInstruction): MachineInstruction[] {
  const make = (opcode: Opcode, ...operands: Operand[]): MachineInstruction => buildFor(pseudo, gpu, opcode, operands);
  const isRead = isIndexedRead(pseudo.opcode);
  const [result, run, value] = pseudo.operands;
  const index = pseudo.operands[isRead ? 2 : 3].clone();
  const first = use(registers.subRegister(run.value, SubReg.sub0), WHOLE_REGISTER, OperandFlag.Undef);
  const hasMovrel = gpu.has(Feature.Movrel);

  const move = isRead
    ? make(hasMovrel ? Opcode.V_MOVRELS_B32_e32 : Opcode.V_MOV_B32_indirect_read, def(result.value), first)
    : make(hasMovrel ? Opcode.V_MOVRELD_B32_e32 : Opcode.V_MOV_B32_indirect_write, first, value.clone());
  if (!isRead) move.operands.push(def(run.value, WHOLE_REGISTER, OperandFlag.Implicit));
  move.operands.push(use(run.value, WHOLE_REGISTER, OperandFlag.Implicit | (run.flags & OperandFlag.Undef)));
  if (hasMovrel) return [make(Opcode.S_MOV_B32, def(Reg.M0), index), move];

  const enable = make(Opcode.S_SET_GPR_IDX_ON, index, immediate(isRead ? INDEX_SOURCE : INDEX_DESTINATION));
  // It replaces only part of m0, and the rest does not matter.
  for (const operand of enable.operands)
    if (operand.isUse && operand.value === Reg.M0) operand.flags |= OperandFlag.Undef;
  return [enable, move, make(Opcode.S_SET_GPR_IDX_OFF)];
}
