// phi-node-elimination: each phi gets a register of its own, which its predecessors write last and its block reads
// first. No edge is split, and phis that read each other need no care. The coalescer removes most of the copies.
//
//   bb.2:                                     bb.0:  %9 = COPY %0, before the terminators
//     %2 = PHI %0, %bb.0, %1, %bb.1           bb.1:  %9 = COPY %1
//                                             bb.2:  %2 = COPY %9, after the block's prologue
import {
  def,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  type Operand,
  type Register,
  use,
} from '@wavesmith/machine';
import { asSource, copyInstruction } from './copies';
import type { AllocationTarget } from './target';

interface Outgoing {
  readonly carrier: Register;
  readonly source: Operand;
}

export function eliminatePhis(fn: MachineFunction, target: AllocationTarget): void {
  const outgoing: Outgoing[][] = Array.from({ length: fn.blockCount }, () => []);
  for (const block of fn.blocks) {
    const arrivals = block.instructions.slice(0, block.firstNonPhi()).map(({ operands }) => {
      const carrier = fn.createRegister(fn.classOf(operands[0].value));
      for (let index = 1; index < operands.length; index += 2) {
        const copies = outgoing[operands[index + 1].block.id];
        if (copies.at(-1)?.carrier !== carrier) copies.push({ carrier, source: asSource(operands[index]) });
      }
      return copyInstruction(fn.target, def(operands[0].value), use(carrier));
    });
    if (arrivals.length > 0) placeArrivals(block, arrivals, target);
  }
  for (const block of fn.blocks) {
    if (outgoing[block.id].length > 0) placeDepartures(fn, block, outgoing[block.id], target);
  }
}

/** Puts the copies where the phis were: after the prologue, except for those that it reads. */
function placeArrivals(block: MachineBlock, arrivals: MachineInstruction[], target: AllocationTarget): void {
  const { instructions } = block;
  let end = arrivals.length;
  while (end < instructions.length && target.isBlockPrologue(instructions[end])) end++;
  const prologue = instructions.slice(arrivals.length, end);
  const isEarly = (copy: MachineInstruction): boolean =>
    prologue.some(({ operands }) => operands.some((input) => input.isUse && input.value === copy.operands[0].value));
  const late = arrivals.filter((copy) => !isEarly(copy));
  block.instructions = arrivals.filter(isEarly).concat(prologue, late, instructions.slice(end));
}

function placeDepartures(fn: MachineFunction, block: MachineBlock, copies: Outgoing[], target: AllocationTarget): void {
  const terminators = block.instructions.splice(block.firstTerminator());
  for (const { carrier, source } of copies) {
    const writer = terminators.findIndex(({ operands }) =>
      operands.some((output) => output.isDef && output.value === source.value),
    );
    if (writer < 0) block.instructions.push(copyInstruction(fn.target, def(carrier), source));
    else terminators.splice(writer + 1, 0, target.terminatorCopy(fn, def(carrier), source));
  }
  block.instructions.push(...terminators);
}
