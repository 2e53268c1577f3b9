// The waits, cache invalidations and cache bits that atomic and volatile accesses need. See "Memory Model" in AMDGPUUsage.
import { type Instruction, IrOpcode } from '@wavesmith/ir';
import { AccessFlag, type MemoryAccess } from '@wavesmith/machine';
import type { Lowering } from '@wavesmith/passes/lowering/context';
import { AddressSpace } from '../address-spaces';
import { Feature } from '../generated/features';
import { TargetOp } from '../generated/operations';
import type { Gpu } from '../gpu';
import { CachePolicy } from '../syntax/memory';
import { packWaitCounts } from '../syntax/wait-counts';

/** Who has to see the order. Nothing in these GPUs tells the whole system from one agent. */
enum Scope {
  Wave,
  WorkGroup,
  Agent,
}

const SCOPES: Readonly<Record<string, Scope | undefined>> = {
  singlethread: Scope.Wave,
  wavefront: Scope.Wave,
  workgroup: Scope.WorkGroup,
  cluster: Scope.Agent,
  agent: Scope.Agent,
  '': Scope.Agent,
};

function scopeNamed(name = ''): Scope | undefined {
  return SCOPES[name.replace(/-?one-as$/, '')];
}

/** Whether waves within the scope may have different first-level caches. */
function spansCaches(gpu: Gpu, scope: Scope | undefined): boolean {
  return scope === Scope.Agent || (scope === Scope.WorkGroup && gpu.generation >= 10 && !gpu.has(Feature.CuMode));
}

export function cachePolicyOf(gpu: Gpu, { flags, ordering, syncScope, addressSpace }: MemoryAccess): number {
  const isLoad = (flags & AccessFlag.Load) !== 0;
  const bypassesAll = CachePolicy.Glc | (gpu.generation === 10 ? CachePolicy.Dlc : 0);
  if (ordering !== undefined && ordering !== 'unordered') {
    const scope = scopeNamed(syncScope);
    if (!isLoad || addressSpace === AddressSpace.Private || !spansCaches(gpu, scope)) return 0;
    return scope === Scope.Agent ? bypassesAll : CachePolicy.Glc;
  }
  // On GFX11, dlc keeps the data out of the last cache.
  const staysOut = gpu.generation >= 11 ? CachePolicy.Dlc : 0;
  if (flags & AccessFlag.Volatile) return staysOut | (isLoad ? bypassesAll : 0);
  if (!(flags & AccessFlag.NonTemporal)) return 0;
  return staysOut | CachePolicy.Slc | (isLoad && gpu.generation >= 10 ? 0 : CachePolicy.Glc);
}

/** Emits one side of what an atomic or volatile access needs, or of a fence, which has no access. */
export function orderAccess(
  gpu: Gpu,
  lowering: Lowering,
  side: 'before' | 'after',
  { opcode, atomicity }: Instruction,
  access?: MemoryAccess,
): void {
  const { builder, graph } = lowering;
  const isLocal = access?.addressSpace === AddressSpace.Local;
  const wait = (counts: { vmcnt?: number; lgkmcnt?: number }, includesStores: boolean): void => {
    builder.build(TargetOp.wait_for_counters, 0, [graph.word(packWaitCounts(gpu, counts))]);
    if (includesStores && gpu.has(Feature.Vscnt)) builder.build(TargetOp.wait_for_stores, 0, []);
  };

  if (atomicity === undefined) {
    const isInOrder = isLocal || access!.addressSpace === AddressSpace.Constant;
    if (side === 'after' && !isInOrder) wait({ vmcnt: 0 }, opcode === IrOpcode.Store);
    return;
  }
  const scope = scopeNamed(atomicity.syncScope) ?? lowering.unsupported(`the scope '${atomicity.syncScope}'`);
  const orderings = [atomicity.ordering, atomicity.failureOrdering];
  const has = (kind: string): boolean => orderings.some((ordering) => [kind, 'acq_rel', 'seq_cst'].includes(ordering));
  const [releases, acquires] = [has('release'), has('acquire') && opcode !== IrOpcode.Store];
  if (!(side === 'before' ? releases : acquires)) return;
  if (scope === Scope.Wave || access?.addressSpace === AddressSpace.Private) {
    builder.build(TargetOp.compiler_barrier, 0, []);
    return;
  }

  // Before GFX10, a work-group's vector accesses all pass one cache in order.
  const waitsForVectors = scope === Scope.Agent || gpu.generation >= 10;
  const hasWaited = side === 'after' && opcode === IrOpcode.Fence && releases;
  if (!hasWaited) wait(waitsForVectors ? { vmcnt: 0, lgkmcnt: 0 } : { lgkmcnt: 0 }, waitsForVectors);
  if (side === 'after' && spansCaches(gpu, scope)) {
    builder.build(TargetOp.invalidate_caches, 0, [graph.word(scope === Scope.Agent ? 2 : 1)]);
  }
}
