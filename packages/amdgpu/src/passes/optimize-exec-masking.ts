// Once registers are allocated, no spill or copy can come after a write of EXEC any more. So the *_term pseudos become
// plain instructions, and the steps into a region, which were apart for the allocator's sake, become one:
//
//     $saved = S_MOV_B64 $exec                 $saved = S_AND_SAVEEXEC_B64 $condition
//     $lanes = S_AND_B64 $saved, $condition
//     $rest = S_XOR_B64 $lanes, $saved         $rest = S_XOR_B64 $exec, $saved
//     $exec = S_MOV_B64_term $lanes
import {
  aliases,
  buildFor,
  def,
  GenericOpcode,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  type MachinePass,
  type Operand,
  OperandFlag,
  reads,
  type Register,
  writes,
} from '@wavesmith/machine';
import { nonTerminatorForm } from '../generated/queries';
import { registers } from '../generated/registers';
import type { Gpu } from '../gpu';
import { type LaneMask, laneMaskOf } from '../lane-mask';
import { dependsOnExec, isLiveAt, unkilled, writesExec } from './exec-mask/effects';

export const optimizeExecMasking: MachinePass<Gpu> = {
  name: 'si-optimize-exec-masking',
  requires: ['no-virtual-registers'],
  run(fn) {
    const mask = laneMaskOf(fn.target);
    for (const block of fn.blocks) {
      const { instructions } = block;
      let entry = -1;
      for (let index = block.firstTerminator(); index < instructions.length; index++) {
        const instruction = instructions[index];
        const plain = nonTerminatorForm(instruction.opcode);
        if (plain === undefined) continue;
        instruction.become(fn.target.instructions.get(plain));
        if (plain === mask.mov && instruction.operands[0].value === mask.exec) entry = index;
      }
      if (entry >= 0 && fn.properties.has('tracks-liveness')) formSaveExec(fn, mask, block, entry);
    }
  },
};

/** `end` is the index of the move to EXEC. */
function formSaveExec(fn: MachineFunction<Gpu>, mask: LaneMask, block: MachineBlock, end: number): void {
  const { instructions } = block;
  const lanes = instructions[end].operands[1];
  if (!lanes.isRegister) return;
  const middle = lastWrite(instructions, end, lanes.value);
  const and = instructions[middle];
  if (and?.opcode !== mask.and || and.operands[0].value !== lanes.value) return;
  const start = [1, 2]
    .map((side) => findSave(mask, instructions, middle, and.operands[side]))
    .find((index) => index >= 0);
  if (start === undefined) return;
  const saved = instructions[start].operands[0].value;
  const condition = and.operands[and.operands[1].isRegister && and.operands[1].value === saved ? 2 : 1];
  const isUntouched = (instruction: MachineInstruction): boolean =>
    !writesExec(instruction) && !reads(registers, instruction, saved);
  if (aliases(registers, saved, lanes.value) || (condition.isRegister && aliases(registers, saved, condition.value)))
    return;
  if (!instructions.slice(start + 1, middle).every(isUntouched)) return;

  // What stands after the S_AND will run with the new lanes, and finds them in EXEC.
  const later = instructions.slice(middle + 1, end);
  const readers = later.flatMap(({ operands }) =>
    operands.filter((operand) => operand.isUse && aliases(registers, operand.value, lanes.value)),
  );
  if (later.some((instruction) => dependsOnExec(fn, instruction) || writesExec(instruction))) return;
  if (later.some((instruction) => instruction.opcode !== mask.xor && reads(registers, instruction, lanes.value)))
    return;
  if (readers.some(({ value }) => value !== lanes.value) || isLiveAt(block, end + 1, lanes.value)) return;
  for (const reader of readers) {
    reader.value = mask.exec;
    reader.flags &= ~(OperandFlag.Kill | OperandFlag.Renamable);
  }
  instructions[middle] = buildFor(and, fn.target, mask.andSaveExec, [def(saved), unkilled(condition)]);
  instructions.splice(end, 1);
  instructions.splice(start, 1);
}

/** The index of the copy of EXEC that an operand reads, or -1. */
function findSave(mask: LaneMask, instructions: MachineInstruction[], reader: number, operand: Operand): number {
  const index = operand.isRegister ? lastWrite(instructions, reader, operand.value) : -1;
  if (index < 0) return -1;
  const { opcode, operands } = instructions[index];
  const isCopy = (opcode === GenericOpcode.COPY || opcode === mask.mov) && operands[0].value === operand.value;
  return isCopy && operands[1].isRegister && operands[1].value === mask.exec ? index : -1;
}

function lastWrite(instructions: MachineInstruction[], before: number, register: Register): number {
  let index = before - 1;
  while (index >= 0 && !writes(registers, instructions[index], register)) index--;
  return index;
}
