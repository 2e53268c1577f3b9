import { AccessFlag } from '@wavesmith/machine';
import { NodeFlag } from '@wavesmith/passes/dataflow/node';
import { Op } from '@wavesmith/passes/dataflow/operations';
import { genericHooks } from '@wavesmith/passes/patterns/generic-hooks';
import { AddressSpace } from '../address-spaces';
import type { PatternHooks } from '../generated/patterns';
import type { Gpu } from '../gpu';
import { cachePolicyOf } from '../lowering/memory-model';
import { CachePolicy } from '../syntax/memory';
import { addressingModes } from './addressing';

/** The code that the patterns name. */
export function patternHooks(gpu: Gpu): PatternHooks {
  const policyBits = CachePolicy.Glc | CachePolicy.Slc | (gpu.generation >= 10 ? CachePolicy.Dlc : 0);
  return {
    ...genericHooks,
    ...addressingModes(gpu),
    cachePolicy: (_, { access }) => cachePolicyOf(gpu, access),
    stackDescriptor: (_, __, { graph }) => graph.leaf(Op.in_register, 128, graph.stackRegister),
    bufferPolicy: ([flags]) => flags.value & policyBits,
    isUnwritten(load) {
      const { addressSpace, flags, ordering } = load.access;
      if (ordering !== undefined) return false;
      if (addressSpace === AddressSpace.Constant) return true;
      return !(flags & AccessFlag.Volatile) && (load.has(NodeFlag.Unclobbered) || (flags & AccessFlag.Invariant) !== 0);
    },
  };
}
