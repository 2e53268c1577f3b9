import type { MachinePass } from '@wavesmith/machine';
import * as allocation from './allocation/passes';
import type { Gpu } from './gpu';
import { expandIndexing } from './passes/expand-indexing';
import { allocateWholeWave } from './passes/allocate-whole-wave';
import { fixSgprCopies } from './passes/fix-sgpr-copies';
import { insertDelays } from './passes/insert-delays';
import { insertWaits } from './passes/insert-waits';
import { lateBranchLowering } from './passes/late-branch-lowering';
import { lowerControlFlow } from './passes/lower-control-flow';
import { optimizeExecMasking } from './passes/optimize-exec-masking';
import { optimizeVgprLiveRanges } from './passes/optimize-vgpr-live-ranges';
import { pairOperations } from './passes/pair-operations';
import { preEmitPeephole } from './passes/pre-emit-peephole';
import { separateCallHazards } from './passes/separate-call-hazards';
import { separateHazards } from './passes/separate-hazards';
import { shortenLoopMasks } from './passes/shorten-loop-masks';
import { wholeQuadMode } from './passes/whole-quad-mode';

/** What follows selection. `-run-pass` runs these very passes. */
export const pipeline: readonly MachinePass<Gpu>[] = [
  allocation.eliminateDeadInstructions,
  allocation.sinkLoopUpdates,
  fixSgprCopies,
  optimizeVgprLiveRanges,
  allocation.processImplicitDefs,
  allocation.eliminatePhis,
  wholeQuadMode,
  // Before allocation, so that saved masks are ordinary virtual registers.
  lowerControlFlow,
  allocation.lowerTwoAddress,
  allocation.coalesceRegisters,
  shortenLoopMasks,
  allocation.scheduleInstructions,
  allocateWholeWave,
  allocation.allocateRegisters,
  optimizeExecMasking,
  allocation.insertFrame,
  allocation.expandPseudos,
  expandIndexing,
  allocation.cleanUpLate,
  allocation.shrinkInstructions,
  allocation.foldBranches,
  pairOperations,
  insertWaits,
  lateBranchLowering,
  // After waits, since a skip over a wait is worth keeping; before hazards, since a branch counts as a wait state.
  preEmitPeephole,
  separateCallHazards,
  separateHazards,
  insertDelays,
  allocation.relaxBranches,
];
