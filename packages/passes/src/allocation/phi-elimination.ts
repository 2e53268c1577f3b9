// phi-node-elimination: each phi gets a register of its own, which its predecessors write last and its block reads
// first. No edge is split, and phis that read each other need no care. The coalescer removes most of the copies.
//
//   bb.2:                                     bb.0:  %9 = COPY %0, before the terminators
//     %2 = PHI %0, %bb.0, %1, %bb.1           bb.1:  %9 = COPY %1
//                                             bb.2:  %2 = COPY %9, after the block's prologue
//
// Only a loop can bring a phi's result to its predecessors, so elsewhere they write the result itself.
import {
  def,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  OperandFlag,
  type Register,
  use,
} from '@wavesmith/machine';
import { DominatorTree } from '@wavesmith/support';
import { copyInstruction } from './copies';
import type { AllocationTarget } from './target';

export function eliminatePhis(fn: MachineFunction, target: AllocationTarget): void {
  const joins = fn.blocks.filter((block) => block.firstNonPhi() > 0);
  if (joins.length === 0) return;
  const dominators = new DominatorTree(fn.graph(), fn.blocks[0].id);
  const copiesAll = target.tracesPhiCopies?.(fn) ?? false;
  const outgoing = new Array<MachineInstruction[] | undefined>(fn.blockCount);
  for (const block of joins) {
    const phis = block.instructions.splice(0, block.firstNonPhi());
    const isLoop = block.predecessors.some(({ id }) => dominators.dominates(block.id, id));
    const arrivals: MachineInstruction[] = [];
    for (const { operands } of phis) {
      const result = operands[0].value;
      const carrier = isLoop || copiesAll ? fn.createRegister(fn.classOf(result)) : result;
      if (carrier !== result) arrivals.push(copyInstruction(fn.target, def(result), use(carrier)));
      for (let index = 1; index < operands.length; index += 2) {
        const copies = (outgoing[operands[index + 1].block.id] ??= []);
        if (copies.length > 0 && copies[copies.length - 1].operands[0].value === carrier) continue;
        operands[index].flags &= OperandFlag.Undef;
        copies.push(copyInstruction(fn.target, def(carrier), operands[index]));
      }
    }
    if (arrivals.length > 0) placeArrivals(block, arrivals, target);
  }
  for (const block of fn.blocks) {
    const copies = outgoing[block.id];
    if (copies !== undefined) placeDepartures(fn, block, copies, target);
  }
}

/** Puts the copies where the phis were: after the prologue, except for those that it reads. */
function placeArrivals(block: MachineBlock, arrivals: MachineInstruction[], target: AllocationTarget): void {
  const { instructions } = block;
  let end = 0;
  while (end < instructions.length && target.isBlockPrologue(instructions[end])) end++;
  const prologue = instructions.slice(0, end);
  const isEarly = (copy: MachineInstruction): boolean =>
    prologue.some(({ operands }) => operands.some((input) => input.isUse && input.value === copy.operands[0].value));
  const late = arrivals.filter((copy) => !isEarly(copy));
  block.instructions = arrivals.filter(isEarly).concat(prologue, late, instructions.slice(end));
}

function placeDepartures(
  fn: MachineFunction,
  block: MachineBlock,
  copies: MachineInstruction[],
  target: AllocationTarget,
): void {
  const terminators = block.instructions.splice(block.firstTerminator());
  for (const copy of copies) {
    const { operands } = copy;
    const writer = operands.length > 1 ? writerAmong(terminators, operands[1].value) : -1;
    if (writer < 0) block.instructions.push(copy);
    else terminators.splice(writer + 1, 0, target.terminatorCopy(fn, operands[0], operands[1]));
  }
  block.instructions.push(...terminators);
}

function writerAmong(instructions: readonly MachineInstruction[], register: Register): number {
  for (let index = 0; index < instructions.length; index++) {
    for (const operand of instructions[index].operands) if (operand.isDef && operand.value === register) return index;
  }
  return -1;
}
