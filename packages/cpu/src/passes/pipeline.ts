import { GenericOpcode, type MachineFunction, type MachinePass } from '@wavesmith/machine';
import { allocateRegisters } from '@wavesmith/passes/allocation/allocate';
import { coalesceRegisters } from '@wavesmith/passes/allocation/coalesce';
import { eliminateDeadInstructions } from '@wavesmith/passes/allocation/dead-instructions';
import { processImplicitDefs } from '@wavesmith/passes/allocation/implicit-defs';
import { eliminatePhis } from '@wavesmith/passes/allocation/phi-elimination';
import type { AllocationTarget } from '@wavesmith/passes/allocation/target';
import { lowerTwoAddress } from '@wavesmith/passes/allocation/two-address';
import { foldBranches } from '@wavesmith/passes/branches/fold';
import { relaxBranches } from '@wavesmith/passes/branches/relax';
import { scheduleInstructions } from '@wavesmith/passes/scheduling/schedule';
import type { Cpu } from '../cpu';
import { single } from '../sequences';
import { branchTargetFor, lengthenBranches } from './branches';
import { insertFrame } from './frames';
import { allocationTarget, schedulingTarget } from './targets';

type Run = MachinePass<Cpu>['run'];

function allocating(pass: (fn: MachineFunction<Cpu>, target: AllocationTarget<Cpu>) => void): Run {
  return (fn) => pass(fn, allocationTarget(fn.target));
}

const expandCopies: Run = ({ blocks, target }) => {
  for (const block of blocks) {
    block.instructions = block.instructions.flatMap((instruction) => {
      if (instruction.opcode !== GenericOpcode.COPY) return instruction;
      const [to, from] = instruction.operands;
      return to.value === from.value ? [] : single(target, 'move', to, from);
    });
  }
};

const reachFarBranches: Run = (fn) => {
  lengthenBranches(fn);
  relaxBranches(fn, branchTargetFor(fn.target));
};

/** What follows selection. */
export const pipeline: readonly MachinePass<Cpu>[] = [
  { name: 'dead-mi-elimination', run: allocating(eliminateDeadInstructions) },
  { name: 'processimpdefs', requires: ['ssa'], run: processImplicitDefs },
  { name: 'phi-node-elimination', establishes: ['no-phis'], clears: ['ssa'], run: allocating(eliminatePhis) },
  { name: 'twoaddressinstruction', requires: ['no-phis'], run: allocating(lowerTwoAddress) },
  { name: 'register-coalescer', requires: ['no-phis'], run: allocating(coalesceRegisters) },
  { name: 'machine-scheduler', requires: ['no-phis'], run: (fn) => scheduleInstructions(fn, schedulingTarget(fn)) },
  { name: 'greedy', requires: ['no-phis'], establishes: ['no-virtual-registers'], run: allocating(allocateRegisters) },
  { name: 'prologepilog', requires: ['no-virtual-registers'], run: insertFrame },
  { name: 'postrapseudos', requires: ['no-virtual-registers'], run: expandCopies },
  { name: 'branch-folder', requires: ['no-phis'], run: (fn) => foldBranches(fn, branchTargetFor(fn.target)) },
  { name: 'branch-relaxation', requires: ['no-virtual-registers'], run: reachFarBranches },
];
