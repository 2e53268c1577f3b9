// gcn-create-vopd: joins two independent vector operations into one instruction, where their registers allow it.
//
//   $vgpr0 = V_MUL_F32_e32 $vgpr2, $vgpr3      $vgpr0, $vgpr1 = V_DUAL_MUL_F32_e32_X_MOV_B32_e32_gfx11 $vgpr2, $vgpr3, 0
//   $vgpr1 = V_MOV_B32_e32 0              =>
import {
  buildFor,
  InstructionFlag,
  type MachineInstruction,
  type MachinePass,
  Marker,
  type Opcode,
  type Operand,
  OperandFlag,
  reads,
  writes,
} from '@wavesmith/machine';
import { Feature } from '../generated/features';
import { dualPartX, dualPartY, isSALU, isVALU, isVOPD } from '../generated/queries';
import { registers } from '../generated/registers';
import type { Gpu } from '../gpu';
import { dualRule } from '../syntax/dual';
import { firstOverConstantBus } from '../syntax/constant-bus';
import { isInlineConstant } from '../syntax/inline-constants';

/** How far a partner may move up. Further, and it would undo the scheduler's work. */
const REACH = 4;
const BARRIERS = InstructionFlag.hasSideEffects | InstructionFlag.isCall | InstructionFlag.isTerminator;

/** By the second part, which may be any that has a dual form, and then by the first. */
let duals: Map<Opcode, Map<Opcode, Opcode>> | undefined;

export const pairOperations: MachinePass<Gpu> = {
  name: 'gcn-create-vopd',
  requires: ['no-virtual-registers'],
  run({ target: gpu, blocks }) {
    if (!gpu.has(Feature.VOPD) || gpu.waveSize !== 32) return;
    duals ??= findDuals(gpu);
    for (const block of blocks) {
      const code: (MachineInstruction | undefined)[] = block.instructions;
      for (let index = 0; index < code.length; index++) pairAt(gpu, code, index);
      block.instructions = code.filter((instruction) => instruction !== undefined);
    }
  },
};

function findDuals({ instructions }: Gpu): Map<Opcode, Map<Opcode, Opcode>> {
  const found = new Map<Opcode, Map<Opcode, Opcode>>();
  for (let opcode = 0; opcode < instructions.count; opcode++) {
    if (!isVOPD(opcode)) continue;
    const second = dualPartY(opcode)!;
    found.set(second, (found.get(second) ?? new Map()).set(dualPartX(opcode)!, opcode));
  }
  return found;
}

/** Leaves a gap where the partner was. */
function pairAt(gpu: Gpu, code: (MachineInstruction | undefined)[], index: number): void {
  const first = code[index];
  if (first === undefined || !isCandidate(first)) return;
  const passed: MachineInstruction[] = [];
  for (let at = index + 1; at <= index + REACH && at < code.length; at++) {
    const second = code[at];
    if (second === undefined) continue;
    const isFree = isCandidate(second) && !usesResult(second, first) && passed.every((each) => commute(each, second));
    const dual = isFree ? (join(gpu, first, second) ?? join(gpu, second, first)) : undefined;
    if (dual) {
      [code[index], code[at]] = [dual, undefined];
      return;
    }
    if (!isPlainArithmetic(second)) return;
    passed.push(second);
  }
}

/** One with more implicit operands than its descriptor has says something that the pair would lose. */
function isCandidate({ opcode, operands, descriptor, markers }: MachineInstruction): boolean {
  if (!duals!.has(opcode) || markers & Marker.InsideBundle) return false;
  return operands.length === descriptor.operands.length + descriptor.implicitUses.length;
}

function isPlainArithmetic(instruction: MachineInstruction): boolean {
  const { opcode } = instruction;
  return (isVALU(opcode) || isSALU(opcode)) && !instruction.is(BARRIERS);
}

/** Whether `user` reads or writes a result of `maker`. */
function usesResult(user: MachineInstruction, maker: MachineInstruction): boolean {
  return maker.operands.some(
    ({ isDef, value }) => isDef && (reads(registers, user, value) || writes(registers, user, value)),
  );
}

function commute(first: MachineInstruction, second: MachineInstruction): boolean {
  return !usesResult(first, second) && !usesResult(second, first);
}

function join(gpu: Gpu, x: MachineInstruction, y: MachineInstruction): MachineInstruction | undefined {
  const opcode = duals!.get(y.opcode)!.get(x.opcode);
  if (opcode === undefined || ((x.operands[0].value ^ y.operands[0].value) & 1) === 0) return undefined;
  const literals = [...literalsOf(gpu, x), ...literalsOf(gpu, y)];
  if (literals.some(({ isImmediate, value }) => !isImmediate || (value | 0) !== (literals[0].value | 0)))
    return undefined;
  const operands = [x.operands[0], y.operands[0], ...inputsOf(x), ...inputsOf(y)].map(untied);
  const dual = buildFor(x, gpu, opcode, operands);
  return dualRule(gpu)(dual) === undefined && firstOverConstantBus(gpu, dual) < 0 ? dual : undefined;
}

function inputsOf({ operands, descriptor }: MachineInstruction): Operand[] {
  return operands.slice(1, descriptor.operands.length);
}

function literalsOf(gpu: Gpu, instruction: MachineInstruction): Operand[] {
  return inputsOf(instruction).filter(
    (operand, index) =>
      !operand.isRegister && !isInlineConstant(gpu, operand, instruction.descriptor.operands[index + 1].type),
  );
}

/** A source that moves up may no longer be the last use of its register. */
function untied(operand: Operand): Operand {
  const copy = operand.clone();
  copy.tiedTo = -1;
  copy.flags &= ~OperandFlag.Kill;
  return copy;
}
