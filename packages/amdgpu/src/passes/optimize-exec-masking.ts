// Once registers are allocated, no spill or copy can come after a write of EXEC any more. So the *_term pseudos become
// plain instructions, and the steps into a region, which were apart for the allocator's sake, become one:
//
//     $saved = S_MOV_B64 $exec                 $saved = S_AND_SAVEEXEC_B64 $condition
//     $lanes = S_AND_B64 $saved, $condition
//     $rest = S_XOR_B64 $lanes, $saved         $rest = S_XOR_B64 $exec, $saved
//     $exec = S_MOV_B64_term $lanes
//
// So do the steps from a then side to its else side:
//
//     $then = S_OR_SAVEEXEC_B64 $rest          $saved = S_ANDN2_SAVEEXEC_B64 $rest
//     $saved = S_AND_B64 $exec, $then
//     $exec = S_XOR_B64_term $exec, $saved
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
  use,
  writes,
} from '@wavesmith/machine';
import { flatMap } from '@wavesmith/support';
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
      const index = makePlain(fn, mask, block);
      if (index < 0 || !fn.properties.has('tracks-liveness')) continue;
      if (block.instructions[index].opcode === mask.mov) shortenIf(fn, mask, block, index);
      else if (block.instructions[index].opcode === mask.xor) shortenElse(fn, mask, block, index);
    }
  },
};

/** Gives the index of the last of them that writes EXEC, or -1. */
function makePlain(fn: MachineFunction, mask: LaneMask, block: MachineBlock): number {
  let last = -1;
  for (let index = block.firstTerminator(); index < block.instructions.length; index++) {
    const instruction = block.instructions[index];
    const plain = nonTerminatorForm(instruction.opcode);
    if (plain === undefined) continue;
    instruction.become(fn.target.instructions.get(plain));
    if (instruction.operands[0].value === mask.exec) last = index;
  }
  return last;
}

/** `end` is the index of the move to EXEC. */
function shortenIf(fn: MachineFunction<Gpu>, mask: LaneMask, block: MachineBlock, end: number): void {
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
  // Where an outer region's end serves for this one's too, the saved mask is dead and its register is taken over.
  const isSaveDead = saved === lanes.value;
  if (!isSaveDead && aliases(registers, saved, lanes.value)) return;
  if (condition.isRegister && aliases(registers, saved, condition.value)) return;
  if (!instructions.slice(start + 1, middle).every(isUntouched)) return;

  // What stands after the S_AND will run with the new lanes, and finds them in EXEC.
  const later = instructions.slice(middle + 1, end);
  const readers = flatMap(later, ({ operands }) =>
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
  instructions[middle] = isSaveDead
    ? buildFor(and, fn.target, mask.and, [def(mask.exec), use(mask.exec), unkilled(condition)])
    : buildFor(and, fn.target, mask.andSaveExec, [def(saved), unkilled(condition)]);
  instructions.splice(end, 1);
  instructions.splice(start, 1);
}

/** `end` is the index of the S_XOR. The S_AND is there for lanes that are killed in the block. */
function shortenElse(fn: MachineFunction<Gpu>, mask: LaneMask, block: MachineBlock, end: number): void {
  const { instructions } = block;
  const [and, xor] = [instructions[end - 1], instructions[end]];
  const [saved, thenLanes] = [readsExecAnd(mask, xor), and?.opcode === mask.and ? readsExecAnd(mask, and) : undefined];
  if (saved === undefined || thenLanes === undefined || and.operands[0].value !== saved) return;
  const start = lastWrite(instructions, end - 1, mask.exec);
  const join = instructions[start];
  if (join?.opcode !== mask.orSaveExec || join.operands[0].value !== thenLanes) return;
  const names = (instruction: MachineInstruction, register: Register): boolean =>
    reads(registers, instruction, register) || writes(registers, instruction, register);
  if (instructions.slice(start + 1, end - 1).some((other) => names(other, saved) || names(other, thenLanes))) return;
  if (saved !== thenLanes && isLiveAt(block, end, thenLanes)) return;
  join.operands[0].value = saved;
  instructions.splice(end - 1, 1);
  if (start + 2 < end) return;
  instructions.splice(start, 2, buildFor(join, fn.target, mask.andn2SaveExec, [def(saved), join.operands[1]]));
}

/** The other register, for an instruction whose sources are EXEC and another. */
function readsExecAnd({ exec }: LaneMask, { operands: [, first, second] }: MachineInstruction): Register | undefined {
  return first.isRegister && first.value === exec && second.isRegister ? second.value : undefined;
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
