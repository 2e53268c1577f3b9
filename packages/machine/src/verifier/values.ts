import { DominatorTree } from '@wavesmith/support';
import type { MachineBlock } from '../code/block';
import type { MachineFunction } from '../code/function';
import { type Operand, OperandFlag } from '../code/operand';
import { GenericOpcode } from '../description/instructions';
import { isVirtual, virtualIndex, WHOLE_REGISTER } from '../description/registers';
import type { Problem } from './rules';

const UNWRITTEN = -1;

/** Checks that each virtual register that is read is written: in SSA form once, as a whole, and before every read. */
export function checkVirtualRegisters(fn: MachineFunction): Problem | undefined {
  if (fn.blocks.length === 0 || fn.properties.has('no-virtual-registers')) return undefined;
  const isSsa = fn.properties.has('ssa');
  const writerBlock = new Int32Array(fn.virtualClasses.length).fill(UNWRITTEN);
  const writerIndex = new Int32Array(fn.virtualClasses.length);
  const badWrite = findInOperands(fn, (operand, block, index) => {
    if (!operand.isDef) return undefined;
    const register = virtualIndex(operand.value);
    if (isSsa && writerBlock[register] !== UNWRITTEN) return 'is written a second time, which SSA form forbids';
    if (isSsa && operand.subRegister !== WHOLE_REGISTER) return 'is written in part, which SSA form forbids';
    writerBlock[register] = block.id;
    writerIndex[register] = index;
    return undefined;
  });
  if (badWrite !== undefined || !fn.properties.has('tracks-liveness')) return badWrite;

  const dominators = isSsa ? new DominatorTree(fn.graph(), fn.blocks[0].id) : undefined;
  return findInOperands(fn, (operand, block, index, position) => {
    if (!operand.readsRegister || operand.has(OperandFlag.Internal)) return undefined;
    const register = virtualIndex(operand.value);
    if (writerBlock[register] === UNWRITTEN) return 'is never written';
    const { opcode, operands } = block.instructions[index];
    // A phi reads at the end of the predecessor.
    const [reader, readIndex] =
      opcode === GenericOpcode.PHI ? [operands[position + 1].block, Infinity] : [block, index];
    if (!dominators?.isReachable(reader.id)) return undefined;
    const isBefore =
      writerBlock[register] === reader.id
        ? writerIndex[register] < readIndex
        : dominators.dominates(writerBlock[register], reader.id);
    return isBefore ? undefined : 'is not written on every path that leads here';
  });
}

type Check = (operand: Operand, block: MachineBlock, index: number, position: number) => string | undefined;

function findInOperands(fn: MachineFunction, check: Check): Problem | undefined {
  for (const block of fn.blocks) {
    for (const [index, instruction] of block.instructions.entries()) {
      for (const [position, operand] of instruction.operands.entries()) {
        const fault =
          operand.isRegister && isVirtual(operand.value) ? check(operand, block, index, position) : undefined;
        if (fault !== undefined) return { message: `the register of operand ${position} ${fault}`, block, instruction };
      }
    }
  }
  return undefined;
}
