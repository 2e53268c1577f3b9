// Selection leaves a COPY from a vector to a scalar register where an instruction wants a scalar that the lanes may
// disagree on. No instruction does that copy, so each reader gets the value in a way that suits it:
//
//   - one that takes a vector register gets the vector register;
//   - a memory access or a call runs in a waterfall loop, once for each value (scalar-operands/waterfall.ts), unless
//     the descriptor's address can move into the access's own (scalar-operands/addr64.ts);
//   - any other was selected because the value is uniform, and gets the first lane's.
import {
  computeLiveIns,
  DefUse,
  GenericOpcode,
  InstructionFlag,
  isVirtual,
  Layout,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  type MachinePass,
  type Occurrence,
  type Operand,
  OperandFlag,
  type Register,
  virtualIndex,
  WHOLE_REGISTER,
} from '@wavesmith/machine';
import { isCopyLike, isVMEM } from '../generated/queries';
import { Bank, Reg, registers } from '../generated/registers';
import type { Gpu } from '../gpu';
import { isReserved } from '../reserved-registers';
import { bankOf } from './exec-mask/effects';
import { rewriteAsAddr64 } from './scalar-operands/addr64';
import { Code } from './scalar-operands/code';
import { buildWaterfalls, type Waterfall } from './scalar-operands/waterfall';

export const fixSgprCopies: MachinePass<Gpu> = {
  name: 'si-fix-sgpr-copies',
  requires: ['ssa'],
  run(fn) {
    const copies: MachineInstruction[] = [];
    for (const block of fn.blocks) {
      for (const instruction of block.instructions) if (copiesVectorToScalar(fn, instruction)) copies.push(instruction);
    }
    if (copies.length === 0) return;
    const moved = moveToVectorRegisters(fn, copies);
    for (const block of fn.blocks) copyScalarPhiInputs(fn, block, moved);
    const layout = new Layout(fn);
    const created = fn.blocks.flatMap((block) => buildWaterfalls(fn, layout, block, serveReaders(fn, block, moved)));
    layout.commit();
    computeLiveIns(fn, created, (register) => isReserved(fn, register));
  },
};

/** A divergent `i1` has a class of the vector bank too, but is a lane mask in waiting. */
function isVector(fn: MachineFunction, operand: Operand): boolean {
  if (!operand.isRegister || bankOf(fn, operand.value) !== Bank.VGPR) return false;
  return !isVirtual(operand.value) || fn.classOf(operand.value).sizeInBits >= 32;
}

function copiesVectorToScalar(fn: MachineFunction, { opcode, operands }: MachineInstruction): boolean {
  if (!isCopyLike(opcode) || bankOf(fn, operands[0].value) !== Bank.SGPR) return false;
  return operands.some((operand) => !operand.has(OperandFlag.Implicit) && isVector(fn, operand));
}

function wantsScalar({ descriptor, opcode, operands }: MachineInstruction, operand: Operand): boolean {
  const wanted = descriptor.operands.at(operands.indexOf(operand))?.registerClass;
  if (wanted === undefined) return opcode === GenericOpcode.INLINEASM;
  return wanted.bank !== Bank.VGPR && !wanted.contains(Reg.VGPR0) && !wanted.contains(Reg.VGPR0_VGPR1);
}

function canRunInWaterfall(instruction: MachineInstruction): boolean {
  return isVMEM(instruction.opcode) || instruction.is(InstructionFlag.isCall);
}

/** Gives the results of these copies a vector class, and so on through their readers. Tells which operands changed. */
function moveToVectorRegisters(fn: MachineFunction, pending: MachineInstruction[]): Set<Operand> {
  const defUse = new DefUse(fn);
  const moved = new Set<Operand>();
  const aliased: MachineInstruction[] = [];
  const provesUniform = ({ instruction, operand }: Occurrence): boolean =>
    wantsScalar(instruction, operand) && !canRunInWaterfall(instruction);
  for (const copy of pending) {
    const [result, source] = copy.operands;
    if (!isVirtual(result.value) || moved.has(result)) continue;
    const uses = defUse.uses(result.value);
    if (copy.opcode === GenericOpcode.COPY && uses.some(provesUniform)) continue;
    fn.virtualClasses[virtualIndex(result.value)] = registers.defaultClass(
      Bank.VGPR,
      fn.classOf(result.value).sizeInBits,
    )!;
    moved.add(result);
    for (const { instruction, operand } of uses) {
      moved.add(operand);
      if (copiesVectorToScalar(fn, instruction)) pending.push(instruction);
    }
    if (copy.opcode === GenericOpcode.COPY && isVirtual(source.value) && source.subRegister === WHOLE_REGISTER)
      aliased.push(copy);
  }
  removeCopies(
    fn,
    defUse,
    aliased.filter(({ operands }) => operands[1].readsRegister),
  );
  return moved;
}

function removeCopies(fn: MachineFunction, defUse: DefUse, copies: MachineInstruction[]): void {
  const sources = new Set<Register>();
  for (const {
    operands: [result, source],
  } of copies) {
    defUse.rename(result.value, source.value);
    sources.add(source.value);
  }
  for (const source of sources) for (const { operand } of defUse.uses(source)) operand.flags &= ~OperandFlag.Kill;
  const removed = new Set(copies);
  for (const block of fn.blocks)
    block.instructions = block.instructions.filter((instruction) => !removed.has(instruction));
}

function copyScalarPhiInputs(fn: MachineFunction<Gpu>, block: MachineBlock, moved: Set<Operand>): void {
  for (const phi of block.instructions.slice(0, block.firstNonPhi())) {
    if (!moved.has(phi.operands[0])) continue;
    phi.operands.forEach((operand, index) => {
      if (!operand.isUse || isVector(fn, operand)) return;
      const predecessor = phi.operands[index + 1].block;
      const code = new Code(fn, phi);
      phi.operands[index] = code.toVector(operand);
      predecessor.instructions.splice(predecessor.firstTerminator(), 0, ...code.instructions);
    });
  }
}

/** Rewrites the readers that need no loop, and gives the rest. */
function serveReaders(fn: MachineFunction<Gpu>, block: MachineBlock, moved: Set<Operand>): Waterfall[] {
  const waterfalls: Waterfall[] = [];
  block.instructions = block.instructions.flatMap((instruction) => {
    const isUniformCopy = instruction.opcode === GenericOpcode.COPY && copiesVectorToScalar(fn, instruction);
    if (!isUniformCopy && !instruction.operands.some((operand) => moved.has(operand))) return instruction;
    const code = new Code(fn, instruction);
    if (isUniformCopy) {
      code.readFirstLane(instruction.operands[1], instruction.operands[0]);
      return code.instructions;
    }
    if (
      isCopyLike(instruction.opcode) &&
      instruction.opcode !== GenericOpcode.PHI &&
      instruction.opcode !== GenericOpcode.COPY
    ) {
      replaceInputs(instruction, (operand) => (isVector(fn, operand) ? operand : code.toVector(operand)));
    } else if (!canRunInWaterfall(instruction)) {
      replaceInputs(instruction, (operand) =>
        moved.has(operand) && wantsScalar(instruction, operand) ? code.readFirstLane(operand) : operand,
      );
    } else {
      rewriteAsAddr64(code, instruction, moved);
      const operands = instruction.operands.filter(
        (operand) => moved.has(operand) && wantsScalar(instruction, operand),
      );
      if (operands.length > 0) waterfalls.push({ instruction, operands });
    }
    return [...code.instructions, instruction];
  });
  return waterfalls;
}

function replaceInputs({ operands }: MachineInstruction, replace: (operand: Operand) => Operand): void {
  for (const operand of operands) {
    if (!operand.isUse || operand.has(OperandFlag.Implicit)) continue;
    const { value, subRegister, flags } = replace(operand);
    Object.assign(operand, { value, subRegister, flags });
  }
}
