// A uniform branch on a lane mask tests VCC. Where the mask is a constant, the branch can test EXEC, or nothing:
//
//     $sgpr0_sgpr1 = S_MOV_B64 -1
//     $vcc = S_AND_B64 $exec, $sgpr0_sgpr1
//     S_CBRANCH_VCCNZ %bb.2                    S_CBRANCH_EXECNZ %bb.2
//
// Kill and dead flags let it remove the instructions that fed the branch; without them, those stay.
import {
  buildFor,
  def,
  immediate,
  impliedSuccessors,
  InstructionFlag,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  type Operand,
  OperandFlag,
  reads,
  type Register,
  use,
  writes,
} from '@wavesmith/machine';
import { Opcode } from '../../generated/opcodes';
import { isVOPC } from '../../generated/queries';
import { Reg, registers } from '../../generated/registers';
import type { Gpu } from '../../gpu';
import { type LaneMask, laneMaskOf } from '../../lane-mask';
import { isLiveAt, sccOutput, writesExec } from '../exec-mask/effects';

/** How many instructions before the branch VCC may be written. */
const REACH = 4;

/** What VCC is known to hold. */
type Value = 'no-lanes' | 'exec' | 'all-lanes';

/** Takes the position in the layout of a block whose first terminator is a branch on VCC. */
export function foldVccBranch(fn: MachineFunction<Gpu>, position: number): void {
  const mask = laneMaskOf(fn.target);
  const block = fn.blocks[position];
  const { instructions } = block;
  const branch = instructions[block.firstTerminator()];
  const index = findMasking(mask, block);
  if (index < 0) return;
  const masking = instructions[index];
  const isExec = (operand: Operand): boolean => operand.isRegister && operand.value === mask.exec;
  const [, first, second] = masking.operands;
  if (masking.opcode === mask.and && isExec(second) && !isExec(first)) masking.operands.splice(1, 2, second, first);
  if (!isExec(masking.operands[1])) return;
  if (repeatsComparison(mask, block, index)) return void instructions.splice(index, 1);

  const masksItself = isExec(masking.operands[2]);
  const constant = foldConstant(block, index);
  if (constant === undefined) return;
  const keepsLanes = (constant === -1) === (masking.opcode === mask.and);
  const value = !keepsLanes ? 'no-lanes' : masksItself && constant === -1 ? 'all-lanes' : 'exec';
  simplifyMasking(fn, block, masking, branch, value);
  rewriteBranch(fn, position, branch, value);
}

/** The index of the S_AND or S_ANDN2 that gives VCC its value with EXEC as the branch has it, or -1. */
function findMasking(mask: LaneMask, block: MachineBlock): number {
  const end = block.firstTerminator();
  for (let index = end - 1; index >= Math.max(0, end - REACH); index--) {
    const instruction = block.instructions[index];
    if (writesExec(instruction)) break;
    if (!writes(registers, instruction, mask.vcc)) continue;
    const isMasking = instruction.opcode === mask.and || instruction.opcode === mask.andn2;
    return isMasking && instruction.operands[0].value === mask.vcc ? index : -1;
  }
  return -1;
}

/** The last write of a register before an index, and what stands between the two. */
function lastWrite(
  block: MachineBlock,
  before: number,
  register: Register,
): [MachineInstruction | undefined, MachineInstruction[]] {
  const earlier = block.instructions.slice(0, before);
  const index = earlier.findLastIndex((instruction) => writes(registers, instruction, register));
  return [earlier[index], earlier.slice(index + 1)];
}

/** A comparison leaves the bits of inactive lanes clear, so masking its result changes nothing. */
function repeatsComparison(mask: LaneMask, block: MachineBlock, index: number): boolean {
  const { opcode, operands } = block.instructions[index];
  if (opcode !== mask.and || !operands[2].isRegister || operands[2].value !== mask.vcc) return false;
  const [writer, between] = lastWrite(block, index, mask.vcc);
  if (writer === undefined || !isVOPC(writer.opcode) || between.some(writesExec)) return false;
  for (const { operands } of between) for (const operand of operands) operand.flags &= ~OperandFlag.Kill;
  return !isLiveAt(block, index + 1, Reg.SCC);
}

/** The masking's second source, if that is 0 or -1. A move that only fed it is folded in. */
function foldConstant(block: MachineBlock, index: number): number | undefined {
  const { operands } = block.instructions[index];
  const allOrNone = (operand: Operand): number | undefined =>
    operand.isImmediate && (operand.value === 0 || operand.value === -1) ? operand.value : undefined;
  const source = operands[2];
  if (!source.isRegister) return allOrNone(source);
  const [move, between] = lastWrite(block, index, source.value);
  if (!move?.is(InstructionFlag.isMoveImm) || move.operands[0].value !== source.value) return undefined;
  const constant = allOrNone(move.operands[1]);
  const isOnlyReader = source.has(OperandFlag.Kill) && !between.some((other) => reads(registers, other, source.value));
  if (constant !== undefined && isOnlyReader && !writesExec(move)) {
    operands[2] = immediate(constant);
    block.instructions.splice(index - between.length - 1, 1);
  }
  return constant;
}

/** The masking becomes a move, or goes if the branch was the last to read VCC. */
function simplifyMasking(
  fn: MachineFunction<Gpu>,
  block: MachineBlock,
  masking: MachineInstruction,
  branch: MachineInstruction,
  value: Value,
): void {
  const mask = laneMaskOf(fn.target);
  const { instructions } = block;
  const index = instructions.lastIndexOf(masking);
  const isReadBetween = instructions
    .slice(index + 1, block.firstTerminator())
    .some((other) => reads(registers, other, mask.vcc));
  if (isReadBetween || !sccOutput(masking)!.has(OperandFlag.Dead)) return;
  if (branch.operands.some((operand) => operand.has(OperandFlag.Kill) && operand.value === mask.vcc)) {
    instructions.splice(index, 1);
  } else {
    instructions[index] = buildFor(masking, fn.target, mask.mov, [
      def(mask.vcc),
      value === 'no-lanes' ? immediate(0) : use(mask.exec),
    ]);
  }
}

function rewriteBranch(fn: MachineFunction<Gpu>, position: number, branch: MachineInstruction, value: Value): void {
  const block = fn.blocks[position];
  const { instructions } = block;
  const index = instructions.lastIndexOf(branch);
  const onZero = branch.opcode === Opcode.S_CBRANCH_VCCZ;
  const replacement = (opcode: Opcode): MachineInstruction => buildFor(branch, fn.target, opcode, [branch.operands[0]]);
  if (value === 'exec') instructions[index] = replacement(onZero ? Opcode.S_CBRANCH_EXECZ : Opcode.S_CBRANCH_EXECNZ);
  else if (onZero !== (value === 'no-lanes')) instructions.splice(index, 1);
  else {
    const shadowed = instructions.splice(index, Infinity, replacement(Opcode.S_BRANCH));
    instructions.push(...shadowed.filter((instruction) => !instruction.is(InstructionFlag.isBranch)));
  }
  const reached = impliedSuccessors(block, fn.blocks.at(position + 1));
  for (const successor of block.successors) if (!reached.includes(successor)) block.removeSuccessor(successor);
}
