// sink-loop-updates: computes a loop variable's next value after the last read of its old one in that block, so that
// the two can share a register.
//
//   %1 = PHI %0, %bb.0, %2, %bb.1              %1 = PHI %0, %bb.0, %2, %bb.1
//   %2 = ADD %1, 1                             STORE %1
//   STORE %1                                   %2 = ADD %1, 1
import {
  GenericOpcode,
  InstructionFlag,
  isPhysical,
  type MachineFunction,
  type MachineInstruction,
  reads,
  type Register,
  type RegisterTable,
  writes,
} from '@wavesmith/machine';
import type { AllocationTarget } from './target';

/** How far an update may move, which keeps the pass linear. */
const REACH = 64;
const BARRIERS = InstructionFlag.hasSideEffects | InstructionFlag.isCall | InstructionFlag.isTerminator;
const IMMOVABLE = BARRIERS | InstructionFlag.mayLoad | InstructionFlag.mayStore | InstructionFlag.isConvergent;

export function sinkLoopUpdates(fn: MachineFunction, target: AllocationTarget): void {
  if (fn.blocks.length === 1) return;
  const oldValueOf = findUpdates(fn);
  if (oldValueOf.size === 0) return;
  for (const { instructions } of fn.blocks) {
    for (let index = instructions.length - 1; index >= 0; index--) {
      const update = instructions[index];
      const old = update.operands[0]?.isDef ? oldValueOf.get(update.operands[0].value) : undefined;
      if (old === undefined || !isMovable(update, target)) continue;
      const lastReader = findPlace(fn.target.registers, instructions.slice(index, index + REACH), old);
      if (lastReader === 0) continue;
      instructions.copyWithin(index, index + 1, index + lastReader + 1);
      instructions[index + lastReader] = update;
    }
  }
}

/** For each value that a backward edge gives to a phi, the phi's result. */
function findUpdates({ blocks }: MachineFunction): Map<Register, Register> {
  const oldValueOf = new Map<Register, Register>();
  const isAbove = new Set<unknown>();
  for (const block of blocks) {
    for (const { opcode, operands } of block.instructions) {
      if (opcode !== GenericOpcode.PHI) break;
      for (let index = 1; index < operands.length; index += 2) {
        if (!isAbove.has(operands[index + 1].block)) oldValueOf.set(operands[index].value, operands[0].value);
      }
    }
    isAbove.add(block);
  }
  return oldValueOf;
}

function isMovable(update: MachineInstruction, target: AllocationTarget): boolean {
  if (update.is(IMMOVABLE) || update.opcode === GenericOpcode.PHI || update.opcode === GenericOpcode.INLINEASM)
    return false;
  return update.operands.every(
    ({ isRegister, isDef, value }) =>
      !isRegister || !isPhysical(value) || (isDef ? target.isTemporary(value) : target.isMode(value)),
  );
}

/** The index of the last reader of `old`, if the first instruction can go right after it, and otherwise 0. */
function findPlace(registers: RegisterTable, code: readonly MachineInstruction[], old: Register): number {
  const lastReader = Math.max(
    0,
    code.findLastIndex((instruction) => reads(registers, instruction, old)),
  );
  const passed = code.slice(1, lastReader + 1);
  if (passed.some((instruction) => instruction.is(BARRIERS))) return 0;
  /** Whether the value that a physical register has at a point may be read. */
  const isLive = (register: Register, from: number): boolean => {
    const next = code
      .slice(from)
      .find((other) => reads(registers, other, register) || writes(registers, other, register));
    return next ? reads(registers, next, register) : code.length === REACH;
  };
  for (const { isRegister, isDef, value } of code[0].operands) {
    if (!isRegister) continue;
    const isInTheWay = !isDef
      ? passed.some((other) => writes(registers, other, value))
      : isPhysical(value)
        ? isLive(value, 1) || isLive(value, lastReader + 1)
        : passed.some((other) => reads(registers, other, value));
    if (isInTheWay) return 0;
  }
  return lastReader;
}
