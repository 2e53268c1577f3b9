import type { MachineBlock } from '../code/block';
import { fallsThrough } from '../code/control-flow';
import type { MachineFunction } from '../code/function';
import { isDebugInstruction, type MachineInstruction, Marker } from '../code/instruction';
import { OperandKind } from '../code/operand';
import { GenericOpcode, InstructionFlag } from '../description/instructions';
import type { Problem } from './rules';

/** Checks that phis open each block and terminators close it, and that both agree with the graph. */
export function checkControlFlow(fn: MachineFunction): Problem | undefined {
  const problem = checkEdges(fn);
  if (problem !== undefined) return problem;
  for (const [index, block] of fn.blocks.entries()) {
    const problem = checkOrder(fn, block) ?? checkSuccessors(block, fn.blocks.at(index + 1));
    if (problem !== undefined) return problem;
  }
  return undefined;
}

function checkEdges(fn: MachineFunction): Problem | undefined {
  const sources: (MachineBlock[] | undefined)[] = new Array(fn.blockCount);
  for (const block of fn.blocks) {
    if (sources[block.id] !== undefined) return { message: 'the block stands twice in the layout', block };
    sources[block.id] = [];
  }
  for (const block of fn.blocks) {
    const lost = block.successors.find((successor) => sources[successor.id]?.push(block) === undefined);
    if (lost !== undefined) return { message: `the successor bb.${lost.id} is not in the function`, block };
  }
  const block = fn.blocks.find(({ id, predecessors }) => !sameBlocks(sources[id]!, predecessors));
  return block && { message: 'its predecessors are not the blocks that have it as a successor', block };
}

function sameBlocks(first: readonly MachineBlock[], second: readonly MachineBlock[]): boolean {
  const members = new Set(first);
  return first.length === second.length && second.every((block) => members.delete(block));
}

function checkOrder(fn: MachineFunction, block: MachineBlock): Problem | undefined {
  const phiCount = block.firstNonPhi();
  let terminator: MachineInstruction | undefined;
  for (const [index, instruction] of block.instructions.entries()) {
    let message: string | undefined;
    if (instruction.markers & Marker.InsideBundle) {
      if (index === 0) message = 'a block cannot start inside a bundle';
    } else if (instruction.opcode === GenericOpcode.PHI) {
      message = index < phiCount ? checkPhi(fn, block, instruction) : 'a PHI must stand at the start of its block';
    } else if (instruction.is(InstructionFlag.isTerminator)) {
      terminator ??= instruction;
    } else if (terminator && instruction.opcode !== GenericOpcode.BUNDLE && !isDebugInstruction(instruction)) {
      message = `only terminators may follow the terminator ${terminator.descriptor.name}`;
    }
    if (message !== undefined) return { message, block, instruction };
  }
  return undefined;
}

function checkPhi(fn: MachineFunction, block: MachineBlock, phi: MachineInstruction): string | undefined {
  if (fn.properties.has('no-phis')) return 'there is a PHI after they were eliminated';
  const predecessors = new Set(block.predecessors);
  const missing = new Set(predecessors);
  for (const operand of phi.operands) {
    if (operand.kind !== OperandKind.Block) continue;
    if (!predecessors.has(operand.block)) return `the PHI names bb.${operand.block.id}, which is not a predecessor`;
    missing.delete(operand.block);
  }
  const [first] = missing;
  return first && `the PHI has no value for the predecessor bb.${first.id}`;
}

/** A block that does not leave by a branch may stop short, as after a call that never returns. */
function checkSuccessors(block: MachineBlock, next: MachineBlock | undefined): Problem | undefined {
  const unexplained = new Set(block.successors);
  const successors = new Set(block.successors);
  let branch: MachineInstruction | undefined;
  for (const instruction of block.instructions) {
    if (instruction.is(InstructionFlag.isIndirectBranch | InstructionFlag.isReturn)) return undefined;
    if (!instruction.is(InstructionFlag.isTerminator)) continue;
    // What other terminators do to the flow of control is the target's business.
    if (!instruction.is(InstructionFlag.isBranch)) unexplained.clear();
    else branch = instruction;
    for (const { kind, block: target } of instruction.operands) {
      if (kind !== OperandKind.Block) continue;
      if (!successors.has(target))
        return { message: `bb.${target.id} is not among the successors`, block, instruction };
      unexplained.delete(target);
    }
  }
  if (fallsThrough(block)) {
    if (branch !== undefined && (next === undefined || !successors.has(next))) {
      const where = next === undefined ? 'off the end of the function' : `into bb.${next.id}, which is not a successor`;
      return { message: `when the branch is not taken, control falls ${where}`, block, instruction: branch };
    }
    if (next !== undefined) unexplained.delete(next);
  }
  const [extra] = unexplained;
  return extra && { message: `nothing leads to the successor bb.${extra.id}`, block };
}
