import { GenericOpcode, InstructionFlag } from '../description/instructions';
import type { MachineBlock } from './block';
import { isDebugInstruction, type MachineInstruction, Marker } from './instruction';
import { OperandKind } from './operand';

/** Whether control can run off the block's end, into the next one in the layout. */
export function fallsThrough({ instructions }: MachineBlock): boolean {
  for (let index = instructions.length - 1; index >= 0; index--) {
    const instruction = instructions[index];
    if (instruction.is(InstructionFlag.isBarrier)) return false;
    if (!isDebugInstruction(instruction) && !(instruction.markers & Marker.InsideBundle)) break;
  }
  return true;
}

/** The block that an instruction names, if it names one. */
export function branchTarget({ operands }: MachineInstruction): MachineBlock | undefined {
  return operands.find((operand) => operand.kind === OperandKind.Block)?.block;
}

/** Where a block's code can go: the blocks that it names, then the one it falls into. */
export function impliedSuccessors(block: MachineBlock, next: MachineBlock | undefined): MachineBlock[] {
  const successors = new Set<MachineBlock>();
  for (const { opcode, operands } of block.instructions) {
    if (opcode === GenericOpcode.PHI) continue;
    for (const operand of operands) if (operand.kind === OperandKind.Block) successors.add(operand.block);
  }
  if (next !== undefined && fallsThrough(block)) successors.add(next);
  return [...successors];
}

/** Gives all of one block's outgoing edges to another that has none, and mends the phis at their ends. */
export function transferSuccessors(from: MachineBlock, to: MachineBlock): void {
  to.successors = from.successors;
  to.probabilities = from.probabilities;
  from.successors = [];
  from.probabilities = undefined;
  for (const successor of to.successors) {
    successor.predecessors[successor.predecessors.indexOf(from)] = to;
    replaceBlockOperands(successor.instructions.slice(0, successor.firstNonPhi()), from, to);
  }
}

/** Makes a block's branches to one successor go to another, which has no phis. */
export function redirectBranches(block: MachineBlock, old: MachineBlock, target: MachineBlock): void {
  replaceBlockOperands(block.instructions.slice(block.firstTerminator()), old, target);
  block.replaceSuccessor(old, target);
}

function replaceBlockOperands(instructions: MachineInstruction[], old: MachineBlock, block: MachineBlock): void {
  for (const { operands } of instructions) {
    for (const operand of operands) if (operand.payload === old) operand.payload = block;
  }
}
