// The passes from SSA machine code to physical registers and beyond, in the order in which they run.
import type { MachinePass } from '@wavesmith/machine';
import { allocateRegisters as allocate } from '@wavesmith/passes/allocation/allocate';
import { coalesceRegisters as coalesce } from '@wavesmith/passes/allocation/coalesce';
import { eliminateDeadInstructions as removeDead } from '@wavesmith/passes/allocation/dead-instructions';
import { processImplicitDefs as markUndefined } from '@wavesmith/passes/allocation/implicit-defs';
import { sinkLoopUpdates as sink } from '@wavesmith/passes/allocation/loop-updates';
import { eliminatePhis as removePhis } from '@wavesmith/passes/allocation/phi-elimination';
import { lowerTwoAddress as untie } from '@wavesmith/passes/allocation/two-address';
import { foldBranches as fold } from '@wavesmith/passes/branches/fold';
import { relaxBranches as relax } from '@wavesmith/passes/branches/relax';
import { scheduleInstructions as schedule } from '@wavesmith/passes/scheduling/schedule';
import { functionInfo } from '../function-info';
import type { Gpu } from '../gpu';
import { separateHazards } from '../passes/separate-hazards';
import { allocationTarget } from './allocation-target';
import { branchTargetFor } from './branch-target';
import { setM0Once } from './cleanup/m0';
import { removeRedundantMoves } from './cleanup/redundant-moves';
import { trimWaveEnds } from './cleanup/wave-end';
import { expandPseudos as expand } from './expand-pseudos';
import { insertFrame as frame } from './frames/insert-frame';
import { GpuScheduling } from './scheduling-target';
import { shrinkInstructions as shrink } from './shrink';

export const eliminateDeadInstructions: MachinePass<Gpu> = {
  name: 'dead-mi-elimination',
  run: (fn) => removeDead(fn, allocationTarget),
};

export const sinkLoopUpdates: MachinePass<Gpu> = {
  name: 'sink-loop-updates',
  requires: ['ssa'],
  run: (fn) => sink(fn, allocationTarget),
};

export const processImplicitDefs: MachinePass<Gpu> = { name: 'processimpdefs', requires: ['ssa'], run: markUndefined };

export const eliminatePhis: MachinePass<Gpu> = {
  name: 'phi-node-elimination',
  establishes: ['no-phis'],
  clears: ['ssa'],
  run: (fn) => removePhis(fn, allocationTarget),
};

export const lowerTwoAddress: MachinePass<Gpu> = {
  name: 'twoaddressinstruction',
  requires: ['no-phis'],
  clears: ['ssa'],
  run: (fn) => untie(fn, allocationTarget),
};

export const coalesceRegisters: MachinePass<Gpu> = {
  name: 'register-coalescer',
  requires: ['no-phis'],
  clears: ['ssa'],
  run: (fn) => coalesce(fn, allocationTarget),
};

export const scheduleInstructions: MachinePass<Gpu> = {
  name: 'machine-scheduler',
  requires: ['no-phis'],
  run: (fn) => schedule(fn, new GpuScheduling(fn)),
};

export const allocateRegisters: MachinePass<Gpu> = {
  name: 'greedy',
  requires: ['no-phis'],
  establishes: ['no-virtual-registers'],
  clears: ['ssa'],
  run: (fn) => allocate(fn, allocationTarget),
};

export const insertFrame: MachinePass<Gpu> = { name: 'prologepilog', requires: ['no-virtual-registers'], run: frame };

export const expandPseudos: MachinePass<Gpu> = {
  name: 'postrapseudos',
  requires: ['no-virtual-registers'],
  run: expand,
};

export const cleanUpLate: MachinePass<Gpu> = {
  name: 'machine-latecleanup',
  requires: ['no-virtual-registers'],
  run(fn) {
    for (const block of fn.blocks) removeRedundantMoves(fn.target, block);
    if (fn.target.generation < 9 && fn.blocks.length > 1) setM0Once(fn);
    if (functionInfo(fn).isEntryFunction) trimWaveEnds(fn);
  },
};

export const shrinkInstructions: MachinePass<Gpu> = {
  name: 'si-shrink-instructions',
  requires: ['no-virtual-registers'],
  run: shrink,
};

export const foldBranches: MachinePass<Gpu> = {
  name: 'branch-folder',
  requires: ['no-phis'],
  run: (fn) => fold(fn, branchTargetFor(fn.target)),
};

export const relaxBranches: MachinePass<Gpu> = {
  name: 'branch-relaxation',
  requires: ['no-virtual-registers'],
  run(fn) {
    const { blockCount } = fn;
    relax(fn, branchTargetFor(fn.target));
    // A new branch can open a hazard.
    if (fn.blockCount > blockCount) separateHazards.run(fn);
  },
};
