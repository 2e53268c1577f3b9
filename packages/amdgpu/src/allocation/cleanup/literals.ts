// Before GFX10 only the short form of a vector instruction takes a literal, so selection loads such constants into scalar
// registers. Where every reader has turned out short, the constant goes into them instead.
//
//   $sgpr0 = S_MOV_B32 255
//   $vgpr0 = V_AND_B32_e32 $sgpr0, $vgpr1          $vgpr0 = V_AND_B32_e32 255, $vgpr1
import { immediate, type MachineBlock, type MachineInstruction, NO_REGISTER, OperandFlag } from '@wavesmith/machine';
import { removeWhere } from '@wavesmith/support';
import { e64Form, setsScalarWord, valueBits } from '../../generated/queries';
import { registers } from '../../generated/registers';
import type { Gpu } from '../../gpu';
import { acceptsLiteralOn } from '../../syntax/constant-bus';
import { isNumberedScalar } from './redundant-moves';

interface LoadedConstant {
  readonly move: MachineInstruction;
  readonly readers: MachineInstruction[];
}

export function foldLiterals(gpu: Gpu, block: MachineBlock): void {
  /** By unit, the constants that every reader so far could take. */
  const open = new Map<number, LoadedConstant>();
  const folded = new Set<MachineInstruction>();
  const close = (unit: number): void => {
    const constant = open.get(unit);
    if (!open.delete(unit) || constant!.readers.length === 0) return;
    const { move, readers } = constant!;
    for (const { operands, descriptor } of readers)
      operands[descriptor.outputCount] = immediate(move.operands[1].value | 0);
    folded.add(move);
  };
  for (const instruction of block.instructions) {
    const { opcode, operands } = instruction;
    if (open.size > 0) {
      noteReads(gpu, instruction, open);
      for (const operand of operands) if (operand.isDef) registers.units(operand.value).forEach(close);
    }
    const isLoad = setsScalarWord(opcode) && operands[1].isImmediate;
    if (isLoad && isNumberedScalar(operands[0].value) && !instruction.markers) {
      open.set(registers.units(operands[0].value)[0], { move: instruction, readers: [] });
    }
  }
  if (open.size > 0) {
    for (const { liveIns } of block.successors)
      for (const live of liveIns) for (const unit of registers.units(live)) open.delete(unit);
    [...open.keys()].forEach(close);
  }
  if (folded.size > 0) removeWhere(block.instructions, (instruction) => folded.has(instruction));
}

function noteReads(gpu: Gpu, instruction: MachineInstruction, open: Map<number, LoadedConstant>): void {
  const { opcode, operands, descriptor } = instruction;
  operands.forEach((operand, index) => {
    if (!operand.isUse || operand.value === NO_REGISTER || operand.has(OperandFlag.Undef)) return;
    for (const unit of registers.units(operand.value)) {
      const constant = open.get(unit);
      if (!constant) continue;
      const isFirstSource = index === descriptor.outputCount && e64Form(opcode) !== undefined;
      const type = isFirstSource ? descriptor.operands[index].type : undefined;
      if (type !== undefined && valueBits(type) === 32 && acceptsLiteralOn(gpu, opcode, type))
        constant.readers.push(instruction);
      else open.delete(unit);
    }
  });
}
