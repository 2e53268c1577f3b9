import { Op } from '@wavesmith/passes/dataflow/operations';
import { genericHooks } from '@wavesmith/passes/patterns/generic-hooks';
import type { PatternHooks } from '../generated/patterns';
import type { Gpu } from '../gpu';
import { cachePolicyOf } from '../lowering/memory-model';
import { CachePolicy } from '../syntax/memory';
import { addressingModes } from './addressing';
import { isUnwritten } from './optimization';

/** The code that the patterns name. */
export function patternHooks(gpu: Gpu): PatternHooks {
  const policyBits = CachePolicy.Glc | CachePolicy.Slc | (gpu.generation >= 10 ? CachePolicy.Dlc : 0);
  return {
    ...genericHooks,
    ...addressingModes(gpu),
    cachePolicy: (_, { access }) => cachePolicyOf(gpu, access),
    stackDescriptor: (_, __, { graph }) => graph.leaf(Op.in_register, 128, graph.stackRegister),
    bufferPolicy: ([flags]) => flags.value & policyBits,
    isUnwritten,
  };
}
