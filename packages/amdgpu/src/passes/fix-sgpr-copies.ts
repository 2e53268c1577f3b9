// Selection leaves a COPY from a vector to a scalar register where an instruction wants a scalar that the lanes may
// disagree on. No instruction does that copy, so each reader gets the value in a way that suits it:
//
//   - one that takes a vector register gets the vector register;
//   - a memory access or a call runs in a waterfall loop, once for each value (scalar-operands/waterfall.ts), unless
//     the descriptor's address can move into the access's own (scalar-operands/addr64.ts);
//   - any other was selected because the value is uniform, and gets the first lane's.
//
// Copies between SCC and a lane mask, and from a scalar register into a vector phi, become explicit here too.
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
import { flatMap } from '@wavesmith/support';
import { isCopyLike, isVMEM } from '../generated/queries';
import { Bank, Reg, registers } from '../generated/registers';
import type { Gpu } from '../gpu';
import { isReserved } from '../reserved-registers';
import { bankOf } from './exec-mask/effects';
import { rewriteAsAddr64 } from './scalar-operands/addr64';
import { Code } from './exec-mask/code';
import { copiesScc, lowerSccCopy } from './scalar-operands/scc-copies';
import { buildWaterfalls, type Waterfall } from './scalar-operands/waterfall';

export const fixSgprCopies: MachinePass<Gpu> = {
  name: 'si-fix-sgpr-copies',
  requires: ['ssa'],
  run(fn) {
    const copies: MachineInstruction[] = [];
    for (const block of fn.blocks) {
      if (block.instructions.some(copiesScc))
        block.instructions = flatMap(block.instructions, (each) => lowerSccCopy(fn, each));
      for (const instruction of block.instructions) if (copiesVectorToScalar(fn, instruction)) copies.push(instruction);
    }
    if (copies.length > 0) removeVectorToScalarCopies(fn, copies);
    for (const block of fn.blocks) copyScalarPhiInputs(fn, block);
  },
};

function removeVectorToScalarCopies(fn: MachineFunction<Gpu>, copies: MachineInstruction[]): void {
  const moved = moveToVectorRegisters(fn, copies);
  const layout = new Layout(fn);
  const created = flatMap(fn.blocks, (block) => buildWaterfalls(fn, layout, block, serveReaders(fn, block, moved)));
  layout.commit();
  computeLiveIns(fn, created, (register) => isReserved(fn, register));
}

/** A divergent `i1` has a class of the vector bank too, but is a lane mask in waiting. */
function isVector(fn: MachineFunction, operand: Operand): boolean {
  if (!operand.isRegister || bankOf(fn, operand.value) !== Bank.VGPR) return false;
  return !isVirtual(operand.value) || fn.classOf(operand.value).sizeInBits >= 32;
}

function copiesVectorToScalar(fn: MachineFunction, { opcode, operands }: MachineInstruction): boolean {
  if (!isCopyLike(opcode) || bankOf(fn, operands[0].value) !== Bank.SGPR) return false;
  for (const operand of operands) if (!operand.has(OperandFlag.Implicit) && isVector(fn, operand)) return true;
  return false;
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

/** Lanes that come at different times each need the value that the scalar had then. */
function copyScalarPhiInputs(fn: MachineFunction<Gpu>, block: MachineBlock): void {
  for (const phi of block.instructions) {
    const { opcode, operands } = phi;
    if (opcode !== GenericOpcode.PHI) return;
    if (!isVector(fn, operands[0])) continue;
    for (let index = 1; index < operands.length; index += 2) {
      if (!operands[index].readsRegister || bankOf(fn, operands[index].value) !== Bank.SGPR) continue;
      const predecessor = operands[index + 1].block;
      const code = new Code(fn, phi);
      operands[index].flags &= ~OperandFlag.Kill;
      operands[index] = code.toVector(operands[index]);
      predecessor.instructions.splice(predecessor.firstTerminator(), 0, ...code.instructions);
    }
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
