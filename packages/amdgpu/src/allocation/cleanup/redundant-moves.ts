// Deletes a move into a scalar register that already holds the value, and joins two moves into the halves of a pair.
import {
  buildFor,
  def,
  immediate,
  InstructionFlag,
  type MachineBlock,
  type MachineInstruction,
  NO_REGISTER,
  type Operand,
  OperandFlag,
  reads,
  use,
  writes,
} from '@wavesmith/machine';
import { Opcode } from '../../generated/opcodes';
import { movesScalars } from '../../generated/queries';
import { Reg, registers } from '../../generated/registers';
import type { Gpu } from '../../gpu';
import { fitsScalarMove } from '../expand-pseudos';
import { wordsOf } from '../sequence';

/** How far apart two moves may be and still be joined. */
const REACH = 6;

export function isNumberedScalar(register: number): boolean {
  return register >= Reg.SGPR0 && register <= Reg.SGPR105;
}

export function removeRedundantMoves(gpu: Gpu, block: MachineBlock): void {
  if (block.instructions.find(isScalarMove) === block.instructions.findLast(isScalarMove)) return;
  /** By scalar register: the source operand of the move that last wrote it, while both still hold that value. */
  const held = new Map<number, Operand>();
  const isHeld = ([word, source]: WordCopy): boolean =>
    held.get(word)?.kind === source.kind && held.get(word)?.value === source.value;
  const kept: MachineInstruction[] = [];
  for (const instruction of block.instructions) {
    const copies = wordCopiesOf(instruction);
    if (copies?.every(isHeld)) continue;
    if (held.size > 0) forgetChanged(held, instruction);
    if (copies) for (const [word, source] of copies) held.set(word, source);
    kept.push(copies?.length === 1 ? joinWithEarlier(gpu, instruction, kept) : instruction);
  }
  block.instructions = kept;
}

type WordCopy = readonly [number, Operand];

function isScalarMove({ opcode, operands }: MachineInstruction): boolean {
  return movesScalars(opcode) && operands.length === 2;
}

/** For a move of constants or numbered scalar registers into others. */
function wordCopiesOf(instruction: MachineInstruction): WordCopy[] | undefined {
  if (!isScalarMove(instruction)) return undefined;
  const [result, source] = instruction.operands;
  const words = wordsOf(result.value);
  if (!isNumberedScalar(words[0]) || result.has(OperandFlag.Dead)) return undefined;
  if (source.isImmediate) {
    return words.map((word, half) => [word, immediate(BigInt.asIntN(32, source.exactValue >> BigInt(32 * half)))]);
  }
  const sources = source.isRegister && source.flags === OperandFlag.None ? wordsOf(source.value) : [];
  return isNumberedScalar(sources[0]) ? words.map((word, half) => [word, use(sources[half])]) : undefined;
}

function forgetChanged(held: Map<number, Operand>, instruction: MachineInstruction): void {
  if (instruction.is(InstructionFlag.isCall | InstructionFlag.hasSideEffects)) return held.clear();
  for (const operand of instruction.operands) {
    if (!operand.has(OperandFlag.Def | OperandFlag.Kill)) continue;
    for (const unit of registers.units(operand.value)) {
      const word = registers.unitRegister(unit);
      if (!isNumberedScalar(word)) break;
      held.delete(word);
      for (const [other, source] of held) if (!source.isImmediate && source.value === word) held.delete(other);
    }
  }
}

/** Gives the move for both halves, and takes the earlier one out, if nothing between them is in the way. */
function joinWithEarlier(gpu: Gpu, move: MachineInstruction, earlier: MachineInstruction[]): MachineInstruction {
  const [result] = move.operands;
  const isHigh = (result.value - Reg.SGPR0) % 2 === 1;
  const partner = result.value + (isHigh ? -1 : 1);
  for (let index = earlier.length - 1; index >= Math.max(0, earlier.length - REACH); index--) {
    const other = earlier[index];
    if (reads(registers, other, partner) || other.is(InstructionFlag.hasSideEffects)) break;
    if (!writes(registers, other, partner)) continue;
    if (wordCopiesOf(other)?.length !== 1) break;
    const [low, high] = isHigh ? [other, move] : [move, other];
    const source = joinSources(gpu, low.operands[1], high.operands[1]);
    const isChanged = (between: MachineInstruction): boolean =>
      between.operands.some(
        (operand) => operand.has(OperandFlag.Def | OperandFlag.Kill) && registers.overlap(operand.value, source!.value),
      );
    if (!source || (source.isRegister && earlier.slice(index).some(isChanged))) break;
    earlier.splice(index, 1);
    return buildFor(move, gpu, Opcode.S_MOV_B64, [def(registers.tupleFrom(low.operands[0].value, 64)), source]);
  }
  return move;
}

function joinSources(gpu: Gpu, low: Operand, high: Operand): Operand | undefined {
  if (low.isImmediate && high.isImmediate) {
    const constant = immediate((BigInt(high.value | 0) << 32n) | BigInt(low.value >>> 0));
    return fitsScalarMove(gpu, constant) ? constant : undefined;
  }
  const pair =
    low.isRegister && high.isRegister && high.value === low.value + 1
      ? registers.tupleFrom(low.value, 64)
      : NO_REGISTER;
  return pair === NO_REGISTER ? undefined : use(pair);
}
