// S_CBRANCH_EXECZ skips code that no lane runs. With EXEC zero most instructions do nothing, so a skip over a few of
// them costs more than it saves.
import {
  branchTarget,
  CERTAIN,
  InstructionFlag,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
} from '@wavesmith/machine';
import { Opcode } from '../../generated/opcodes';
import { actsWithNoLanes, isEXP, isSALU, isSMRD, waitsForCounter } from '../../generated/queries';
import { Reg } from '../../generated/registers';
import type { Gpu } from '../../gpu';

/** Takes the position in the layout of a block whose first terminator is the skip. */
export function dropCheapSkip(fn: MachineFunction<Gpu>, position: number): void {
  const block = fn.blocks[position];
  const index = block.firstTerminator();
  const [skip, ...rest] = block.instructions.slice(index);
  const entered = fn.blocks.at(position + 1);
  const target = skip.operands[0].block;
  if (
    entered === undefined ||
    rest.some((branch) => branch.opcode !== Opcode.S_BRANCH || branchTarget(branch) !== entered)
  )
    return;
  if (!isCheapToRun(fn, position + 1, target, cycleBudget(fn.target, block.probabilityOf(entered)))) return;
  block.instructions.splice(index, 1);
  if (target !== entered) block.removeSuccessor(target);
}

/** How long the skipped code may take before the branch pays, given how often the code is entered anyway. */
function cycleBudget(gpu: Gpu, entered: number): number {
  const { latency: taken, issueCycles: notTaken } = gpu.costOf(Opcode.S_CBRANCH_EXECZ)!;
  return taken + (notTaken * entered) / (CERTAIN - entered);
}

/** Whether control runs straight on to the target, harmlessly and within the budget. */
function isCheapToRun(fn: MachineFunction<Gpu>, start: number, target: MachineBlock, budget: number): boolean {
  let cycles = 0;
  for (let position = start; position < fn.blocks.length; position++) {
    if (fn.blocks[position] === target) return true;
    for (const instruction of fn.blocks[position].instructions) {
      if (instruction.is(InstructionFlag.isMeta)) continue;
      const goesOn = instruction.opcode === Opcode.S_BRANCH && branchTarget(instruction) === fn.blocks[position + 1];
      if (instruction.is(InstructionFlag.isBranch) && !goesOn) return false;
      cycles += latencyOf(fn.target, instruction);
      if (cycles > budget || waitsForCounter(instruction.opcode) || actsWithExecZero(instruction)) return false;
    }
  }
  return false;
}

function actsWithExecZero(instruction: MachineInstruction): boolean {
  const { opcode, descriptor } = instruction;
  if (actsWithNoLanes(opcode) || isEXP(opcode) || descriptor.implicitDefs.includes(Reg.MODE)) return true;
  return (
    instruction.is(InstructionFlag.isCall | InstructionFlag.isReturn) ||
    (isSMRD(opcode) && instruction.is(InstructionFlag.mayStore))
  );
}

/** Since GFX10 a wave64 instruction runs as two halves, and a half with no lanes is not issued. */
function latencyOf(gpu: Gpu, { opcode }: MachineInstruction): number {
  const cost = gpu.costOf(opcode);
  if (cost === undefined) return gpu.costOf(Opcode.S_MOV_B32)!.latency;
  const hasHalves = gpu.generation >= 10 && gpu.waveSize === 64 && !isSALU(opcode) && !isSMRD(opcode);
  return hasHalves ? cost.latency - cost.issueCycles / 2 : cost.latency;
}
